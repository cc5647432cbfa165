package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/**
 * What a PMU's named event sets, however its file spells that.
 *
 * @param words the config words that are not zero
 * @param rest the terms that are no format's or have no number, such as {@code core=?}, sorted
 */
public record AliasBits(Map<Field, Long> words, List<String> rest) {
  /** Reads the event of this name, which the PMU must have. */
  public static AliasBits of(SysfsPmu pmu, String name) {
    Map<Field, Long> words = new EnumMap<>(Field.class);
    List<String> rest = new ArrayList<>();
    for (String term : Objects.requireNonNull(pmu.events().get(name)).terms().split(",", -1)) {
      int equals = term.indexOf('=');
      String key = (equals < 0 ? term : term.substring(0, equals)).strip();
      OptionalLong value =
          equals < 0 ? OptionalLong.of(1) : Numbers.tryParse(term.substring(equals + 1).strip());
      SysfsFormat format = pmu.formats().get(key);
      if (format == null && key.startsWith("config")) {
        format = Field.named(key).map(word -> new SysfsFormat(key, word, -1)).orElse(null);
      }
      if (format == null || value.isEmpty()) {
        rest.add(term.strip());
      } else if (value.getAsLong() != 0) {
        words.merge(format.field(), format.deposit(value.getAsLong()), (old, more) -> old | more);
      }
    }
    Collections.sort(rest);
    return new AliasBits(words, rest);
  }

  /** Returns it as terms, such as {@code config=0x1cd,config1=0x3}. */
  @Override
  public String toString() {
    List<String> terms = new ArrayList<>();
    words.forEach((word, bits) -> terms.add(word.cName() + "=" + Numbers.hex(bits)));
    terms.addAll(rest);
    return terms.isEmpty() ? "config=0" : String.join(",", terms);
  }
}
