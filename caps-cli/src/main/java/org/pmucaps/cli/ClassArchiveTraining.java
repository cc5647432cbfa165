package org.pmucaps.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.pmucaps.cli.console.Console;
import org.pmucaps.fixtures.Captures;

/**
 * Goes through the usual commands and prints nothing, so that the launcher can archive the classes
 * that they load. It opens no event.
 */
public final class ClassArchiveTraining {
  private static final String REQUEST =
      "{\"events\":[{\"type\":1,\"config\":\"0x1\"},\"cycles:u\"]}\n";

  private ClassArchiveTraining() {}

  public static void main(String[] arguments)
      throws IOException, URISyntaxException, ClassNotFoundException {
    Main.preparePicocli();
    WarmUp.start();
    byte[] nothing = new byte[0];
    byte[] capture = run("capture", nothing);
    run("check --batch -", REQUEST.getBytes(StandardCharsets.UTF_8));
    for (String command :
        List.of(
            "show",
            "list",
            "explain EINVAL",
            "encode cycles:u",
            "decode -e cycles:u",
            "plan -e cs,faults",
            "check -e cycles:u,{cs,task-clock}",
            "check -e cs,task-clock -a --caller user --paranoid 2",
            "check -e cs:u --json",
            "check --help")) {
      run(command + " --machine -", capture);
    }
    run("check -e cycles:u", nothing);
    for (String machine : List.of("arm64-6.12-vhe", "x86-6.1-icelake", "x86-7.3-zen4")) {
      byte[] other = Captures.machine(machine).capture().getBytes(StandardCharsets.UTF_8);
      run("show --machine -", other);
      run("check --paranoid 2 --machine - -- perf stat true", other);
      run("check --paranoid 2 --machine - -- perf record -a -g -e cycles:k", other);
      run("check -e {cycles,instructions} --paranoid 2 --machine -", other);
    }
    loadOwnClasses();
  }

  private static byte[] run(String command, byte[] input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(input),
            out,
            OutputStream.nullOutputStream(),
            Console.Surroundings.system());
    Main.run(List.of(command.split(" ")), console);
    return out.toByteArray();
  }

  /** Other machines need other drivers than this one has just used. */
  private static void loadOwnClasses()
      throws IOException, URISyntaxException, ClassNotFoundException {
    Path jar =
        Path.of(
            ClassArchiveTraining.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry : Collections.list(file.entries())) {
        String name = entry.getName();
        if (name.startsWith("org/pmucaps/") && name.endsWith(".class")) {
          String type = name.substring(0, name.lastIndexOf('.')).replace('/', '.');
          Class.forName(type, false, ClassArchiveTraining.class.getClassLoader());
        }
      }
    }
  }
}
