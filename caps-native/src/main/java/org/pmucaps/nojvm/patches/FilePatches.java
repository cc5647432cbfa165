package org.pmucaps.nojvm.patches;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.pmucaps.nojvm.host.CStrings;
import org.pmucaps.nojvm.host.DescriptorChannel;
import org.pmucaps.nojvm.host.DescriptorInput;
import org.pmucaps.nojvm.host.DescriptorOutput;
import org.pmucaps.nojvm.host.Errors;
import org.pmucaps.nojvm.host.FileStatus;
import org.pmucaps.nojvm.host.Libc;
import org.pmucaps.nojvm.host.PosixPath;
import org.pmucaps.teavm.patches.Patch;
import org.teavm.interop.Address;

/** {@link Files}, on the system's own calls. TeaVM's knows no links, permissions or errnos. */
public final class FilePatches {
  private static final String FILES = "java.nio.file.Files";
  private static final int NAMES_BYTES = 2048;

  private FilePatches() {}

  @Patch(value = "java.nio.file.Path", isStatic = true)
  public static Path of(String first, String... more) {
    return PosixPath.of(
        first.isEmpty() ? String.join("/", more) : first + "/" + String.join("/", more));
  }

  @Patch(value = FILES, isStatic = true)
  public static InputStream newInputStream(Path file, OpenOption... options) throws IOException {
    return new DescriptorInput(DescriptorInput.open(file, Libc.READ));
  }

  @Patch(value = FILES, isStatic = true, adds = true)
  public static SeekableByteChannel newByteChannel(Path file, OpenOption... options)
      throws IOException {
    return new DescriptorChannel(new DescriptorInput(DescriptorInput.open(file, Libc.READ)));
  }

  @Patch(value = FILES, isStatic = true)
  public static OutputStream newOutputStream(Path file, OpenOption... options) throws IOException {
    boolean mustBeNew = List.of(options).contains(StandardOpenOption.CREATE_NEW);
    return new DescriptorOutput(
        DescriptorInput.open(file, mustBeNew ? Libc.WRITE_NEW : Libc.WRITE));
  }

  @Patch(value = FILES, isStatic = true)
  public static DirectoryStream<Path> newDirectoryStream(Path folder) throws IOException {
    List<Path> entries = entries(folder);
    return new DirectoryStream<>() {
      @Override
      public Iterator<Path> iterator() {
        return entries.iterator();
      }

      @Override
      public void close() {}
    };
  }

  @Patch(value = FILES, isStatic = true)
  public static BasicFileAttributes readAttributes(Path file, Class<?> type, LinkOption... options)
      throws IOException {
    return FileStatus.of(file, options.length == 0);
  }

  /** Knows {@code unix:rdev} alone. */
  @Patch(value = FILES, isStatic = true, adds = true)
  public static Object getAttribute(Path file, String name, LinkOption... options)
      throws IOException {
    if (!name.equals("unix:rdev")) {
      throw new UnsupportedOperationException(name);
    }
    return FileStatus.of(file, options.length == 0).standsFor();
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean exists(Path file, LinkOption... options) {
    return status(file, options.length == 0).isPresent();
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean isSymbolicLink(Path file) {
    return status(file, false).filter(FileStatus::isSymbolicLink).isPresent();
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean isReadable(Path file) {
    byte[] name = CStrings.of(file);
    return Libc.may(Address.ofData(name), false);
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean isWritable(Path file) {
    byte[] name = CStrings.of(file);
    return Libc.may(Address.ofData(name), true);
  }

  @Patch(value = FILES, isStatic = true)
  public static Path readSymbolicLink(Path link) throws IOException {
    byte[] name = CStrings.of(link);
    byte[] target = new byte[PosixPath.LONGEST];
    int length =
        Errors.checked(
            Libc.readLink(Address.ofData(name), Address.ofData(target), target.length), link);
    return Path.of(new String(target, 0, length, UTF_8));
  }

  @Patch(value = FILES, isStatic = true)
  public static Path createDirectories(Path folder, FileAttribute<?>... attributes)
      throws IOException {
    byte[] name = CStrings.of(folder);
    int result = Libc.makeFolder(Address.ofData(name));
    if (result == -Errors.ENOENT && folder.getParent() != null) {
      createDirectories(folder.getParent());
      result = Libc.makeFolder(Address.ofData(name));
    }
    Errors.checked(Files.isDirectory(folder) ? 0 : result, folder);
    return folder;
  }

  @Patch(value = FILES, isStatic = true)
  public static Path move(Path from, Path to, CopyOption... options) throws IOException {
    byte[] oldName = CStrings.of(from);
    byte[] newName = CStrings.of(to);
    Errors.checked(Libc.rename(Address.ofData(oldName), Address.ofData(newName)), from);
    return to;
  }

  @Patch(value = FILES, isStatic = true)
  public static boolean deleteIfExists(Path file) throws IOException {
    byte[] name = CStrings.of(file);
    int result = Libc.unlink(Address.ofData(name));
    return result != -Errors.ENOENT && Errors.checked(result, file) == 0;
  }

  /** Always follows links, and takes a visitor's answer only about a folder. */
  @Patch(value = FILES, isStatic = true)
  public static Path walkFileTree(
      Path start, Set<FileVisitOption> options, int depth, FileVisitor<? super Path> visitor)
      throws IOException {
    walk(start, depth, visitor, new HashSet<>());
    return start;
  }

  private static void walk(
      Path path, int depth, FileVisitor<? super Path> visitor, Set<Object> above)
      throws IOException {
    FileStatus status;
    List<Path> entries;
    try {
      status = FileStatus.of(path, exists(path));
      if (status.isDirectory() && depth > 0 && above.contains(status.fileKey())) {
        throw new FileSystemLoopException(path.toString());
      }
      entries = status.isDirectory() && depth > 0 ? entries(path) : null;
    } catch (IOException e) {
      visitor.visitFileFailed(path, e);
      return;
    }
    if (entries == null) {
      visitor.visitFile(path, status);
    } else if (visitor.preVisitDirectory(path, status) == FileVisitResult.CONTINUE) {
      above.add(status.fileKey());
      for (Path entry : entries) {
        walk(entry, depth - 1, visitor, above);
      }
      above.remove(status.fileKey());
    }
  }

  private static Optional<FileStatus> status(Path file, boolean followLink) {
    try {
      return Optional.of(FileStatus.of(file, followLink));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static List<Path> entries(Path folder) throws IOException {
    List<Path> entries = new ArrayList<>();
    byte[] names = new byte[NAMES_BYTES];
    int descriptor = DescriptorInput.open(folder, Libc.READ);
    try {
      for (int length;
          (length =
                  Errors.checked(
                      Libc.list(descriptor, Address.ofData(names), names.length), folder))
              > 0; ) {
        for (String name : new String(names, 0, length - 1, UTF_8).split("\0", -1)) {
          if (!name.equals(".") && !name.equals("..")) {
            entries.add(folder.resolve(name));
          }
        }
      }
    } finally {
      Libc.close(descriptor);
    }
    return entries;
  }
}
