package org.pmucaps.nojvm.host;

import org.teavm.interop.Address;
import org.teavm.interop.Import;
import org.teavm.interop.StaticInit;
import org.teavm.interop.Unmanaged;
import org.teavm.interop.c.Include;

/**
 * The functions of host.c. A failure is a negated errno. The collector moves arrays, so the address
 * of one is good only until the next allocation.
 */
@Include(value = "host.h", isSystem = false)
@Unmanaged
@StaticInit
public final class Libc {
  public static final int READ = 0;
  public static final int WRITE = 1;
  public static final int WRITE_NEW = 2;

  private Libc() {}

  /** Takes {@link #READ}, {@link #WRITE} or {@link #WRITE_NEW}. */
  @Import(name = "host_open")
  public static native int open(Address path, int how);

  @Import(name = "host_read")
  static native int read(int descriptor, Address bytes, int length);

  @Import(name = "host_write")
  static native int write(int descriptor, Address bytes, int length);

  /** Returns how many bytes can be read without waiting. */
  @Import(name = "host_waiting")
  static native int waiting(int descriptor);

  @Import(name = "host_seek")
  static native long seek(int descriptor, long offset, int whence);

  @Import(name = "host_close")
  public static native void close(int descriptor);

  @Import(name = "host_is_terminal")
  public static native boolean isTerminal(int descriptor);

  /**
   * Fills five longs: the mode, the size, the device that it stands for, its own device, and its
   * inode.
   */
  @Import(name = "host_stat")
  static native int stat(Address path, boolean followLink, Address longs);

  /** Returns the length of the target, which it writes in {@code bytes}. */
  @Import(name = "host_read_link")
  public static native int readLink(Address path, Address bytes, int length);

  /** Returns the length of the real path, which it writes in {@code bytes}: 4,096 of them. */
  @Import(name = "host_real_path")
  public static native int realPath(Address path, Address bytes);

  /** Writes the next names of an open folder, each with a NUL, and returns their length. */
  @Import(name = "host_list")
  public static native int list(int descriptor, Address bytes, int length);

  @Import(name = "host_may")
  public static native boolean may(Address path, boolean write);

  @Import(name = "host_make_folder")
  public static native int makeFolder(Address path);

  @Import(name = "host_rename")
  public static native int rename(Address from, Address to);

  @Import(name = "host_unlink")
  public static native int unlink(Address path);

  /** Reads the kernel's log; with a length of 0, returns how much room that takes. */
  @Import(name = "host_kernel_log")
  public static native int kernelLog(Address bytes, int length);

  @Import(name = "host_perf_event_open")
  static native int perfEventOpen(Address attr, int pid, int cpu, int groupFd, long flags);

  @Import(name = "host_pid")
  static native int pid();

  @Import(name = "host_limit_capabilities")
  static native boolean limitCapabilities(long mask);

  @Import(name = "host_pause")
  static native void pause(long millis);

  @Import(name = "host_error_text")
  static native Address errorText(int errno);

  @Import(name = "memcpy")
  public static native void copy(Address to, Address from, long bytes);

  /** Continues a CRC-32. JZlib's loop takes four times as long. */
  @Import(name = "host_crc32")
  public static native int crc32(int sum, Address bytes, int length);

  @Import(name = "host_version")
  public static native Address version();

  /**
   * Copies bytes to chars as far as they are ASCII, and returns how many. Java's loop takes five
   * times as long.
   */
  @Import(name = "host_widen_ascii")
  public static native int widenAscii(Address bytes, Address chars, int length);
}
