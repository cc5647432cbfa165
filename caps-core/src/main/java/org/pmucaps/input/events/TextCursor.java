package org.pmucaps.input.events;

import java.util.OptionalLong;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** A position in an event string, and the words and numbers that it is made of. */
final class TextCursor {
  /** What {@link #peek} returns after the last character. */
  static final int END = -1;

  private static final int HEX_DIGITS = 16;

  /** So many digits cannot overflow 64 bits. */
  private static final int SAFE_DECIMAL_DIGITS = 19;

  /** What each ASCII character can be part of. A look-up beats a chain of tests here. */
  private static final byte[] KINDS = new byte[128];

  private static final int STARTS_NAME = 1;
  private static final int IN_NAME = 2;
  private static final int IN_TERM = 4;

  static {
    for (int c = 0; c < KINDS.length; c++) {
      if (Character.isLetterOrDigit(c) || "_*?[]".indexOf(c) >= 0) {
        KINDS[c] = STARTS_NAME | IN_NAME | IN_TERM;
      } else if ("-.!".indexOf(c) >= 0) {
        KINDS[c] = IN_NAME | IN_TERM;
      }
    }
    KINDS[':'] = IN_TERM;
  }

  final String text;
  private int at;

  TextCursor(String text) {
    this.text = text;
  }

  int at() {
    return at;
  }

  void moveTo(int index) {
    at = index;
  }

  /** Moves past white space, and returns the character that follows. */
  int peek() {
    int c = charAt(at);
    while (c <= ' ' && c != END) {
      c = charAt(++at);
    }
    return c;
  }

  int charAt(int index) {
    return index < text.length() ? text.charAt(index) : END;
  }

  /** Moves past a character if it comes next, and otherwise stays put. */
  boolean take(char wanted) {
    int before = at;
    boolean found = peek() == wanted;
    at = found ? at + 1 : before;
    return found;
  }

  /** Reads a name or a number, which may be empty. Only terms have colons in their names. */
  String word(boolean colons) {
    if (!startsName(peek())) {
      return "";
    }
    int kind = colons ? IN_TERM : IN_NAME;
    int start = at;
    int end = start + 1;
    while (end < text.length() && is(text.charAt(end), kind)) {
      end++;
    }
    at = end;
    return text.substring(start, end);
  }

  /** Reads a name in single quotes, which may also hold colons, commas and equals signs. */
  String quoted() {
    int open = at++;
    while (continuesName(charAt(at)) || ":,=".indexOf(charAt(at)) >= 0) {
      at++;
    }
    if (charAt(at) != '\'' || !startsName(charAt(open + 1))) {
      throw error(open, at, "expected a name with no spaces, and then the closing quote");
    }
    return text.substring(open + 1, at++);
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  static boolean isHex(int c) {
    return isDigit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
  }

  static boolean isNumber(String word) {
    boolean hex = word.startsWith("0x");
    for (int i = hex ? 2 : 0; i < word.length(); i++) {
      if (!(hex ? isHex(word.charAt(i)) : isDigit(word.charAt(i)))) {
        return false;
      }
    }
    return word.length() > (hex ? 2 : 0);
  }

  /** Returns whether a word is one to 16 hex digits from an index on. */
  static boolean isHexFrom(String word, int from) {
    for (int i = from; i < word.length(); i++) {
      if (!isHex(word.charAt(i))) {
        return false;
      }
    }
    return word.length() > from && word.length() - from <= HEX_DIGITS;
  }

  /** Returns the value of the number that was just read. */
  long valueOf(String number) {
    boolean hex = number.startsWith("0x");
    if (number.length() <= (hex ? 2 + HEX_DIGITS : SAFE_DECIMAL_DIGITS)) {
      long value = 0;
      for (int i = hex ? 2 : 0; i < number.length(); i++) {
        int c = number.charAt(i);
        value = value * (hex ? 16 : 10) + (c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10);
      }
      return value;
    }
    OptionalLong value = Numbers.tryParse(number);
    if (value.isEmpty()) {
      throw error(at - number.length(), at, SafeText.quoted(number) + " does not fit in 64 bits");
    }
    return value.getAsLong();
  }

  /** Returns the error for whatever comes next. */
  SyntaxException expected(String what) {
    if (peek() == END) {
      return error(at, at, "expected " + what + ", but the text ends");
    }
    int end = text.offsetByCodePoints(at, 1);
    return error(at, end, "expected " + what + ", not " + SafeText.quoted(text.substring(at, end)));
  }

  SyntaxException error(int start, int end, String reason) {
    return TextCursor.fault(text, start, end, reason);
  }

  static boolean startsName(int c) {
    return is(c, STARTS_NAME);
  }

  static boolean continuesName(int c) {
    return is(c, IN_NAME);
  }

  private static boolean is(int c, int kind) {
    return c >= 0 && c < KINDS.length && (KINDS[c] & kind) != 0;
  }

  static SyntaxException fault(String text, int start, int end, String reason) {
    return new SyntaxException(
        SafeText.quoted(text) + ", column " + (start + 1) + ": " + reason,
        text,
        start,
        end,
        reason);
  }
}
