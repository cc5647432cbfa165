package org.pmucaps.rules;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A kernel driver: which PMUs are its own, what it tells the perf core of them, and its stages. */
public record DriverSpec(Table table) {
  /** The driver of every PMU that no other claims. */
  public static final String UNKNOWN = "unknown";

  private static final List<String> KEYS =
      List.of(
          "name",
          "about",
          "pmus",
          "when",
          "java",
          "stages",
          "advice",
          "hazards",
          "shows",
          "context",
          "tries_any_type",
          "capabilities",
          "data");

  public String name() {
    return table.text("name");
  }

  public String about() {
    return RuleSpec.prose(table.text("about", ""));
  }

  /** Returns whether a PMU's name fits one of the driver's patterns, where * is any text. */
  public boolean names(String pmu) {
    for (String pattern : table.texts("pmus")) {
      if (fits(pattern, pmu)) {
        return true;
      }
    }
    return false;
  }

  /** Returns what else must hold of a PMU for it to be this driver's. */
  public String when() {
    return table.expression("when", "true");
  }

  /** Returns the name of the Java code that runs the stages; if it is empty, they run in order. */
  public String java() {
    return table.text("java", "");
  }

  /** Returns the stages of the driver's event_init. */
  public List<String> stages() {
    return table.texts("stages");
  }

  /** Returns the stages that look at each event once its group is open. */
  public List<String> advice() {
    return table.texts("advice");
  }

  /** Returns the stages that look at the PMU alone. */
  public List<String> hazards() {
    return table.texts("hazards");
  }

  public List<String> allStages() {
    return Stream.of(stages(), advice(), hazards()).flatMap(List::stream).toList();
  }

  /** Returns the facts worth showing with the PMU. */
  public List<String> shows() {
    return table.texts("shows");
  }

  /**
   * Returns a text expression: hardware, software or system, the last for PMUs that follow no task.
   */
  public String context() {
    String context = table.text("context");
    return List.of("hardware", "software", "system").contains(context)
        ? "'" + context + "'"
        : context;
  }

  /** Returns whether its event_init may answer other than ENOENT to a type that is not its own. */
  public boolean triesAnyType() {
    return table.flag("tries_any_type");
  }

  /** Returns the condition under which the PMU has a capability. */
  public String has(Capability capability) {
    return table.table("capabilities").expression(capability.key(), "false");
  }

  /** Returns what the driver's Java code, or a rule by {@code pmu.data}, reads. */
  public Table data() {
    return table.table("data");
  }

  void checkForm() {
    table.allowOnly(KEYS);
    table
        .table("capabilities")
        .allowOnly(Arrays.stream(Capability.values()).map(Capability::key).toList());
    if (table.texts("pmus").isEmpty() && !name().equals(UNKNOWN)) {
      throw table.error("pmus is missing");
    }
  }

  private static boolean fits(String pattern, String name) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !name.startsWith(parts[0])) {
      return pattern.equals(name);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      int found = name.indexOf(parts[i], at);
      at = found < 0 ? -1 : found + parts[i].length();
    }
    return at >= 0 && name.substring(at).endsWith(parts[parts.length - 1]);
  }

  /** What a driver tells the perf core that its PMU can or cannot do. */
  public enum Capability {
    NO_INTERRUPT("it cannot sample"),
    NO_EXCLUDE("it takes none of the exclude flags"),
    NO_NMI("it never samples in an NMI, so any clock will do"),
    EXCLUSIVE("it takes one event at a time"),
    EXTENDED_REGS("it can sample the architecture's extended registers"),
    EXTENDED_TYPE("a generic event can name it in the top of its config"),
    AUX("it writes to an AUX area"),
    AUX_OUTPUT("its events can write into their leader's AUX area"),
    AUX_TARGET("it takes the output of other events in its AUX area"),
    AUX_PAUSE("its tracing can be paused"),
    AUX_SNAPSHOT("its AUX data can be copied into samples");

    private final String about;

    Capability(String about) {
      this.about = about;
    }

    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String about() {
      return about;
    }
  }
}
