package org.pmucaps.nojvm.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.teavm.interop.Address;

/**
 * A path as the JDK has it on Linux. TeaVM's mistakes the empty path, and does not follow links.
 */
public record PosixPath(boolean isAbsolute, List<String> names) implements Path {
  /** PATH_MAX. */
  public static final int LONGEST = 4096;

  public static Path of(String text) {
    if (text.indexOf(0) >= 0) {
      throw new InvalidPathException(text, "Nul character not allowed");
    }
    List<String> names = new ArrayList<>(Arrays.asList(text.split("/", -1)));
    names.removeIf(String::isEmpty);
    return new PosixPath(text.startsWith("/"), names);
  }

  @Override
  public FileSystem getFileSystem() {
    return FileSystems.getDefault();
  }

  @Override
  public @Nullable Path getRoot() {
    return isAbsolute ? of("/") : null;
  }

  @Override
  public @Nullable Path getFileName() {
    return getNameCount() == 0 ? null : getName(getNameCount() - 1);
  }

  @Override
  public @Nullable Path getParent() {
    return names.size() < (isAbsolute ? 1 : 2)
        ? null
        : new PosixPath(isAbsolute, List.copyOf(names.subList(0, names.size() - 1)));
  }

  /** The empty path has one name, which is empty. */
  @Override
  public int getNameCount() {
    return isAbsolute ? names.size() : Math.max(names.size(), 1);
  }

  @Override
  public Path getName(int index) {
    return subpath(index, index + 1);
  }

  @Override
  public Path subpath(int start, int end) {
    return names.isEmpty() ? this : new PosixPath(false, List.copyOf(names.subList(start, end)));
  }

  @Override
  public boolean startsWith(Path other) {
    PosixPath start = (PosixPath) other;
    return isAbsolute == start.isAbsolute && sharedNames(start) == start.names.size();
  }

  @Override
  public boolean endsWith(Path other) {
    return equals(other) || (!other.isAbsolute() && ("/" + this).endsWith("/" + other));
  }

  @Override
  public boolean endsWith(String other) {
    return endsWith(of(other));
  }

  @Override
  public Path normalize() {
    List<String> kept = new ArrayList<>();
    for (String name : names) {
      if (name.equals("..") && !kept.isEmpty() && !kept.get(kept.size() - 1).equals("..")) {
        kept.remove(kept.size() - 1);
      } else if (!name.equals(".") && !(name.equals("..") && isAbsolute)) {
        kept.add(name);
      }
    }
    return new PosixPath(isAbsolute, kept);
  }

  @Override
  public Path resolve(Path other) {
    List<String> both = new ArrayList<>(names);
    both.addAll(((PosixPath) other).names);
    return other.isAbsolute() ? other : new PosixPath(isAbsolute, both);
  }

  @Override
  public Path resolve(String other) {
    return resolve(of(other));
  }

  @Override
  public Path resolveSibling(String other) {
    return resolveSibling(of(other));
  }

  @Override
  public Path relativize(Path other) {
    PosixPath from = (PosixPath) normalize();
    PosixPath to = (PosixPath) other.normalize();
    int shared = from.sharedNames(to);
    List<String> way = new ArrayList<>(Collections.nCopies(from.names.size() - shared, ".."));
    way.addAll(to.names.subList(shared, to.names.size()));
    return new PosixPath(false, way);
  }

  @Override
  public Path toAbsolutePath() {
    try {
      return of(".").toRealPath().resolve(this);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Path toRealPath(LinkOption... options) throws IOException {
    byte[] name = CStrings.of(isAbsolute ? this : "./" + this);
    byte[] real = new byte[LONGEST];
    int length = Errors.checked(Libc.realPath(Address.ofData(name), Address.ofData(real)), this);
    return of(new String(real, 0, length, UTF_8));
  }

  @Override
  public int compareTo(Path other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public URI toUri() {
    throw new UnsupportedOperationException();
  }

  @Override
  public WatchKey register(
      WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
    throw new UnsupportedOperationException();
  }

  @Override
  public String toString() {
    return (isAbsolute ? "/" : "") + String.join("/", names);
  }

  private int sharedNames(PosixPath other) {
    int count = 0;
    while (count < Math.min(names.size(), other.names.size())
        && names.get(count).equals(other.names.get(count))) {
      count++;
    }
    return count;
  }
}
