package org.pmucaps.cli.options;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.pmucaps.Machine;
import org.pmucaps.Rules;
import org.pmucaps.cli.console.Console;
import org.pmucaps.model.InputException;

/**
 * What the user knows beyond a machine's files. A command that names its machines as operands takes
 * these options alone; any other gets them with {@link MachineOptions}.
 */
public final class KnowledgeOptions {
  private static final int MOST_WARNINGS = 20;

  private final Option<Map.Entry<String, String>> assumptions;
  private final Option<String> ruleFolders;
  private final Option<String> vendorPaths;

  public KnowledgeOptions(Usage usage) {
    assumptions =
        usage.repeated(
            "--assume",
            "FACT=VALUE",
            KnowledgeOptions::assumption,
            "Give a fact that the machine's files do not.");
    ruleFolders =
        usage.repeated(
            "--rules", "FOLDER", text -> text, "Add these rule files, or override rules by id.");
    vendorPaths =
        usage.repeated(
            "--vendor-events",
            "PATH",
            text -> text,
            "Add event names and metrics: Intel's perfmon, Arm's PMU or telemetry JSON, perf's pmu-events, or the output of perf list --json; - reads standard input.");
  }

  /** Returns a machine with the assumed facts. */
  public Machine assume(Machine machine) {
    Machine assumed = machine;
    for (Map.Entry<String, String> assumption : assumptions.values()) {
      assumed = assumed.assuming(assumption.getKey(), assumption.getValue());
    }
    return assumed;
  }

  public List<Path> vendorEvents(Console console) {
    return vendorPaths.values().stream().map(name -> pathOf(name, console)).toList();
  }

  /** The library takes a list by its path, so standard input is claimed, and then named. */
  private static Path pathOf(String name, Console console) {
    if (!name.equals("-")) {
      return console.path(name);
    }
    console.open(name);
    return console.path("/dev/stdin");
  }

  /** Returns the bundled rules with the user's own. */
  public Rules rules(Console console) {
    Rules all = Rules.bundled();
    for (String folder : ruleFolders.values()) {
      all = all.with(console.path(folder));
    }
    return all;
  }

  /** Says on standard error which of a machine's files were passed over. */
  public static void warn(List<String> warnings, Console console) {
    warnings.stream().limit(MOST_WARNINGS).forEach(console::warn);
    if (warnings.size() > MOST_WARNINGS) {
      console.warn("and " + (warnings.size() - MOST_WARNINGS) + " more like these");
    }
  }

  private static Map.Entry<String, String> assumption(String text) {
    int equals = text.indexOf('=');
    if (equals <= 0) {
      throw new InputException("expected FACT=VALUE, not " + "'" + text + "'");
    }
    return Map.entry(text.substring(0, equals).strip(), text.substring(equals + 1).strip());
  }
}
