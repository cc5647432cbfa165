package org.pmucaps.rules;

import java.util.List;
import java.util.Map;

/**
 * A fact that no file shows. It is unknown, or has its default, until the user assumes it.
 *
 * @param values the default alone, or else all that it can be, the likeliest first
 * @param how what would give it
 * @param probe whether it is the same for every request, so that trial opens can settle it
 */
public record FactSpec(
    String name, String about, String how, boolean hasDefault, boolean probe, List<Object> values) {
  static FactSpec of(Table table) {
    return new FactSpec(
        table.text("name"),
        table.prose("about"),
        table.has("how") ? table.prose("how") : "no file shows it",
        table.has("default"),
        table.flag("probe"),
        List.copyOf(table.items(table.has("default") ? "default" : "values")));
  }

  public ValueType type() {
    Object sample = values.get(0);
    return sample instanceof Boolean
        ? ValueType.BOOLEAN
        : sample instanceof Long ? ValueType.NUMBER : ValueType.TEXT;
  }

  static void checkForm(Table table) {
    table.allowOnly(Table.keys("name about how values default probe"));
    FactSpec fact = of(table);
    if (fact.name.isBlank()
        || fact.about.isBlank()
        || fact.values.size() < (fact.hasDefault ? 1 : 2)
        || fact.values.stream().anyMatch(value -> value instanceof Map || value instanceof List)) {
      throw table.error(
          "a fact has a name, an about, and a default or at least two values, the likeliest first");
    }
  }
}
