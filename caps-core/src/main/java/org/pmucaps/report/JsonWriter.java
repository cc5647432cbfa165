package org.pmucaps.report;

import java.util.Collection;
import java.util.Locale;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds one line of JSON. Unlike gson's writer it escapes every character that a terminal might
 * obey, and takes no lock.
 *
 * <pre>{@code
 * new JsonWriter().beginObject().put("input", text).array("events", attrs, RequestWriter::writeAttr).endObject()
 * }</pre>
 */
public final class JsonWriter {
  private final StringBuilder text = new StringBuilder(512);
  private boolean needsComma;

  public JsonWriter beginObject() {
    return open('{');
  }

  public JsonWriter endObject() {
    return close('}');
  }

  public JsonWriter beginArray() {
    return open('[');
  }

  public JsonWriter endArray() {
    return close(']');
  }

  public JsonWriter key(String name) {
    value(name);
    text.append(':');
    needsComma = false;
    return this;
  }

  public JsonWriter value(long number) {
    next().append(number);
    return this;
  }

  public JsonWriter value(boolean truth) {
    next().append(truth);
    return this;
  }

  public JsonWriter value(double number) {
    next().append(Double.isFinite(number) ? Double.toString(number) : "null");
    return this;
  }

  public JsonWriter value(@Nullable String string) {
    if (string == null) {
      next().append("null");
      return this;
    }
    int plain = 0;
    while (plain < string.length() && isPlain(string.charAt(plain))) {
      plain++;
    }
    next().append('"');
    if (plain == string.length()) {
      text.append(string);
    } else {
      string.codePoints().forEach(this::escape);
    }
    text.append('"');
    return this;
  }

  /** Writes 64 bits as a string in hex, which no reader rounds. */
  public JsonWriter hex(long bits) {
    next().append("\"0x").append(Long.toHexString(bits)).append('"');
    return this;
  }

  public JsonWriter put(String key, long number) {
    return key(key).value(number);
  }

  public JsonWriter put(String key, boolean truth) {
    return key(key).value(truth);
  }

  public JsonWriter put(String key, double number) {
    return key(key).value(number);
  }

  /** Writes a key and its string, or nothing if there is no string. */
  public JsonWriter put(String key, @Nullable String string) {
    return string == null ? this : key(key).value(string);
  }

  /** Writes a constant in lower case with hyphens, such as {@code other-user}. */
  public JsonWriter word(String key, Enum<?> constant) {
    return put(key, constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  public JsonWriter strings(String key, Collection<String> strings) {
    return array(key, strings, JsonWriter::value);
  }

  public JsonWriter numbers(String key, Collection<? extends Number> numbers) {
    return array(key, numbers, (json, number) -> json.value(number.longValue()));
  }

  /** Writes a key and an array, in which {@code writer} writes one value for each item. */
  public <T> JsonWriter array(String key, Iterable<T> items, BiConsumer<JsonWriter, T> writer) {
    key(key).beginArray();
    for (T item : items) {
      writer.accept(this, item);
    }
    return endArray();
  }

  /** Ends the line, and returns it. */
  CharSequence endLine() {
    return text.append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private StringBuilder next() {
    if (needsComma) {
      text.append(',');
    }
    needsComma = true;
    return text;
  }

  private JsonWriter open(char bracket) {
    next().append(bracket);
    needsComma = false;
    return this;
  }

  private JsonWriter close(char bracket) {
    text.append(bracket);
    needsComma = true;
    return this;
  }

  private static boolean isPlain(int c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\';
  }

  private void escape(int c) {
    if (isPlain(c) || (c > '~' && Character.isLetterOrDigit(c))) {
      text.appendCodePoint(c);
    } else if (c == '"' || c == '\\') {
      text.append('\\').append((char) c);
    } else if (c == '\n') {
      text.append("\\n");
    } else {
      for (char unit : Character.toChars(c)) {
        text.append("\\u").append(Integer.toHexString(0x10000 | unit), 1, 5);
      }
    }
  }
}
