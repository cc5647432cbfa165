package org.pmucaps.cli.options;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.cli.console.Console;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.vendor.VendorEvents;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.text.SafeText;

/**
 * What the user knows beyond a machine's files. A command that names its machines as operands takes
 * these options alone; any other gets them with {@link MachineOptions}.
 */
public final class KnowledgeOptions {
  private static final int MOST_WARNINGS = 20;

  private final Option<Map.Entry<String, String>> assumptions;
  private final Option<String> ruleFolders;
  private final Option<String> vendorPaths;
  private final Map<String, VendorEvents> vendors = new ConcurrentHashMap<>();
  private final Set<String> vendorWarnings = ConcurrentHashMap.newKeySet();
  private @Nullable RuleBook book;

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
            "Add event names: Intel's perfmon, Arm's PMU JSON, perf's pmu-events, or the output of perf list --json.");
  }

  /** Returns a machine with the assumed facts. */
  public MachineSnapshot assume(MachineSnapshot host) {
    MachineSnapshot assumed = host;
    for (Map.Entry<String, String> assumption : assumptions.values()) {
      assumed = assumed.assuming(assumption.getKey(), assumption.getValue());
    }
    return assumed;
  }

  /** Returns a machine with the assumed facts, after printing its warnings. */
  public MachineSnapshot complete(MachineSnapshot host, Console console) {
    List<String> warnings = host.warnings();
    for (String warning : warnings.subList(0, Math.min(warnings.size(), MOST_WARNINGS))) {
      console.warn(warning);
    }
    if (warnings.size() > MOST_WARNINGS) {
      console.warn("and " + (warnings.size() - MOST_WARNINGS) + " more like these");
    }
    return assume(host);
  }

  /**
   * Returns what reads event strings for a machine. Only the encoder's host has the vendors' names:
   * to the rules, an alias is the PMU's own word that it has the event.
   */
  public EventEncoder encoder(MachineSnapshot host, Console console) {
    MachineSnapshot named = host;
    for (String path : vendorPaths.values()) {
      named =
          vendors.computeIfAbsent(path, name -> new VendorEvents(console.path(name))).addTo(named);
    }
    for (String warning :
        named.warnings().subList(host.warnings().size(), named.warnings().size())) {
      if (vendorWarnings.size() < MOST_WARNINGS && vendorWarnings.add(warning)) {
        console.warn(warning);
      }
    }
    return new EventEncoder(named);
  }

  /** Returns the bundled rules with the user's own, which are read once. */
  public synchronized RuleBook rules(Console console) {
    if (book == null) {
      RuleBook all = RuleBook.bundled();
      for (String folder : ruleFolders.values()) {
        all = all.with(console.path(folder));
      }
      book = all;
    }
    return book;
  }

  private static Map.Entry<String, String> assumption(String text) {
    int equals = text.indexOf('=');
    if (equals <= 0) {
      throw new InputException("expected FACT=VALUE, not " + SafeText.quoted(text));
    }
    return Map.entry(text.substring(0, equals).strip(), text.substring(equals + 1).strip());
  }
}
