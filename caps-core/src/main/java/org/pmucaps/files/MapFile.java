package org.pmucaps.files;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** A {@code mapfile.csv}, Intel's or perf's: which lists belong to which CPUs. */
final class MapFile {
  static final String NAME = "mapfile.csv";

  private static final long ARM_VERSION_BITS = 0xf0000f;
  private static final String METRICS = "metrics";
  private static final List<String> KINDS =
      List.of("core", "hybridcore", "uncore", "uncore experimental", METRICS);

  // Regex alternatives multiply matching time. Real patterns stay well within these limits.
  private static final Pattern COSTLY_REPEAT = Pattern.compile("\\)[*+{]|\\{\\d{3}|\\(\\?");
  private static final int MOST_REPEATS = 3;
  private static final int MOST_GROUPS = 3;
  private static final int MOST_ALTERNATIVES = 16;

  private final Path file;
  private final List<Row> rows = new ArrayList<>();

  private record Row(int line, String cpus, String list, String kind, String role) {}

  MapFile(Path file) {
    this.file = file;
    List<String> lines = FileInput.read(file).lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      // A spreadsheet may have quoted the cells, or saved them with semicolons or tabs.
      String[] cells = lines.get(i).replace("\"", "").strip().split(" *[,;\t] *", -1);
      if (cells.length >= 4 && !cells[0].startsWith("#") && KINDS.contains(cells[3])) {
        rows.add(new Row(i + 1, cells[0], cells[2], cells[3], cells.length > 6 ? cells[6] : ""));
      }
    }
    if (rows.isEmpty()) {
      throw new InputException(file + " has no row such as GenuineIntel-6-6A,V1,FILE,core");
    }
  }

  /** Returns the files or folders for one core PMU, with those for the uncore and metrics. */
  List<Path> listsFor(String cpuId, SysfsPmu core) {
    List<Path> lists = new ArrayList<>();
    for (Row row : rows) {
      if (matches(row, cpuId) && (row.role().isEmpty() || pmuOf(row.role()).equals(core.name()))) {
        Path list = resolve(row);
        lists.addAll(row.kind().equals(METRICS) ? metricsFiles(list) : List.of(list));
        // perf's rows name a folder that has everything, and go from the particular to the general.
        if (Files.isDirectory(list)) {
          break;
        }
      }
    }
    return lists;
  }

  /** Intel has some metrics in perf's layout too. A copy of the events alone needs neither file. */
  private static List<Path> metricsFiles(Path named) {
    String forPerf = String.valueOf(named.getFileName()).replace(".json", "_perf.json");
    return Stream.of(named, named.resolveSibling("perf").resolve(forPerf))
        .filter(Files::exists)
        .toList();
  }

  private static String pmuOf(String role) {
    return switch (role) {
      case "Core" -> "cpu_core";
      case "Atom" -> "cpu_atom";
      case "LowPower_Atom" -> "cpu_lowpower";
      default -> role;
    };
  }

  private boolean matches(Row row, String id) {
    OptionalLong armRow = Numbers.tryParse(row.cpus());
    OptionalLong armCpu = Numbers.tryParse(id);
    if (armRow.isPresent() && armCpu.isPresent()) {
      // A row holds from its own variant and revision on.
      return ((armRow.getAsLong() ^ armCpu.getAsLong()) & ~ARM_VERSION_BITS) == 0
          && armCpu.getAsLong() >= armRow.getAsLong();
    }
    try {
      if (isTooInvolved(row.cpus())) {
        throw fault(row, SafeText.quoted(row.cpus()) + " is too involved for a CPU's id");
      }
      Pattern cpus = Pattern.compile(row.cpus().replace("[:xdigit:]", "\\p{XDigit}"));
      // An x86 row names the stepping only where it matters.
      String withoutStepping = id.replaceFirst("^([A-Za-z]+-\\d+-\\w+)-\\w+$", "$1");
      return cpus.matcher(id).matches() || cpus.matcher(withoutStepping).matches();
    } catch (PatternSyntaxException e) {
      throw fault(row, SafeText.quoted(row.cpus()) + " is not a pattern of CPU ids");
    }
  }

  private static boolean isTooInvolved(String pattern) {
    return pattern.length() > Limits.CPU_PATTERN
        || COSTLY_REPEAT.matcher(pattern).find()
        || count(pattern, "*+?{") > MOST_REPEATS
        || count(pattern, "(") > MOST_GROUPS
        || count(pattern, "|") >= MOST_ALTERNATIVES;
  }

  private static long count(String pattern, String marks) {
    return pattern.chars().filter(c -> marks.indexOf(c) >= 0).count();
  }

  private Path resolve(Row row) {
    Path folder = file.toAbsolutePath().normalize().resolveSibling("");
    Path list;
    try {
      list = folder.resolve(row.list().replaceFirst("^/+", "")).normalize();
    } catch (InvalidPathException e) {
      throw fault(row, SafeText.quoted(row.list()) + " cannot be a file's name");
    }
    if (!list.startsWith(folder)) {
      throw fault(row, SafeText.quoted(row.list()) + " is outside the folder of " + NAME);
    }
    return list;
  }

  private InputException fault(Row row, String problem) {
    return new InputException(file + ", line " + row.line() + ": " + problem);
  }
}
