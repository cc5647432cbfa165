package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Numbers;

/**
 * Rows that say something of some events. The first row that names an event, and whose {@code when}
 * holds, has it.
 *
 * <p>A row's {@code events} are words: {@code 0xd0} is an event with any umask, {@code 0x81d0} one
 * with that umask, {@code 0xd0..0xdf} a range, {@code 0x08a3/0x08ff} a code under a mask, and
 * {@code any} every event.
 */
final class EventTable<T> {
  private static final int EVENT_DIGITS = "0xd0".length();

  private final List<Entry<T>> entries = new ArrayList<>();

  /**
   * Reads the rows.
   *
   * @param flags more bits of a code that must be as the word has them, which is mostly clear
   */
  EventTable(Binding binding, List<Table> rows, long flags, Function<Table, T> reader) {
    for (Table row : rows) {
      BoundExpression when = row.has("when") ? binding.condition(row, "when") : null;
      if (when == null || !when.isNever()) {
        T value = reader.apply(row);
        for (String word : row.text("events").split(" ", -1)) {
          entries.add(
              entry(row, word, flags, when == null || when.isAlways() ? null : when, value));
        }
      }
    }
  }

  @Nullable T find(Run run, long code) {
    for (int i = 0; i < entries.size(); i++) {
      Entry<T> entry = entries.get(i);
      long masked = code & entry.mask;
      if (masked >= entry.first
          && masked <= entry.last
          && (entry.when == null || run.holds(entry.when))) {
        return entry.value;
      }
    }
    return null;
  }

  private static <T> Entry<T> entry(
      Table row, String word, long flags, @Nullable BoundExpression when, T value) {
    if (word.equals("any")) {
      return new Entry<>(flags, 0, 0, when, value);
    }
    String place = row.where() + ": events";
    int dots = word.indexOf("..");
    int slash = word.indexOf('/');
    String first = word.substring(0, dots >= 0 ? dots : slash >= 0 ? slash : word.length());
    long mask =
        slash >= 0
            ? Numbers.parse(word.substring(slash + 1), place)
            : first.length() == EVENT_DIGITS ? EventSelect.EVENT : EventSelect.EVENT_AND_UMASK;
    long low = Numbers.parse(first, place);
    long high = dots >= 0 ? Numbers.parse(word.substring(dots + 2), place) : low;
    return new Entry<>(mask | flags, low, high, when, value);
  }

  private record Entry<T>(
      long mask, long first, long last, @Nullable BoundExpression when, T value) {}
}
