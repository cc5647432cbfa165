package org.pmucaps.nojvm.host;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.teavm.interop.Address;

/** What stat says of a file. It has no times, which pmucaps never reads. */
public record FileStatus(long mode, long size, long standsFor, long device, long inode)
    implements BasicFileAttributes {
  private static final int KIND = 0170000;
  private static final int FOLDER = 0040000;
  private static final int PLAIN = 0100000;
  private static final int LINK = 0120000;

  public static FileStatus of(Path file, boolean followLink) throws IOException {
    byte[] name = CStrings.of(file.toString().isEmpty() ? "." : file);
    long[] values = new long[5];
    Errors.checked(Libc.stat(Address.ofData(name), followLink, Address.ofData(values)), file);
    return new FileStatus(values[0], values[1], values[2], values[3], values[4]);
  }

  @Override
  public boolean isRegularFile() {
    return (mode & KIND) == PLAIN;
  }

  @Override
  public boolean isDirectory() {
    return (mode & KIND) == FOLDER;
  }

  @Override
  public boolean isSymbolicLink() {
    return (mode & KIND) == LINK;
  }

  @Override
  public boolean isOther() {
    return !isRegularFile() && !isDirectory() && !isSymbolicLink();
  }

  @Override
  public Object fileKey() {
    return List.of(device, inode);
  }

  @Override
  public FileTime lastModifiedTime() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileTime lastAccessTime() {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileTime creationTime() {
    throw new UnsupportedOperationException();
  }
}
