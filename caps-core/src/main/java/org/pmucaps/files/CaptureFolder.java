package org.pmucaps.files;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.tools.compare.Fleet;

/** Finds the machines in a folder and its subfolders: captures, and trees of / or /sys. */
public final class CaptureFolder extends SimpleFileVisitor<Path> {
  private static final List<String> TREE_MARKS =
      List.of("sys/bus/event_source", "bus/event_source");

  /** Notes and recordings are often kept beside captures. */
  private static final List<String> OTHER_ENDINGS = List.of(".md", ".jsonl", ".jsonl.gz");

  /** A larger capture is parsed as it is read, so that many threads fit in a small heap. */
  private static final int LARGEST_HELD = 2 << 20;

  private final Path folder;
  private final List<Path> found = new ArrayList<>();

  private CaptureFolder(Path folder) {
    this.folder = folder;
  }

  /** Lists at least one. What cannot be looked at is listed too, so that reading it says why. */
  public static List<Path> list(Path folder) {
    CaptureFolder walk = new CaptureFolder(folder);
    try {
      if (!Files.readAttributes(folder, BasicFileAttributes.class).isDirectory()) {
        throw new InputException(folder + " is a file: expected a folder of captures");
      }
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Limits.NESTING, walk);
    } catch (IOException e) {
      throw FileInput.failure(folder.toString(), e);
    }
    if (walk.found.isEmpty()) {
      throw new InputException(folder + " holds no capture");
    }
    return walk.found;
  }

  /** Adds one of a folder's captures or trees to a fleet, as unreadable if it cannot be used. */
  public static void addTo(Fleet fleet, Path folder, Path capture) {
    String name = folder.relativize(capture).toString();
    try {
      BasicFileAttributes file = Files.readAttributes(capture, BasicFileAttributes.class);
      if (file.isOther()) {
        throw new InputException(name + " is a pipe or a device: expected a capture");
      } else if (file.isDirectory() || file.size() > LARGEST_HELD) {
        fleet.add(name, MachineReader.read(capture));
      } else {
        fleet.add(name, Files.readAllBytes(capture));
      }
    } catch (IOException e) {
      fleet.refuse(name, FileInput.failure(name, e));
    } catch (InputException e) {
      fleet.refuse(name, e);
    }
  }

  @Override
  public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
    if (path.equals(folder)) {
      return FileVisitResult.CONTINUE;
    } else if (TREE_MARKS.stream().anyMatch(mark -> Files.isDirectory(path.resolve(mark)))) {
      add(path);
      return FileVisitResult.SKIP_SUBTREE;
    }
    return isPassedOver(path) ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
    add(path);
    return FileVisitResult.CONTINUE;
  }

  @Override
  public FileVisitResult visitFileFailed(Path path, IOException failure) throws IOException {
    if (path.equals(folder)) {
      throw failure;
    } else if (!(failure instanceof FileSystemLoopException)) {
      add(path);
    }
    return FileVisitResult.CONTINUE;
  }

  private void add(Path path) {
    if (found.size() == Limits.FLEET_CAPTURES) {
      throw new InputException(
          folder + " holds more captures than the limit of " + Limits.FLEET_CAPTURES);
    } else if (!isPassedOver(path)) {
      found.add(path);
    }
  }

  private static boolean isPassedOver(Path path) {
    String name = path.getFileName().toString();
    return name.startsWith(".") || OTHER_ENDINGS.stream().anyMatch(name::endsWith);
  }
}
