package org.pmucaps.benchmarks;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.MachineReader;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.Request;
import org.pmucaps.text.TextLines;

/** The recorded machines and requests that the benchmarks draw on. */
final class Recorded {
  private Recorded() {}

  static Path capture(String machine) {
    return Path.of("fixtures/sysfs/" + machine + ".txt");
  }

  /** Returns the lines of a recording, without the kernel's answers. */
  static List<String> lines(String machine) {
    return FileInput.read(recording(machine))
        .lines()
        .map(line -> line.replaceFirst(",\"kernel\":\\{.*?}", ""))
        .toList();
  }

  static List<Request> requests(String machine) {
    TextLines lines = new TextLines(FileInput.open(recording(machine)), machine);
    return RequestReader.readAll(
        lines, new EventEncoder(MachineReader.read(capture(machine))), new ArrayList<>());
  }

  /** Returns the event strings that perf was given, less those that it rejects. */
  static List<String> eventStrings(String machine) {
    return FileInput.read(Path.of("fixtures/encodings/" + machine + ".jsonl"))
        .lines()
        .filter(line -> !line.contains("\"invalid\""))
        .map(line -> line.split("\"", -1)[3])
        .toList();
  }

  private static Path recording(String machine) {
    return Path.of("fixtures/verdicts/" + machine + ".jsonl.gz");
  }
}
