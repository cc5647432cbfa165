package org.pmucaps.teavm.java.io;

import java.io.File;
import java.io.IOException;
import org.pmucaps.nojvm.host.DescriptorInput;
import org.pmucaps.nojvm.host.Libc;

public final class FileInputStream extends DescriptorInput {
  public FileInputStream(String name) throws IOException {
    super(open(name, Libc.READ));
  }

  public FileInputStream(File file) throws IOException {
    this(file.toString());
  }
}
