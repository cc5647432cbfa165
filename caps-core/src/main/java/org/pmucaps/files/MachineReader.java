package org.pmucaps.files;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;

/**
 * Reads a machine. One bad file costs a line in {@link MachineSnapshot#warnings}; input that holds
 * no PMU, or is past a limit, is an {@link InputException}.
 */
public final class MachineReader {
  private MachineReader() {}

  /** Reads the machine that this process runs on, with this process as the caller. */
  public static MachineSnapshot live() {
    return new TreeReader("this machine").readLive(liveRoot());
  }

  /** Reads a capture, or a tree that stands for /, /sys or the PMUs' devices folder. */
  public static MachineSnapshot read(Path machine) {
    if (!Files.isDirectory(machine)) {
      return CaptureReader.read(FileInput.open(machine), machine.toString());
    }
    try {
      Path folder = machine.toRealPath();
      boolean isRoot =
          folder.getNameCount() == 0 && folder.getFileSystem().equals(FileSystems.getDefault());
      return isRoot ? live() : new TreeReader(machine.toString()).read(folder);
    } catch (IOException e) {
      throw FileInput.failure(machine.toString(), e);
    }
  }

  /** Returns the machine with a running process's capabilities, namespaces and limits. */
  public static MachineSnapshot asProcess(MachineSnapshot machine, long pid) {
    return asProcess(machine, pid, liveRoot());
  }

  static MachineSnapshot asProcess(MachineSnapshot machine, long pid, Tree root) {
    String folder = "/proc/" + pid + "/";
    SnapshotBuilder process = new SnapshotBuilder(folder);
    new SystemFiles(root, process).readProcess(folder);
    if (process.lines(MachinePaths.STATUS).isEmpty()) {
      throw new InputException(
          "cannot read "
              + folder
              + "status: there is no such process, or it is hidden from this user");
    }
    NavigableMap<String, List<String>> files = new TreeMap<>(machine.files());
    files.keySet().removeAll(MachinePaths.PROCESS_FILES);
    files.keySet().removeAll(MachinePaths.PROCESS_LINKS);
    files.putAll(process.build().files());
    MachineSnapshot other = machine.withFiles(files);
    return other.with(CallingProcess.caller(other));
  }

  private static Tree liveRoot() {
    return new Tree(Path.of("/"), "/", true);
  }
}
