package org.pmucaps.cli.manual;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.pmucaps.cli.Cli;
import org.pmucaps.cli.Executable;
import org.pmucaps.cli.Main;
import org.pmucaps.cli.console.Console;

/** Runs shell command lines in a scratch folder that looks like the repository's root. */
final class Shell implements AutoCloseable {
  private static final List<String> LINKED =
      List.of("fixtures", "docs", "rules", "caps-core", "caps-cli");

  private final Path folder;
  private final boolean inThisJvm;

  Shell(Path folder) throws IOException {
    this(folder, "\"$JAVA\" -XX:TieredStopAtLevel=1 " + Main.class.getName(), true);
  }

  Shell(Path folder, Executable executable) throws IOException {
    this(folder, executable.command(), false);
  }

  private Shell(Path folder, String program, boolean inThisJvm) throws IOException {
    this.folder = folder;
    this.inThisJvm = inThisJvm;
    for (String name : LINKED) {
      Files.createSymbolicLink(folder.resolve(name), Cli.ROOT.resolve(name).toAbsolutePath());
    }
    Path launcher = folder.resolve("pmucaps");
    Files.writeString(launcher, "#!/bin/sh\nexec " + program + " \"$@\"\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
  }

  /** Returns what a terminal would show. A plain call of pmucaps needs no JVM of its own. */
  String run(String command) throws IOException {
    String unquoted = command.replace("\\\n", " ").replaceAll("'[^']*'|\"[^\"]*\"", "");
    if (!inThisJvm || !command.startsWith("./pmucaps ") || unquoted.matches("(?s).*[|<>;&\n].*")) {
      return sh(command);
    }
    List<String> words = List.of(sh("printf '%s\\0' " + command).split("\0"));
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    Console.Surroundings where =
        new Console.Surroundings(Map.of(), folder, Cli.plain().linux(), false, false);
    Main.run(
        words.subList(1, words.size()),
        new Console(InputStream.nullInputStream(), screen, screen, where));
    return screen.toString(UTF_8).replace(folder + "/", "");
  }

  /** JUnit warns of each link out of a folder that it has to remove. */
  @Override
  public void close() throws IOException {
    for (String name : LINKED) {
      Files.delete(folder.resolve(name));
    }
  }

  private String sh(String command) throws IOException {
    ProcessBuilder sh =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    sh.environment()
        .put("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    sh.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    sh.environment().remove("JAVA_TOOL_OPTIONS");
    Process process = sh.start();
    process.getOutputStream().close();
    try (InputStream out = process.getInputStream()) {
      return new String(out.readAllBytes(), UTF_8);
    }
  }
}
