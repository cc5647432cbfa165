package org.pmucaps.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextLines;

/**
 * A folder that stands for one of a machine's. Links in it mean what they meant on that machine, so
 * none leads out of it.
 *
 * @param standsFor the machine's path for the folder, with a slash at the end
 * @param isLive whether this is the running system's own root
 */
record Tree(Path folder, String standsFor, boolean isLive) {
  boolean covers(String path) {
    return (path + "/").startsWith(standsFor);
  }

  /** Returns the file that the machine would find at an absolute path, with no links left. */
  Path find(String path) throws IOException {
    try {
      return isLive ? folder.resolve(path).toRealPath() : walk(path);
    } catch (InvalidPathException e) {
      throw new NoSuchFileException(path);
    }
  }

  private Path walk(String path) throws IOException {
    Deque<String> ahead = new ArrayDeque<>(List.of(path.split("/", -1)));
    String here = "";
    int hops = 0;
    while (!ahead.isEmpty()) {
      String name = ahead.removeFirst();
      String next = here + "/" + name;
      if (name.isEmpty() || name.equals(".")) {
        continue;
      }
      if (name.equals("..")) {
        here = here.substring(0, Math.max(0, here.lastIndexOf('/')));
      } else if (standsFor.startsWith(next + "/") || !attributes(inside(next)).isSymbolicLink()) {
        here = next;
      } else if (++hops > Limits.LINK_HOPS) {
        throw new FileSystemException(path, null, "its links loop");
      } else {
        Path target = Files.readSymbolicLink(inside(next));
        for (int i = target.getNameCount() - 1; i >= 0; i--) {
          ahead.addFirst(target.getName(i).toString());
        }
        here = target.getRoot() != null ? "" : here;
      }
    }
    return inside(here);
  }

  private Path inside(String path) throws NoSuchFileException {
    if (!covers(path)) {
      throw new NoSuchFileException(path);
    }
    Path file = folder.resolve(path.substring(Math.min(path.length(), standsFor.length())));
    // Where a backslash separates names too, a name from a capture or a link could climb out.
    if (!file.normalize().startsWith(folder)) {
      throw new NoSuchFileException(path);
    }
    return file;
  }

  static BasicFileAttributes attributes(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
  }

  /** Returns a folder's entries in order. */
  static List<Path> list(Path folder, SnapshotBuilder machine) throws IOException {
    // Opening a FIFO would wait for ever, even to list it.
    if (!attributes(folder).isDirectory()) {
      throw new FileSystemException(folder.toString(), null, "it is not a folder");
    }
    List<Path> entries = new ArrayList<>();
    try (DirectoryStream<Path> stream = Files.newDirectoryStream(folder)) {
      for (Path entry : stream) {
        machine.charge(64);
        entries.add(entry);
      }
    } catch (DirectoryIteratorException e) {
      throw new IOException(e.getMessage(), e);
    }
    Collections.sort(entries);
    return entries;
  }

  /** Opens a plain file, and nothing else: a FIFO or a device could keep a reader waiting. */
  static TextLines open(Path file, int limit) throws IOException {
    if (!attributes(file).isRegularFile()) {
      throw new FileSystemException(file.toString(), null, "it is not a plain file");
    }
    return new TextLines(Files.newInputStream(file), "it", limit);
  }

  /** Returns the lines of a small plain file. */
  static List<String> lines(Path file) throws IOException {
    List<String> all = new ArrayList<>();
    try (TextLines lines = open(file, Limits.SYSFS_VALUE_BYTES)) {
      for (String line = next(lines); line != null; line = next(lines)) {
        all.add(line);
      }
    }
    return all;
  }

  /** Returns the next line. A failure in the middle of a file costs that file alone. */
  static @Nullable String next(TextLines lines) throws IOException {
    try {
      return lines.next();
    } catch (InputException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  static String name(Path entry) {
    return String.valueOf(entry.getFileName());
  }
}
