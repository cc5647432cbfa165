package org.pmucaps.input.requests;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalLong;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** gson's reader over one object, with our kinds of number and errors that name line and key. */
final class JsonCursor extends JsonReader {
  /** Digits, or places that an exponent moves them, beyond which no 64-bit number is spelled. */
  private static final int LONGEST_NUMBER = 40;

  JsonCursor(Reader text) {
    super(text);
    setStrictness(Strictness.STRICT);
    setNestingLimit(Limits.NESTING);
  }

  /** Returns a key as it is documented, whatever its letter case and its word separators. */
  static String canonical(String key) {
    String words = key.strip().replaceAll("(?<=[a-z0-9])(?=[A-Z])|[- ]", "_");
    return words.toLowerCase(Locale.ROOT);
  }

  /** Fails unless the next token is of this kind. */
  void expect(JsonToken kind, String expected) throws IOException {
    if (peek() != kind) {
      throw mismatch(expected);
    }
  }

  /** Passes over a null, which stands for a key left out, and returns whether there was one. */
  boolean skipNull() throws IOException {
    boolean isNull = peek() == JsonToken.NULL;
    if (isNull) {
      nextNull();
    }
    return isNull;
  }

  /** Reads a string, or a number as it is written. */
  String text(String expected) throws IOException {
    if (peek() != JsonToken.NUMBER) {
      expect(JsonToken.STRING, expected);
    }
    return nextString();
  }

  /** Reads up to 64 bits: a number, a boolean, or a string in decimal or hex. */
  long unsigned() throws IOException {
    if (peek() == JsonToken.BOOLEAN) {
      return nextBoolean() ? 1 : 0;
    }
    String text = text("a number");
    OptionalLong number = magnitude(text);
    if (number.isEmpty()) {
      throw new InputException(
          "expected a whole number of at most 64 bits, not negative, in decimal or 0x hex, not "
              + SafeText.quoted(text));
    }
    return number.getAsLong();
  }

  /** Reads a number that may be negative. */
  long signed(long least, long most) throws IOException {
    String text = text("a number");
    String sign = text.startsWith("-") ? "-" : "";
    OptionalLong size = magnitude(text.substring(sign.length()));
    return Numbers.parse(
        size.isPresent() ? sign + Long.toUnsignedString(size.getAsLong()) : text, least, most);
  }

  InputException mismatch(String expected) throws IOException {
    String found =
        switch (peek()) {
          case BEGIN_ARRAY -> "an array";
          case BEGIN_OBJECT -> "an object";
          case STRING, NUMBER -> SafeText.quoted(nextString());
          case BOOLEAN -> Boolean.toString(nextBoolean());
          default -> "null";
        };
    return new InputException("expected " + expected + ", not " + found);
  }

  /** Returns a message about the value that was last read, with its key. */
  String about(String problem) {
    String path = getPreviousPath().replaceFirst("^\\$\\.?", "").replaceFirst("\\.$", "");
    return (path.isEmpty() ? "" : SafeText.terminal(path) + ": ") + problem;
  }

  /**
   * Says what was expected at the end of the text that gson read. Its own words advise a
   * programmer.
   */
  static String malformed(String read, int column) {
    // Shrink each string to ' and each bare word to w; the last few marks then show the fault.
    String marks =
        read.replaceAll("(?s)\"(?:[^\"\\\\]|\\\\.)*+\"", "'")
            .replaceAll("[\\w.+-]+", "w")
            .replaceAll("\\s", "");
    Deque<Character> open = new ArrayDeque<>();
    for (char mark : marks.substring(0, marks.length() - 1).toCharArray()) {
      if (mark == '{' || mark == '[') {
        open.push(mark);
      } else if (mark == '}' || mark == ']') {
        open.poll();
      }
    }
    if (open.size() >= Limits.NESTING) {
      return "the JSON is nested deeper than the limit of " + Limits.NESTING + " levels";
    }
    String before = marks.substring(0, marks.length() - 1);
    boolean inObject = Objects.equals(open.peek(), '{');
    String expected = "a comma or a closing bracket";
    if (before.contains("\"")) {
      expected =
          before.substring(before.indexOf('"')).contains("\\")
              ? "a valid escape in the string"
              : "a closing quote";
    } else if (inObject && before.matches(".*[{,]")) {
      expected = "a key in double quotes";
    } else if (inObject && before.matches(".*[{,]'")) {
      expected = "a colon";
    } else if (before.matches(".*[:,\\[]") || marks.matches(".*[:,\\[]w[^'\"{\\[]")) {
      expected = "a value: a string in double quotes, a number, true or false";
    }
    return "malformed JSON near column " + column + ": expected " + expected;
  }

  private static OptionalLong magnitude(String text) {
    OptionalLong plain = Numbers.tryParse(text);
    return plain.isPresent() || text.length() > LONGEST_NUMBER ? plain : unusual(text.strip());
  }

  /** Spreadsheets and some serialisers write 1000 as 1000.0 or 1e3, and true as "TRUE". */
  private static OptionalLong unusual(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return OptionalLong.of(text.equalsIgnoreCase("true") ? 1 : 0);
    }
    if (!Numbers.isDecimal(text)) {
      return Numbers.tryParse(text);
    }
    try {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) > LONGEST_NUMBER
          ? OptionalLong.empty()
          : Numbers.tryParse(number.toBigIntegerExact().toString());
    } catch (ArithmeticException notWhole) {
      return OptionalLong.empty();
    }
  }
}
