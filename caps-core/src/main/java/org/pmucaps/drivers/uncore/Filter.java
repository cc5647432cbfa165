package org.pmucaps.drivers.uncore;

import java.util.List;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.model.Field;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Numbers;

/** A field of the filter register that a box's counters share. */
final class Filter {
  private final String name;
  private final long[] configs;
  private final long[] masks;
  private final long config1;
  private final long config2;

  Filter(Table table) {
    table.allowOnly(List.of("name", "events", "config1", "config2"));
    name = table.text("name");
    config1 = table.number("config1");
    config2 = table.number("config2", 0);
    List<String> events = UncorePlatform.words(table, "events");
    configs = new long[events.size()];
    masks = new long[events.size()];
    for (int i = 0; i < configs.length; i++) {
      String[] parts = events.get(i).split("/", -1);
      if (parts.length != 2) {
        throw table.error("each of events must have the form CONFIG/MASK");
      }
      configs[i] = Numbers.parse(parts[0], table.where());
      masks[i] = Numbers.parse(parts[1], table.where());
    }
  }

  String name() {
    return name;
  }

  /** Returns whether both events use the field, with different values. */
  boolean separates(OpenEvent one, OpenEvent other) {
    return isUsedBy(one)
        && isUsedBy(other)
        && (differ(one, other, Field.CONFIG1, config1)
            || differ(one, other, Field.CONFIG2, config2));
  }

  private boolean isUsedBy(OpenEvent event) {
    long config = event.get(Field.CONFIG);
    for (int i = 0; i < configs.length; i++) {
      if ((config & masks[i]) == configs[i]) {
        return config != Box.FIXED_EVENT;
      }
    }
    return false;
  }

  private static boolean differ(OpenEvent one, OpenEvent other, Field field, long bits) {
    return bits != 0 && ((one.get(field) ^ other.get(field)) & bits) != 0;
  }
}
