package org.pmucaps.text;

import java.util.OptionalLong;
import org.pmucaps.model.InputException;

/** Unsigned 64-bit numbers, in decimal or {@code 0x} hex. */
public final class Numbers {
  private Numbers() {}

  /** Returns the number, or nothing if the text is not one or needs more than 64 bits. */
  public static OptionalLong tryParse(String text) {
    boolean hex = text.startsWith("0x") || text.startsWith("0X");
    return hex ? tryParse(text.substring(2), 16) : tryParse(text, 10);
  }

  /** Like {@link #tryParse(String)}, for a number that may have a sign. */
  public static OptionalLong tryParseSigned(String text) {
    boolean negative = text.startsWith("-");
    OptionalLong size = tryParse(negative || text.startsWith("+") ? text.substring(1) : text);
    if (!negative || size.isEmpty()) {
      return size;
    }
    return size.getAsLong() < 0 ? OptionalLong.empty() : OptionalLong.of(-size.getAsLong());
  }

  /** Returns a number that lies in a range, or refuses the text. */
  public static long parse(String text, long least, long most) {
    OptionalLong number = tryParseSigned(text.strip());
    long value = number.orElse(0);
    // A number past 63 bits reads as negative too.
    if (number.isEmpty() || value < least || value > most || (value < 0 && !text.contains("-"))) {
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

  /** Returns the number that bare digits spell, or nothing if they do not fit 64 bits. */
  public static OptionalLong tryParse(
      String digits,
      int radix) { // Java would also take a plus sign, and the digits of other scripts.
    for (int i = 0; i < digits.length(); i++) {
      if (digits.charAt(i) > 'z' || Character.digit(digits.charAt(i), radix) < 0) {
        return OptionalLong.empty();
      }
    }
    try {
      return digits.isEmpty()
          ? OptionalLong.empty()
          : OptionalLong.of(Long.parseUnsignedLong(digits, radix));
    } catch (NumberFormatException tooLarge) {
      return OptionalLong.empty();
    }
  }

  /** Returns the number, or refuses it in a message that calls it {@code what}. */
  public static long parse(String text, String what) {
    OptionalLong number = tryParse(text.strip());
    if (number.isEmpty()) {
      throw new InputException(
          what
              + " is a number of at most 64 bits, in decimal or 0x hex, not "
              + SafeText.quoted(text));
    }
    return number.getAsLong();
  }

  /** Returns {@code 0x} and the number in lower-case hex. */
  public static String hex(long number) {
    return "0x".concat(Long.toHexString(number));
  }

  /** Returns whether a text is a decimal number, such as 2.5e-3. Java's parsers take more. */
  public static boolean isDecimal(String text) {
    return text.matches("[-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d{1,4}+)?+");
  }
}
