package org.pmucaps.nojvm.host;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.teavm.interop.Address;

/** Reads a file descriptor. */
public class DescriptorInput extends InputStream {
  private int descriptor;

  public DescriptorInput(int descriptor) {
    this.descriptor = descriptor;
  }

  /** Opens a file, which is given as a path or a name. */
  public static int open(Object file, int how) throws IOException {
    byte[] name = CStrings.of(file);
    return Errors.checked(Libc.open(Address.ofData(name), how), file);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    int count = Errors.checked(Libc.read(descriptor, Address.ofData(bytes).add(offset), length));
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public int available() {
    return Libc.waiting(descriptor);
  }

  @Override
  public void close() {
    // Closed twice, it could close a file that another thread of the process has opened since.
    if (descriptor >= 0) {
      Libc.close(descriptor);
      descriptor = -1;
    }
  }

  int descriptor() {
    return descriptor;
  }
}
