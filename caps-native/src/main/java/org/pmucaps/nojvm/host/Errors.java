package org.pmucaps.nojvm.host;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Turns the errnos of host.c into the exceptions that a JVM throws. */
public final class Errors {
  public static final int ENOENT = 2;
  public static final int EEXIST = 17;
  private static final int EACCES = 13;
  private static final int ELOOP = 40;

  private Errors() {}

  /** Returns the result of a call on an open file, unless it failed. */
  public static int checked(int result) throws IOException {
    if (result < 0) {
      throw new IOException(CStrings.at(Libc.errorText(-result)));
    }
    return result;
  }

  /** Returns the result of a call on a path, unless it failed. */
  public static int checked(int result, Object path) throws IOException {
    if (result >= 0) {
      return result;
    }
    String file = path.toString();
    String reason = CStrings.at(Libc.errorText(-result));
    throw switch (-result) {
      case ENOENT -> new NoSuchFileException(file);
      case EACCES -> new AccessDeniedException(file);
      case EEXIST -> new FileAlreadyExistsException(file);
      case ELOOP ->
          new FileSystemException(
              file, null, reason + " or unable to access attributes of symbolic link");
      default -> new FileSystemException(file, null, reason);
    };
  }
}
