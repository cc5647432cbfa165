package org.pmucaps.rules;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.pmucaps.text.Glob;

/**
 * A kernel driver: which PMUs are its own, what it tells the perf core of them, and its stages.
 * docs/writing-rules.md says what each key means.
 *
 * @param context a text expression: hardware, software or system
 * @param counters an expression for the number of general counters; empty if it is not known
 * @param checks the stages that the short form named, each of which must have a rule
 * @param capabilities the condition for each capability
 */
public record DriverSpec(
    String where,
    String name,
    String about,
    List<String> pmus,
    String when,
    String java,
    List<String> stages,
    List<String> checks,
    List<String> advice,
    List<String> hazards,
    List<String> shows,
    String context,
    String counters,
    List<PoolSpec> pools,
    boolean triesAnyType,
    Map<Capability, String> capabilities,
    Table data) {
  /** The driver of every PMU that no other claims. */
  public static final String UNKNOWN = "unknown";

  private static final List<String> KEYS =
      Table.keys(
          "name about pmus when java stages checks advice hazards shows context counters pools tries_any_type capabilities data");

  static DriverSpec of(Table table) {
    Map<Capability, String> capabilities = new EnumMap<>(Capability.class);
    boolean isShort = table.has("checks");
    if (isShort) {
      capabilities.put(Capability.NO_EXCLUDE, "true");
    }
    List<String> checks = table.texts("checks").stream().map(DriverSpec::stageOf).toList();
    Table stated = table.table("capabilities");
    stated
        .values()
        .keySet()
        .forEach(
            key ->
                capabilities.put(
                    stated.constant(key, key, Capability.class), stated.expression(key, "")));
    String context = isShort ? table.text("context", "system") : table.text("context");
    String java = isShort ? "system.driver" : table.text("java", "");
    Table data = table.table("data");
    // Files written for 0.1.0 may give the number in their data, for this Java driver.
    String counters = java.equals("device.counters") ? data.expression("counters", "0") : "";
    return new DriverSpec(
        table.where(),
        table.text("name"),
        table.prose("about"),
        table.texts("pmus"),
        table.expression("when", "true"),
        java,
        isShort ? checks : table.texts("stages"),
        checks,
        table.texts("advice"),
        table.texts("hazards"),
        table.texts("shows"),
        List.of("hardware", "software", "system").contains(context) ? "'" + context + "'" : context,
        table.expression("counters", counters),
        isShort ? PoolSpec.of(table) : List.of(),
        table.flag("tries_any_type"),
        Collections.unmodifiableMap(capabilities),
        data);
  }

  static void checkForm(Table table) {
    table.allowOnly(KEYS);
    table
        .table("capabilities")
        .allowOnly(Stream.of(Capability.values()).map(Capability::key).toList());
    if (table.texts("pmus").isEmpty() && !table.text("name").equals(UNKNOWN)) {
      throw table.error("pmus is missing");
    }
    if (table.has("checks") ? table.has("stages") || table.has("java") : table.has("pools")) {
      throw table.error("the short form has checks and pools, and the long one stages and java");
    }
    of(table);
  }

  /** Returns the stage of a check such as "task EOPNOTSUPP". One with a dot is a stage already. */
  private static String stageOf(String check) {
    return check.contains(".")
        ? check
        : "system." + check.replace(" EINVAL", "").replace(' ', '.').toLowerCase(Locale.ROOT);
  }

  /** Returns whether a PMU's name fits one of the patterns of a driver that is not parsed yet. */
  static boolean names(Table driver, String pmu) {
    for (Object pattern : driver.items("pmus")) {
      if (Glob.matches((String) pattern, pmu)) {
        return true;
      }
    }
    return false;
  }

  public List<String> allStages() {
    return Stream.of(stages, advice, hazards).flatMap(List::stream).toList();
  }

  /** Returns the condition under which the PMU has a capability. */
  public String has(Capability capability) {
    return capabilities.getOrDefault(capability, "false");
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
