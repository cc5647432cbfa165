package org.pmucaps.drivers.arm;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.model.Attr;
import org.pmucaps.rules.Table;

/** Which of a core's events each generic and cache event stands for; see rules/arm/events.toml. */
final class EventMap {
  static final int NONE = -1;

  /** An event that any general counter takes, so that its code does not matter. */
  static final int ANY = 1 << 16;

  private static final List<String> HARDWARE = GenericEvents.hardwareNames();
  private static final List<String> CACHES =
      List.of("l1d", "l1i", "ll", "dtlb", "itlb", "bpu", "node");
  private static final List<String> OPERATIONS = List.of("read", "write", "prefetch");
  private static final List<String> RESULTS = List.of("access", "miss");

  private final int[] codes =
      new int[HARDWARE.size() + CACHES.size() * OPERATIONS.size() * RESULTS.size()];

  /** Reads a table's {@code codes}, and the names under {@code counts}. */
  EventMap(Table table) {
    Arrays.fill(codes, NONE);
    for (String name : table.texts("counts")) {
      codes[slot(table, name)] = ANY;
    }
    Table coded = table.table("codes");
    for (String name : coded.values().keySet()) {
      codes[slot(table, name)] = (int) coded.number(name);
    }
  }

  /** Returns the map that the driver adds for a core that it knows by name; most get none. */
  static EventMap ofCore(Table maps, String pmu) {
    for (Table core : maps.tables("cores")) {
      if (core.texts("pmus").contains(pmu)) {
        return new EventMap(core);
      }
    }
    return new EventMap(new Table(maps.where(), Map.of()));
  }

  /** Returns the code of an event of type HARDWARE or HW_CACHE, or {@link #NONE}. */
  int code(long type, long config) {
    int slot =
        type == Attr.HW_CACHE
            ? cacheSlot(config & 0xff, config >>> 8 & 0xff, config >>> 16 & 0xff)
            : config >= 0 && config < HARDWARE.size() ? (int) config : NONE;
    return slot == NONE ? NONE : codes[slot];
  }

  private static int cacheSlot(long cache, long operation, long result) {
    boolean exists =
        cache < CACHES.size() && operation < OPERATIONS.size() && result < RESULTS.size();
    return exists
        ? HARDWARE.size()
            + (int) ((cache * OPERATIONS.size() + operation) * RESULTS.size() + result)
        : NONE;
  }

  private static int slot(Table table, String name) {
    String[] parts = name.split("-", -1);
    if (parts.length == 3
        && CACHES.contains(parts[0])
        && OPERATIONS.contains(parts[1])
        && RESULTS.contains(parts[2])) {
      return cacheSlot(
          CACHES.indexOf(parts[0]), OPERATIONS.indexOf(parts[1]), RESULTS.indexOf(parts[2]));
    }
    if (!HARDWARE.contains(name)) {
      throw table.error(name + " is neither a generic event nor one such as l1d-read-miss");
    }
    return HARDWARE.indexOf(name);
  }
}
