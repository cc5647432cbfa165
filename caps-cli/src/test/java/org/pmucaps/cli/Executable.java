package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A native executable, with the emulator that it needs. {@code -Dpmucaps.executables} names them,
 * with commas between.
 */
public record Executable(String command) {
  public static final String PROPERTY = "pmucaps.executables";

  public static List<Executable> all() {
    return Stream.of(System.getProperty(PROPERTY).split(",")).map(Executable::new).toList();
  }

  /** A command line, with its standard input. */
  @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
  public record Run(byte[] input, List<String> arguments) {}

  /** Runs each on files, so that the answer does not depend on how a pipe splits the input. */
  public List<Cli.Result> run(List<Run> runs, Path scratch)
      throws IOException, InterruptedException {
    List<Path> folders = new ArrayList<>();
    for (Run run : runs) {
      Path folder = Files.createTempDirectory(scratch, "run");
      folders.add(folder);
      Files.write(folder.resolve("in"), run.input());
    }
    if (command.startsWith("qemu-")) {
      runEmulated(runs, folders);
    } else {
      runDirectly(runs, folders);
    }
    List<Cli.Result> results = new ArrayList<>();
    for (Path folder : folders) {
      assertThat(folder.resolve("status"))
          .as("%s ends %s", command, runs.get(results.size()).arguments())
          .exists();
      // This refuses bytes that are not UTF-8, so equal texts are equal bytes.
      results.add(
          new Cli.Result(
              Integer.parseInt(Files.readString(folder.resolve("status"))),
              Files.readString(folder.resolve("out")),
              Files.readString(folder.resolve("err"))));
    }
    return results;
  }

  private void runDirectly(List<Run> runs, List<Path> folders)
      throws IOException, InterruptedException {
    for (int i = 0; i < runs.size(); i++) {
      Path folder = folders.get(i);
      int status =
          finish(
              process(command, runs.get(i).arguments())
                  .redirectInput(folder.resolve("in").toFile())
                  .redirectOutput(folder.resolve("out").toFile())
                  .redirectError(folder.resolve("err").toFile()));
      Files.writeString(folder.resolve("status"), Integer.toString(status));
    }
  }

  /** The runs share one process of the {@code many-runs} that is built beside the executable. */
  private void runEmulated(List<Run> runs, List<Path> folders)
      throws IOException, InterruptedException {
    for (int i = 0; i < runs.size(); i++) {
      Files.writeString(
          folders.get(i).resolve("arguments"),
          runs.get(i).arguments().stream().map(word -> word + '\0').collect(Collectors.joining()));
    }
    finish(process(command.replaceFirst("pmucaps$", "many-runs"), folders));
  }

  private static ProcessBuilder process(String command, List<?> arguments) {
    return new ProcessBuilder(
        Stream.concat(Stream.of(command.split(" ")), arguments.stream().map(Object::toString))
            .toList());
  }

  private static int finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.start();
    if (!process.waitFor(10, TimeUnit.MINUTES)) {
      process.destroyForcibly().waitFor();
    }
    return process.exitValue();
  }
}
