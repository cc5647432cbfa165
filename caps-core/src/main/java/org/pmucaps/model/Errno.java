package org.pmucaps.model;

import java.util.Optional;
import java.util.stream.Stream;

/** An error that {@code perf_event_open} returns. */
public enum Errno {
  EPERM(1, "Operation not permitted"),
  ENOENT(2, "No such file or directory"),
  ESRCH(3, "No such process"),
  EINTR(4, "Interrupted system call"),
  EIO(5, "Input/output error"),
  ENXIO(6, "No such device or address"),
  E2BIG(7, "Argument list too long"),
  EBADF(9, "Bad file descriptor"),
  EAGAIN(11, "Resource temporarily unavailable"),
  ENOMEM(12, "Cannot allocate memory"),
  EACCES(13, "Permission denied"),
  EFAULT(14, "Bad address"),
  EBUSY(16, "Device or resource busy"),
  ENODEV(19, "No such device"),
  EINVAL(22, "Invalid argument"),
  EMFILE(24, "Too many open files"),
  ENOSPC(28, "No space left on device"),
  ERANGE(34, "Numerical result out of range"),
  ENOSYS(38, "Function not implemented"),
  ENODATA(61, "No data available"),
  EOVERFLOW(75, "Value too large for defined data type"),
  EILSEQ(84, "Invalid or incomplete multibyte or wide character"),
  EOPNOTSUPP(95, "Operation not supported"),
  EADDRNOTAVAIL(99, "Cannot assign requested address"),
  /** The kernel's internal 524, which a few drivers let through. */
  ENOTSUPP(524, "Unknown error 524");

  private final int number;
  private final String text;

  Errno(int number, String text) {
    this.number = number;
    this.text = text;
  }

  /** Returns the error with a number, if {@code perf_event_open} is known to return it. */
  public static Optional<Errno> numbered(long number) {
    return Stream.of(values()).filter(errno -> errno.number == number).findFirst();
  }

  /** Returns its number on every architecture but Alpha, MIPS, PA-RISC and SPARC. */
  public int number() {
    return number;
  }

  /** Returns what {@code strerror} prints for it. */
  public String text() {
    return text;
  }
}
