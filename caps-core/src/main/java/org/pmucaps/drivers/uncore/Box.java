package org.pmucaps.drivers.uncore;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Numbers;

/** What is known of one box of Intel's uncore, from its platform's table and its PMU's folder. */
final class Box {
  /** The config that asks for the fixed counter. */
  static final long FIXED_EVENT = 0xff;

  /** The driver has room for no more general counters. */
  static final int MOST_COUNTERS = 8;

  private static final List<String> KEYS =
      List.of("names", "counters", "fixed", "limits", "free_running", "filters");
  private static final String PREFIX = "uncore_";
  private static final int EVENT_CODES = 256;
  private static final int FIRST_FREE_RUNNING_UMASK = 0x10;

  private final SysfsPmu pmu;
  private final String kind;
  private final boolean first;
  private final boolean described;
  private final Table table;
  private final long[] limits = new long[EVENT_CODES];
  private final List<Long> freeRunning;
  private final List<Filter> filters = new ArrayList<>();

  Box(Binding binding) {
    pmu = binding.pmu();
    String name = pmu.name().startsWith(PREFIX) ? pmu.name().substring(PREFIX.length()) : "";
    int gap = name.lastIndexOf('_');
    long number = gap < 0 ? -1 : Numbers.tryParse(name.substring(gap + 1), 10).orElse(-1);
    kind = number < 0 ? name : name.substring(0, gap);
    first = number <= 0;
    Optional<Table> entry = UncorePlatform.box(binding, kind);
    // A box that the driver has no name for comes from the discovery table, with nothing added.
    described = entry.isPresent() || kind.startsWith("type_");
    table = entry.orElse(new Table(pmu.name(), Map.of()));
    table.allowOnly(KEYS);
    freeRunning = table.numbers("free_running");
    for (String limit : table.texts("limits")) {
      readLimit(limit);
    }
    if (table.has("filters")) {
      Table all = binding.book().table("uncore").table("filters");
      for (Table filter : all.tables(table.text("filters"))) {
        filters.add(new Filter(filter));
      }
    }
  }

  /** Returns whether its limits and filters are known. */
  boolean isDescribed() {
    return described;
  }

  boolean isFreeRunning() {
    return kind.endsWith("free_running");
  }

  List<Filter> filters() {
    return filters;
  }

  /** Returns a bit for each counter that can take an event, or 0 if any can. */
  long limit(long config) {
    return limits[(int) (config & (EVENT_CODES - 1))];
  }

  /** Returns whether a described box has the free-running counter that a config names. */
  boolean hasFreeRunning(long config) {
    int umask = (int) (config >>> Byte.SIZE & 0xff) - FIRST_FREE_RUNNING_UMASK;
    int sort = umask >> 4;
    return umask >= 0 && sort < freeRunning.size() && (umask & 0xf) < freeRunning.get(sort);
  }

  /** Returns whether a file in events/ has this config. */
  boolean lists(long config) {
    return DeviceTerms.configs(pmu).contains(config);
  }

  FactValue counters() {
    if (isFreeRunning()) {
      return FactValue.inferred(0, "all its counters are free-running");
    }
    if (table.has("counters")) {
      return FactValue.inferred(
          table.number("counters"), "the driver's number for each " + kind + " box");
    }
    return FactValue.unknownInRange(
        described
            ? "the firmware's discovery table, which no file shows"
            : "no rule describes this box",
        4,
        1,
        MOST_COUNTERS);
  }

  FactValue hasFixedCounter() {
    String fixed = table.text("fixed", "");
    if (described || isFreeRunning()) {
      return fixed.equals("first") && !first
          ? FactValue.inferred(false, "only the first " + kind + " box has one")
          : FactValue.inferred(
              !fixed.isEmpty(), "the driver's description of each " + kind + " box");
    }
    return first && lists(FIXED_EVENT)
        ? FactValue.inferred(true, pmu.path("events") + " names it")
        : FactValue.unknown("no rule describes this box", false, true);
  }

  /** Reads a line such as {@code 0x10-0x11 0x26 on 0-1}. */
  private void readLimit(String line) {
    String[] sides = line.split(" on ", -1);
    if (sides.length != 2) {
      throw table.error("a limit has the form \"0x10-0x11 0x26 on 0-1\"");
    }
    int[] counters = range(sides[1], MOST_COUNTERS);
    for (String word : sides[0].split(" ", -1)) {
      int[] events = range(word, EVENT_CODES);
      for (int event = events[0]; event <= events[1]; event++) {
        limits[event] = (2L << counters[1]) - (1L << counters[0]);
      }
    }
  }

  private int[] range(String text, int end) {
    String[] ends = text.split("-", 2);
    long low = Numbers.parse(ends[0], table.where());
    long high = Numbers.parse(ends[ends.length - 1], table.where());
    if (low < 0 || low > high || high >= end) {
      throw table.error("a range in limits must rise, and end below " + end);
    }
    return new int[] {(int) low, (int) high};
  }
}
