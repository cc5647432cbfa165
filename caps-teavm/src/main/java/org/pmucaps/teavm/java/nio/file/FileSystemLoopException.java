package org.pmucaps.teavm.java.nio.file;

import java.nio.file.FileSystemException;

public final class FileSystemLoopException extends FileSystemException {
  private static final long serialVersionUID = 1;

  public FileSystemLoopException(String file) {
    super(file);
  }
}
