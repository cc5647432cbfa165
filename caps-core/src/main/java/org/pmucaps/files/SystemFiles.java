package org.pmucaps.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.text.LazyList;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextLines;

/**
 * Reads the files of a tree that lie outside the PMUs' folders. On the live machine, the long ones
 * wait until a fact needs them.
 */
record SystemFiles(Tree tree, SnapshotBuilder machine) {
  private static final List<String> LONG_FILES =
      List.of(
          MachinePaths.VERSION,
          MachinePaths.CMDLINE,
          MachinePaths.CPUINFO,
          MachinePaths.INTERRUPTS,
          MachinePaths.MODULES,
          MachinePaths.MOUNTS,
          MachinePaths.SERVICE_LEVELS,
          MachinePaths.SMAPS);

  void readAll() {
    for (List<String> paths :
        List.of(MachinePaths.CPU_LISTS, MachinePaths.NUMBERS, MachinePaths.TEXTS)) {
      for (String path : paths) {
        read(path, path);
      }
    }
    for (String path : LONG_FILES) {
      readLong(path, path);
    }
    readProcess(MachinePaths.PROCESS);
    MachinePaths.PRESENCES.forEach(this::readPresence);
    readConfig();
    if (tree.isLive()) {
      readLong(MachinePaths.WHOLE_CPUINFO, MachinePaths.CPUINFO);
      KernelLog.read(machine);
    } else {
      read(MachinePaths.LOG, MachinePaths.LOG);
    }
    new TracepointReader(tree, machine).read();
  }

  /** Reads the process with this folder of /proc as if it were the one that asks. */
  void readProcess(String folder) {
    for (String path : MachinePaths.PROCESS_FILES) {
      read(path, folder + path.substring(MachinePaths.PROCESS.length()));
    }
    for (String path : MachinePaths.PROCESS_LINKS) {
      String name = path.substring(path.lastIndexOf('/') + 1);
      try {
        Path link = tree.find(folder + "ns").resolve(name);
        if (Files.isSymbolicLink(link)) {
          machine.addLine(path, Files.readSymbolicLink(link).toString());
        } else {
          read(path, folder + "ns/" + name);
        }
      } catch (IOException e) {
        FileInput.failed(machine, path, e);
      }
    }
  }

  private void readPresence(String path) {
    try {
      Path file = tree.find(path);
      // A tree that was made from a capture has the capture's marker for an absent file.
      boolean saysAbsent =
          Files.isRegularFile(file)
              && Files.size(file) <= MachinePaths.ABSENT.length() + 2
              && Tree.lines(file).contains(MachinePaths.ABSENT);
      machine.addLine(path, saysAbsent ? MachinePaths.ABSENT : MachinePaths.PRESENT);
    } catch (NoSuchFileException e) {
      if (tree.isLive() && path.equals(MachinePaths.BTF)) {
        machine.addLine(path, MachinePaths.ABSENT);
      }
    } catch (IOException e) {
      FileInput.failed(machine, path, e);
    }
  }

  private void readConfig() {
    List<String> named = machine.lines(MachinePaths.RELEASE);
    String release = named.isEmpty() ? onlyConfigRelease() : named.get(0).strip();
    String path = MachinePaths.CONFIG + release;
    for (String place : List.of(path, "/proc/config.gz", "/lib/modules/" + release + "/config")) {
      try {
        if (Files.isReadable(tree.find(place))) {
          readLong(path, place);
          return;
        }
      } catch (IOException e) {
        // The next place may have it, and without any the options are unknown.
      }
    }
  }

  /** Where no file names the release, a lone configuration does. */
  private String onlyConfigRelease() {
    List<String> releases = new ArrayList<>();
    try {
      for (Path file : Tree.list(tree.find("/boot"), machine)) {
        String path = "/boot/" + Tree.name(file);
        if (path.startsWith(MachinePaths.CONFIG)) {
          releases.add(path.substring(MachinePaths.CONFIG.length()));
        }
      }
    } catch (IOException e) {
      FileInput.failed(machine, "/boot", e);
    }
    return releases.size() == 1 ? releases.get(0) : "";
  }

  private void readLong(String path, String from) {
    if (!tree.isLive()) {
      read(path, from);
      return;
    }
    machine.addDeferred(
        path,
        LazyList.of(
            () -> {
              SnapshotBuilder file = new SnapshotBuilder(from);
              new SystemFiles(tree, file).read(path, from);
              return file.lines(path);
            }));
  }

  private void read(String path, String from) {
    try (TextLines lines = Tree.open(tree.find(from), Limits.CAPTURE_BYTES)) {
      boolean firstCpuIsAll = false;
      for (String line = Tree.next(lines); line != null; line = Tree.next(lines)) {
        // Most facts need only the first x86 CPU, and the kernel takes its time over each.
        firstCpuIsAll |=
            tree.isLive() && path.equals(MachinePaths.CPUINFO) && line.startsWith("cpu family");
        if (firstCpuIsAll && line.isEmpty()) {
          return;
        }
        if (isWanted(path, line)) {
          machine.addLine(path, line);
          if (path.equals(MachinePaths.SMAPS)) {
            return;
          }
        }
      }
    } catch (IOException e) {
      FileInput.failed(machine, path, e);
    }
  }

  /** Some files grow with the machine, and only a line or two of them matters. */
  private static boolean isWanted(String path, String line) {
    return switch (path) {
      case MachinePaths.INTERRUPTS -> line.contains("arch_timer");
      case MachinePaths.MOUNTS -> line.contains(" /sys") || line.contains(" bpf ");
      case MachinePaths.SMAPS -> line.startsWith("KernelPageSize");
      default -> true;
    };
  }
}
