package org.pmucaps.testing;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.files.FileInput;

/** A command line, and what real perf did with it in the lab. */
public record RecordedCommand(
    String machine, String command, int paranoid, boolean works, String output) {
  private static final Path FOLDER = Fixtures.FOLDER.resolve("commands");
  private static final String SUFFIX = ".jsonl.gz";

  public static List<String> machines() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(SUFFIX))
          .map(name -> name.replace(SUFFIX, ""))
          .sorted()
          .toList();
    }
  }

  public static List<RecordedCommand> on(String machine) {
    return FileInput.read(FOLDER.resolve(machine + SUFFIX))
        .lines()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .map(
            line ->
                new RecordedCommand(
                    machine,
                    line.get("command").getAsString(),
                    line.get("paranoid").getAsInt(),
                    line.get("works").getAsBoolean(),
                    line.get("output").getAsString()))
        .toList();
  }

  /** Returns the capture that a plain user made of a machine, or root. */
  public static Path capture(String machine, boolean byRoot) {
    return FOLDER.resolve(machine + (byRoot ? ".root" : ".user") + ".txt.gz");
  }

  public Path capture() {
    return capture(machine, command.startsWith("sudo "));
  }

  public String terminal() {
    return "$ " + command + "\n" + output + "\n";
  }

  @Override
  public String toString() {
    return machine + " at " + paranoid + ": " + command;
  }
}
