package org.pmucaps.nojvm.host;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import org.teavm.interop.Address;

/** Writes to a file descriptor. */
public final class DescriptorOutput extends OutputStream {
  private final int descriptor;

  public DescriptorOutput(int descriptor) {
    this.descriptor = descriptor;
  }

  @Override
  public void write(int one) throws IOException {
    write(new byte[] {(byte) one}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    for (int done = 0; done < length; ) {
      done +=
          Errors.checked(
              Libc.write(descriptor, Address.ofData(bytes).add(offset + done), length - done));
    }
  }

  @Override
  public void close() {
    Libc.close(descriptor);
  }
}
