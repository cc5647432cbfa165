package org.pmucaps.input.requests;

import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** gson's reader over one object, with our kinds of number and errors that name line and key. */
final class JsonCursor extends JsonReader {
  /** Digits, or places that an exponent moves them, beyond which no 64-bit number is spelled. */
  private static final int LONGEST_NUMBER = 40;

  private final ObjectSplitter.Piece piece;

  JsonCursor(ObjectSplitter.Piece piece) {
    super(new StringReader(piece.text()));
    this.piece = piece;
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
    boolean negative = text.startsWith("-");
    long size = magnitude(negative ? text.substring(1) : text).orElse(-1);
    long value = negative ? -size : size;
    if (size < 0 || value < least || value > most) {
      throw new InputException(
          "expected a whole number from "
              + least
              + " to "
              + most
              + ", not "
              + SafeText.quoted(text));
    }
    return value;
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

  /** Returns the number of the line that the reader has reached. */
  int line() {
    return piece.line() + place(1) - 1;
  }

  /** Puts a failure of gson's in our words: its own advise a programmer on its settings. */
  String explain(IOException failure) {
    String message = String.valueOf(failure.getMessage());
    if (message.startsWith("Nesting limit")) {
      return "the JSON is nested deeper than the limit of " + Limits.NESTING + " levels";
    } else if (failure instanceof EOFException) {
      return "the JSON ends before its brackets are closed";
    }
    String expected = "a value: a string in double quotes, a number, true or false";
    if (message.startsWith("Unterminated string")) {
      expected = "a closing quote";
    } else if (message.startsWith("Unterminated")) {
      expected = "a comma or a closing bracket";
    } else if (message.startsWith("Expected name") || getPath().endsWith(".")) {
      expected = "a key in double quotes";
    } else if (message.startsWith("Expected ':'")) {
      expected = "a colon";
    } else if (message.contains("scape")) {
      expected = "a valid escape in the string";
    }
    int column = Math.max(1, place(2) - 1) + (place(1) == 1 ? piece.column() : 0);
    return "malformed JSON near column " + column + ": expected " + expected;
  }

  /** gson gives its line and column only as text. */
  private int place(int group) {
    Matcher place = Pattern.compile("line (\\d+) column (\\d+)").matcher(toString());
    return place.find() ? Integer.parseInt(place.group(group)) : 1;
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
    try {
      BigDecimal number = new BigDecimal(text);
      return Math.abs((long) number.scale()) > LONGEST_NUMBER
          ? OptionalLong.empty()
          : Numbers.tryParse(number.toBigIntegerExact().toString());
    } catch (NumberFormatException | ArithmeticException e) {
      return Numbers.tryParse(text);
    }
  }
}
