package org.pmucaps.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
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

  /** Runs it on files, so that the answer does not depend on how a pipe splits the input. */
  public Cli.Result run(byte[] input, List<String> arguments, Path scratch)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory(scratch, "run");
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(command.split(" ")), arguments.stream()).toList())
            .redirectInput(Files.write(folder.resolve("in"), input).toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile())
            .start();
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      process.destroyForcibly().waitFor();
    }
    // This refuses bytes that are not UTF-8, so equal texts are equal bytes.
    return new Cli.Result(
        process.exitValue(),
        Files.readString(folder.resolve("out")),
        Files.readString(folder.resolve("err")));
  }
}
