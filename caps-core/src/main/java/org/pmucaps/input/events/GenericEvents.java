package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.GenericEvent;

/** The hardware, cache and software events that have the same name on every machine. */
public final class GenericEvents {
  /** The half of a config that names the event. The other may hold a core PMU's type. */
  public static final long EVENT_BITS = 0xffffffffL;

  /** By config: the usual name, then any other. */
  private static final String[][] HARDWARE = names(Attr.HARDWARE);

  private static final String[][] SOFTWARE = names(Attr.SOFTWARE);

  private static final String[][] CACHES = {
    {"L1-dcache", "l1-d", "l1d", "L1-data"},
    {"L1-icache", "l1-i", "l1i", "L1-instruction"},
    {"LLC", "L2"},
    {"dTLB", "d-tlb", "Data-TLB"},
    {"iTLB", "i-tlb", "Instruction-TLB"},
    {"branch", "branches", "bpu", "btb", "bpc"},
    {"node"}
  };

  /** By cache, a bit for each operation that perf has a name for. */
  private static final int[] OPERATIONS_OF = {0b111, 0b101, 0b111, 0b111, 0b001, 0b001, 0b111};

  private static final String[][] OPERATIONS = {
    {"load", "loads", "read"},
    {"store", "stores", "write"},
    {"prefetch", "prefetches", "speculative-read", "speculative-load"}
  };

  private static final String[][] RESULTS = {
    {"refs", "Reference", "ops", "access"}, {"misses", "miss"}
  };

  private static final Map<String, Generic> BY_NAME = new HashMap<>();

  static {
    index(HARDWARE, Attr.HARDWARE);
    index(SOFTWARE, Attr.SOFTWARE);
  }

  private GenericEvents() {}

  /** A generic event: its usual name, and its attr's type and config. */
  public record Generic(String name, int type, long config) {}

  private static String[][] names(int type) {
    return Stream.of(GenericEvent.values())
        .filter(event -> event.type() == type)
        .map(event -> event.names().toArray(String[]::new))
        .toArray(String[][]::new);
  }

  private static void index(String[][] table, int type) {
    for (int config = 0; config < table.length; config++) {
      for (String name : table[config]) {
        BY_NAME.put(name, new Generic(table[config][0], type, config));
      }
    }
  }

  /** Returns the usual name of each hardware event, by config. */
  public static List<String> hardwareNames() {
    return Stream.of(HARDWARE).map(names -> names[0]).toList();
  }

  /** Returns each event once: hardware, then cache, then software. */
  public static List<Generic> all() {
    List<Generic> all = new ArrayList<>();
    for (String[] names : HARDWARE) {
      all.add(BY_NAME.get(names[0]));
    }
    for (int cache = 0; cache < CACHES.length; cache++) {
      for (int operation = 0; operation < OPERATIONS.length; operation++) {
        for (int result = 0; result < RESULTS.length && has(cache, operation); result++) {
          all.add(cacheEvent(cache, operation, result));
        }
      }
    }
    for (String[] names : SOFTWARE) {
      all.add(BY_NAME.get(names[0]));
    }
    return all;
  }

  /** Returns the other names of a hardware or software event: {@code cs}, {@code cpu-cycles}. */
  public static List<String> otherNames(Generic event) {
    if (event.type() == Attr.HW_CACHE) {
      return List.of();
    }
    String[] names = (event.type() == Attr.HARDWARE ? HARDWARE : SOFTWARE)[(int) event.config()];
    return List.of(names).subList(1, names.length);
  }

  /** Returns the event of a type and a config that holds no extended type. */
  public static Optional<Generic> of(long type, long config) {
    if (type == Attr.HW_CACHE) {
      int cache = (int) (config & 0xff);
      int operation = (int) ((config >>> 8) & 0xff);
      long result = config >>> 16;
      boolean named =
          cache < CACHES.length
              && operation < OPERATIONS.length
              && result < RESULTS.length
              && has(cache, operation);
      return named ? Optional.of(cacheEvent(cache, operation, (int) result)) : Optional.empty();
    }
    String[][] names = type == Attr.HARDWARE ? HARDWARE : SOFTWARE;
    boolean named =
        (type == Attr.HARDWARE || type == Attr.SOFTWARE) && config >= 0 && config < names.length;
    return named ? Optional.ofNullable(BY_NAME.get(names[(int) config][0])) : Optional.empty();
  }

  /** Returns the event that any of perf's spellings names, in any case. */
  public static @Nullable Generic find(String name) {
    Generic exact = BY_NAME.get(name);
    if (exact != null) {
      return exact;
    }
    Generic folded = BY_NAME.get(name.toLowerCase(Locale.ROOT));
    return folded != null ? folded : findCache(name);
  }

  /** Reads {@code CACHE[-OPERATION][-RESULT]}. What is left out means reads, and accesses. */
  private static @Nullable Generic findCache(String name) {
    Part cache = part(name, 0, CACHES);
    if (cache.end() == 0) {
      return null;
    }
    Part operation = part(name, cache.end(), OPERATIONS);
    Part result = part(name, operation.end(), RESULTS);
    return result.end() == name.length() + 1 && has(cache.index(), operation.index())
        ? cacheEvent(cache.index(), operation.index(), result.index())
        : null;
  }

  /** A row of a table, and the index after the hyphen that follows its name. */
  private record Part(int index, int end) {}

  private static Part part(String name, int from, String[][] table) {
    for (int index = 0; index < table.length; index++) {
      for (String word : table[index]) {
        int end = from + word.length();
        if ((end == name.length() || name.startsWith("-", end))
            && name.regionMatches(true, from, word, 0, word.length())) {
          return new Part(index, end + 1);
        }
      }
    }
    return new Part(0, from);
  }

  private static boolean has(int cache, int operation) {
    return (OPERATIONS_OF[cache] & (1 << operation)) != 0;
  }

  private static Generic cacheEvent(int cache, int operation, int result) {
    String tail = result == 0 ? OPERATIONS[operation][1] : OPERATIONS[operation][0] + "-misses";
    return new Generic(
        CACHES[cache][0] + "-" + tail, Attr.HW_CACHE, cache | (operation << 8) | (result << 16));
  }
}
