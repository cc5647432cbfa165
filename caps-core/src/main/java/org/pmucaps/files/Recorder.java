package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.capture.CaptureWriter;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.report.VerificationJson;
import org.pmucaps.tools.verify.Trial;

/** Keeps a kernel's answers, and writes them with the machine's capture as a pair of fixtures. */
public final class Recorder {
  private final Path folder;
  private final ByteArrayOutputStream zipped = new ByteArrayOutputStream();
  private final OutputStream lines;

  /** Makes the folder at once, so that a long run does not end with nowhere to write. */
  public Recorder(Path folder) {
    this.folder = folder;
    try {
      Files.createDirectories(folder);
      lines = new GZIPOutputStream(zipped);
    } catch (FileAlreadyExistsException e) {
      throw new InputException("cannot write in " + folder + ": it is not a folder", e);
    } catch (IOException e) {
      throw new InputException("cannot make " + folder + ": " + FileInput.reason(e), e);
    }
    if (!Files.isWritable(folder)) {
      throw new InputException("cannot write in " + folder + ": permission denied");
    }
  }

  /** Adds an answer, unless it is transient and so does not follow from the capture. */
  public void add(Trial trial) {
    if (trial.outcome() == Trial.Outcome.TRANSIENT) {
      return;
    }

    try {
      lines.write((VerificationJson.of(trial) + "\n").getBytes(UTF_8));
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
  }

  /** Writes the capture, then the recording, each complete or not at all, and returns the two. */
  public List<Path> finish(MachineSnapshot machine, long seed) {
    try {
      lines.close();
    } catch (IOException impossibleInMemory) {
      throw new UncheckedIOException(impossibleInMemory);
    }
    String name =
        String.join(
            "-",
            word(MachineFact.ARCH.on(machine)),
            word(MachineFact.KERNEL_RELEASE.on(machine)),
            machine.caller().equals(Caller.USER) ? "user" : "privileged",
            Long.toString(seed));
    Path capture = folder.resolve(name + ".txt");
    Path recording = folder.resolve(name + ".jsonl.gz");
    OutputFile.write(capture, CaptureWriter.write(machine));
    OutputFile.write(recording, zipped.toByteArray());
    return List.of(capture, recording);
  }

  private static String word(FactValue fact) {
    return fact.isKnown() ? fact.value().toString().replaceAll("[^\\w.]", "_") : "unknown";
  }
}
