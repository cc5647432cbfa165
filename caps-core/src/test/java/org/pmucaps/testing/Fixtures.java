package org.pmucaps.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.pmucaps.files.MachineReader;
import org.pmucaps.machine.MachineSnapshot;

/** The repository's captured machines, for tests. */
public final class Fixtures {
  public static final Path ROOT = Path.of(System.getProperty("pmucaps.root", ".."));
  public static final Path FOLDER = ROOT.resolve("fixtures");

  private static final Map<String, MachineSnapshot> HOSTS = new ConcurrentHashMap<>();

  private Fixtures() {}

  /** Returns the capture of a machine such as "arm64-6.12-vhe" or "derived/arm64-4.9-vhe". */
  public static Path capture(String machine) {
    Path distribution = FOLDER.resolve("distributions/" + machine + ".txt");
    return Files.exists(distribution) ? distribution : FOLDER.resolve("sysfs/" + machine + ".txt");
  }

  public static MachineSnapshot host(String machine) {
    return HOSTS.computeIfAbsent(machine, name -> MachineReader.read(capture(name)));
  }

  /** Returns the names of the machines that were captured from real kernels. */
  public static List<String> recorded() {
    return names("sysfs", ".txt");
  }

  /** Returns the names of the recorded machines and of the derived ones. */
  public static List<String> all() {
    return Stream.concat(
            recorded().stream(),
            names("sysfs/derived", ".txt").stream().map(name -> "derived/" + name))
        .toList();
  }

  /** Returns the names, without their ending, of the files in one folder of fixtures/. */
  public static List<String> names(String folder, String ending) {
    if (!Files.isDirectory(FOLDER.resolve(folder))) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(FOLDER.resolve(folder))) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(ending))
          .map(name -> name.substring(0, name.length() - ending.length()))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
