package org.pmucaps.cli.live;

import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Platform;
import java.nio.ByteOrder;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.pmucaps.model.Attr;
import org.pmucaps.model.InputException;
import org.pmucaps.tools.verify.Kernel;

/**
 * The kernel that this process runs on, through JNA. For one thread. Every architecture that it
 * knows has the errno numbers of {@link org.pmucaps.model.Errno}.
 */
public final class LinuxKernel implements Kernel {
  /** The kernel reads as much as {@code size} claims, up to a page, and this is the largest. */
  private static final int ATTR_BYTES = 64 << 10;

  private static final int O_RDONLY = 0;
  private static final int CAPABILITY_VERSION_3 = 0x20080522;

  private final NativeLong syscall;
  private final Libc libc;
  private final Memory struct = new Memory(ATTR_BYTES);

  /** The effective capabilities before any were given up. */
  private long original;

  private LinuxKernel(int syscall) {
    this.syscall = new NativeLong(syscall);
    this.libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);
  }

  /** Loads the native library. */
  public static Kernel load() {
    int syscall = syscallNumber(System.getProperty("os.arch"));
    try {
      return new LinuxKernel(syscall);
    } catch (LinkageError e) {
      throw new InputException(
          "cannot load JNA, which makes the system call: "
              + e.getMessage()
              + "\nIt unpacks a library into a folder that must allow writing and execution:"
              + " name one with PMUCAPS_JAVA_OPTS=-Djna.tmpdir=FOLDER",
          e);
    }
  }

  /** Returns the number of {@code perf_event_open} for a JVM of this {@code os.arch}. */
  static int syscallNumber(String architecture) {
    return switch (architecture) {
      case "amd64", "x86_64" -> 298;
      case "x86", "i386", "i486", "i586", "i686" -> 336;
      case "aarch64", "arm64", "riscv64", "loongarch64" -> 241;
      case "arm", "aarch32" -> 364;
      case "ppc64", "ppc64le" -> 319;
      case "s390x" -> 331;
      default ->
          throw new InputException(
              "the number of perf_event_open is not known for "
                  + architecture
                  + ", so the kernel cannot be asked");
    };
  }

  @Override
  public int open(Attr attr, int pid, int cpu, int groupFd, long flags) {
    // Written afresh for each call: with E2BIG the kernel puts its own size in the struct.
    byte[] bytes = attr.toBytes(ByteOrder.nativeOrder());
    struct.write(0, bytes, 0, bytes.length);
    return orErrno(
        libc.syscall(syscall, struct, word(pid), word(cpu), word(groupFd), word(flags)).intValue());
  }

  @Override
  public int openFolder(String path) {
    return orErrno(libc.open(path, O_RDONLY));
  }

  @Override
  public void close(int descriptor) {
    libc.close(descriptor);
  }

  @Override
  public int pid() {
    return libc.getpid();
  }

  /** The sets are effective, permitted and inheritable: first their low halves, then the high. */
  @Override
  public boolean limitCapabilities(long mask) {
    int[] header = {CAPABILITY_VERSION_3, 0};
    int[] sets = new int[6];
    if (libc.capget(header, sets) != 0) {
      return false;
    }
    if (original == 0) {
      original = Integer.toUnsignedLong(sets[0]) | (long) sets[3] << 32;
    }
    sets[0] = (int) (original & mask);
    sets[3] = (int) ((original & mask) >>> 32);
    return libc.capset(header, sets) == 0;
  }

  @Override
  public void pause(long millis) {
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
  }

  /** Returns a C long, cut to 32 bits where C would cut it. */
  private static NativeLong word(long value) {
    return new NativeLong(NativeLong.SIZE == Integer.BYTES ? (int) value : value);
  }

  private static int orErrno(int result) {
    return result < 0 ? -Native.getLastError() : result;
  }

  /** Variadic functions must be declared so, since POWER calls them differently. */
  interface Libc extends Library {
    NativeLong syscall(NativeLong number, Object... arguments);

    int open(String path, int flags, Object... mode);

    int close(int descriptor);

    int getpid();

    int capget(int[] header, int[] sets);

    int capset(int[] header, int[] sets);
  }
}
