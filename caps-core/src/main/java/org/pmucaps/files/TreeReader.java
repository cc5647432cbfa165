package org.pmucaps.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.PmuFiles;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/** Finds the PMUs' folders in a tree and reads them, then the machine's other files. */
final class TreeReader {
  private static final String ALL_DEVICES = "/sys/devices";
  private static final String HOW_TO_COPY =
      "cp -r copies sysfs's links and not what they lead to. On the machine itself, run"
          + " 'pmucaps capture', or 'grep -rs . "
          + SysfsPmu.DEVICES
          + "/*/ > machine.txt'";

  private final String name;
  private final SnapshotBuilder machine;
  private final List<String> dangling = new ArrayList<>();

  TreeReader(String name) {
    this.name = name;
    this.machine = new SnapshotBuilder(name);
  }

  MachineSnapshot readLive(Tree root) {
    readPmus(root, SysfsPmu.DEVICES);
    new SystemFiles(root, machine).readAll();
    if (!machine.isMachine()) {
      throw new InputException(
          "this machine shows no PMU in "
              + SysfsPmu.DEVICES
              + ": expected Linux with perf events and /sys mounted. --machine reads another's capture");
    }
    return machine.build();
  }

  /** Reads a folder, given by its real path, that stands for /, /sys or the devices folder. */
  MachineSnapshot read(Path folder) {
    for (String devices : List.of(SysfsPmu.DEVICES, ALL_DEVICES)) {
      for (String top : List.of("/", "/sys/")) {
        Tree tree = new Tree(folder, top, false);
        if (isFolder(tree, devices)) {
          readPmus(tree, devices);
          if (machine.hasPmus()) {
            new SystemFiles(tree, machine).readAll();
            return machine.build();
          }
        }
      }
    }
    // The devices folder holds only links, so in its own place it needs the sysfs around it.
    boolean inSysfs = folder.endsWith("bus/event_source/devices");
    readPmus(
        inSysfs
            ? new Tree(folder.resolve("../../..").normalize(), "/sys/", false)
            : new Tree(folder, SysfsPmu.DEVICES + "/", false),
        SysfsPmu.DEVICES);
    if (machine.hasPmus()) {
      return machine.build();
    } else if (!dangling.isEmpty()) {
      throw new InputException(name + " holds links to PMUs that are not in it: " + HOW_TO_COPY);
    }
    new SystemFiles(new Tree(folder, "/", false), machine).readAll();
    if (machine.isMachine()) {
      return machine.build();
    }
    throw new InputException(
        name
            + " holds no PMU: expected a copy of /, /sys or "
            + SysfsPmu.DEVICES
            + ", where each PMU has a folder with a file named type");
  }

  private static boolean isFolder(Tree tree, String path) {
    try {
      return Files.isDirectory(tree.find(path), NOFOLLOW_LINKS);
    } catch (IOException e) {
      return false;
    }
  }

  private void readPmus(Tree tree, String devices) {
    List<Path> entries;
    try {
      entries = Tree.list(tree.find(devices), machine);
    } catch (NoSuchFileException e) {
      return;
    } catch (AccessDeniedException e) {
      machine.unreadable(SysfsPmu.DEVICES);
      return;
    } catch (IOException e) {
      throw FileInput.failure(tree.isLive() ? devices : name, e);
    }
    boolean onlyPmus = devices.equals(SysfsPmu.DEVICES) && !tree.standsFor().startsWith(devices);
    for (Path entry : entries) {
      String pmu = Tree.name(entry);
      try {
        Path folder = tree.find(devices + "/" + pmu);
        if (onlyPmus || looksLikePmu(folder)) {
          readFolder(new Tree(folder, "/pmu/", false), pmu, "", folder, 0);
        }
      } catch (NoSuchFileException e) {
        if (!tree.isLive()) {
          dangling.add(SysfsPmu.DEVICES + "/" + pmu);
          machine.warn(
              SysfsPmu.DEVICES + "/" + pmu,
              "its link leads to nothing inside the tree: " + HOW_TO_COPY);
        }
      } catch (IOException e) {
        FileInput.failed(machine, SysfsPmu.DEVICES + "/" + pmu, e);
      }
    }
    // With nothing but dangling links, it is no machine at all.
    if (machine.hasPmus()) {
      dangling.forEach(machine::lacks);
    }
  }

  private static boolean looksLikePmu(Path folder) {
    return Files.exists(folder.resolve("type"), NOFOLLOW_LINKS)
        || Files.isDirectory(folder.resolve("format"), NOFOLLOW_LINKS)
        || Files.isDirectory(folder.resolve("events"), NOFOLLOW_LINKS);
  }

  private void readFolder(Tree own, String pmu, String prefix, Path folder, int depth)
      throws IOException {
    for (Path entry : Tree.list(folder, machine)) {
      String file = prefix + Tree.name(entry);
      if (PmuFiles.isIgnored(file)) {
        continue;
      }
      String path = SysfsPmu.DEVICES + "/" + pmu + "/" + file;
      try {
        BasicFileAttributes kind = Tree.attributes(entry);
        if (kind.isSymbolicLink()) {
          readLink(own, pmu, file, path);
        } else if (!kind.isDirectory()) {
          readFile(pmu, file, entry);
        } else if (depth < Limits.PMU_FOLDER_DEPTH) {
          readFolder(own, pmu, file + "/", entry, depth + 1);
        } else {
          machine.warn(
              path, "it is deeper than the limit of " + Limits.PMU_FOLDER_DEPTH + " folders");
        }
      } catch (IOException e) {
        FileInput.failed(machine, path, e);
      }
    }
  }

  /**
   * Real PMUs link to other devices, such as cs_etm's cpu0; those links are passed over quietly.
   */
  private void readLink(Tree own, String pmu, String file, String path) throws IOException {
    if (PmuFiles.isParsed(file)) {
      try {
        readFile(pmu, file, own.find(own.standsFor() + file));
      } catch (NoSuchFileException e) {
        machine.warn(path, "it links to nothing inside the PMU's folder");
        machine.lacks(path);
      }
    }
  }

  private void readFile(String pmu, String file, Path real) throws IOException {
    for (String line : Tree.lines(real)) {
      machine.addPmuLine(pmu, file, line);
    }
  }
}
