package org.pmucaps.nojvm.host;

import java.nio.ByteOrder;
import org.pmucaps.model.Attr;
import org.pmucaps.tools.verify.Kernel;
import org.teavm.interop.Address;

/** The kernel that this process runs on. */
public final class DirectKernel implements Kernel {
  @Override
  public int open(Attr attr, int pid, int cpu, int groupFd, long flags) {
    // These are as many bytes as the attr's size claims, which is what the kernel reads.
    byte[] struct = attr.toBytes(ByteOrder.LITTLE_ENDIAN);
    return Libc.perfEventOpen(Address.ofData(struct), pid, cpu, groupFd, flags);
  }

  @Override
  public int openFolder(String path) {
    byte[] name = CStrings.of(path);
    return Libc.open(Address.ofData(name), Libc.READ);
  }

  @Override
  public void close(int descriptor) {
    Libc.close(descriptor);
  }

  @Override
  public int pid() {
    return Libc.pid();
  }

  @Override
  public boolean limitCapabilities(long mask) {
    return Libc.limitCapabilities(mask);
  }

  @Override
  public void pause(long millis) {
    Libc.pause(millis);
  }
}
