package org.pmucaps.rules;

import java.util.List;
import java.util.Map;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.ValueType;

/** A fact that no file shows. It is unknown, or has its default, until the user assumes it. */
public record FactSpec(Table table) {
  public String name() {
    return table.text("name");
  }

  public String about() {
    return RuleSpec.prose(table.text("about"));
  }

  public ValueType type() {
    Object sample = table.has("default") ? table.items("default").get(0) : candidates()[0];
    return sample instanceof Boolean
        ? ValueType.BOOLEAN
        : sample instanceof Long ? ValueType.NUMBER : ValueType.TEXT;
  }

  public FactValue fact() {
    return table.has("default")
        ? FactValue.inferred(table.items("default").get(0), "the default; no file shows it")
        : FactValue.unknown(RuleSpec.prose(table.text("how", "no file shows it")), candidates());
  }

  private Object[] candidates() {
    return table.items("values").toArray();
  }

  void checkForm() {
    table.allowOnly(List.of("name", "about", "how", "values", "default"));
    List<?> values = table.items(table.has("default") ? "default" : "values");
    boolean plain =
        values.stream().noneMatch(value -> value instanceof Map || value instanceof List);
    if (name().isBlank()
        || about().isBlank()
        || !plain
        || values.size() < (table.has("default") ? 1 : 2)) {
      throw table.error(
          "a fact has a name, an about, and a default or at least two values, the likeliest first");
    }
  }
}
