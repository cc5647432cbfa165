package org.pmucaps.rules;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.text.LazyList;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * A table of a rule file. A value is a String, a Long, a Boolean, a List or a Map, and each getter
 * refuses one of another type with the place where it stands.
 *
 * @param where the file and the table in it, for messages
 */
public record Table(String where, Map<String, Object> values) {
  public boolean has(String key) {
    return values.containsKey(key);
  }

  public String text(String key) {
    return typed(key, required(key), String.class, "a string");
  }

  public String text(String key, String otherwise) {
    Object value = values.get(key);
    return value == null ? otherwise : typed(key, value, String.class, "a string");
  }

  /** Returns a number, which may be written as a string: TOML 0.4 has no hex. */
  public long number(String key) {
    return asNumber(key, required(key));
  }

  public long number(String key, long otherwise) {
    return has(key) ? number(key) : otherwise;
  }

  public boolean flag(String key) {
    return has(key) && typed(key, required(key), Boolean.class, "true or false");
  }

  /** Returns the source of an expression, which may be written as a plain number or boolean. */
  public String expression(String key, String otherwise) {
    Object value = values.get(key);
    return value instanceof Boolean || value instanceof Long
        ? value.toString()
        : text(key, otherwise);
  }

  public List<String> texts(String key) {
    return items(key).stream()
        .map(item -> typed(key, item, String.class, "a list of strings"))
        .toList();
  }

  public List<Long> numbers(String key) {
    return items(key).stream().map(item -> asNumber(key, item)).toList();
  }

  /** Returns a table in this one; an empty one if the key is left out. */
  public Table table(String key) {
    return asTable(key, values.getOrDefault(key, Map.of()));
  }

  public List<Table> tables(String key) {
    return items(key).stream().map(item -> asTable(key, item)).toList();
  }

  /**
   * Returns the items of a list. One value stands for a list of one, and none for an empty list.
   */
  public List<?> items(String key) {
    Object value = values.get(key);
    return value == null ? List.of() : value instanceof List<?> list ? list : List.of(value);
  }

  /** Returns the constant that a string names, in any letter case and with - for _. */
  public <E extends Enum<E>> E choice(String key, E otherwise) {
    return has(key) ? constant(key, text(key), otherwise.getDeclaringClass()) : otherwise;
  }

  /** Returns a text that the file wraps as one line; empty if it is left out. */
  String prose(String key) {
    return text(key, "").strip().replace('\n', ' ');
  }

  Caller caller(String key, String otherwise) {
    String names = text(key, otherwise);
    try {
      return Caller.of(names);
    } catch (InputException e) {
      throw error(key + ": " + e.getMessage());
    }
  }

  /**
   * Returns the tables of a list as records, made on first use: most runs read no fix and no
   * example.
   */
  <T> List<T> lazily(String key, Function<Table, T> parser) {
    return LazyList.of(() -> tables(key).stream().map(parser).toList());
  }

  /** Returns this table with another's value for a key, if it has none of its own. */
  Table inheriting(String key, Table other) {
    Map<String, Object> merged = new HashMap<>(values);
    merged.computeIfAbsent(key, other.values::get);
    return new Table(where, merged);
  }

  static List<String> keys(String spaced) {
    return List.of(spaced.split(" "));
  }

  <E extends Enum<E>> E constant(String key, String name, Class<E> type) {
    try {
      return Enum.valueOf(type, name.toUpperCase(Locale.ROOT).replace('-', '_'));
    } catch (IllegalArgumentException e) {
      String names = Arrays.toString(type.getEnumConstants());
      throw error(
          key
              + " is one of "
              + (type == Errno.class ? names : names.toLowerCase(Locale.ROOT))
              + ", not "
              + SafeText.quoted(name));
    }
  }

  /** Refuses a key that means nothing here, which is most often a misspelt one. */
  public void allowOnly(List<String> keys) {
    for (String key : values.keySet()) {
      if (!keys.contains(key)) {
        throw error("unknown key " + SafeText.quoted(key) + NearNames.hint(key, keys));
      }
    }
  }

  public InputException error(String problem) {
    return new InputException(where + ": " + problem);
  }

  private Object required(String key) {
    Object value = values.get(key);
    if (value == null) {
      throw error(key + " is missing");
    }
    return value;
  }

  private long asNumber(String key, Object value) {
    if (value instanceof String digits) {
      OptionalLong number = Numbers.tryParse(digits);
      if (number.isEmpty()) {
        throw error(key + " must be a number, not " + SafeText.quoted(digits));
      }
      return number.getAsLong();
    }
    return typed(key, value, Long.class, "a number");
  }

  @SuppressWarnings("unchecked") // both readers of rule files make maps with string keys
  private Table asTable(String key, Object value) {
    Map<String, Object> inner = typed(key, value, Map.class, "a table");
    Object name = inner.get(inner.containsKey("id") ? "id" : "name");
    return new Table(where + ", " + key + (name instanceof String text ? " " + text : ""), inner);
  }

  private <T> T typed(String key, Object value, Class<T> type, String expected) {
    if (!type.isInstance(value)) {
      throw error(key + " must be " + expected + ", not " + SafeText.quoted(value.toString()));
    }
    return type.cast(value);
  }
}
