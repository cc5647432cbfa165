package org.pmucaps.teavm.regex;

import java.util.function.IntPredicate;

/** A set of code points: a bit for each of ASCII's, and a test for the rest. */
record CharSet(long low, long high, IntPredicate beyond) {
  private static final long LETTERS = (1L << 27) - 2;
  static final CharSet NONE = new CharSet(0, 0, c -> false);

  static CharSet range(int first, int last) {
    return new CharSet(
        bits(first, last), bits(first - 64, last - 64), c -> c >= first && c <= last);
  }

  /** Takes each range's first and last character, as in "azAZ". */
  static CharSet ranges(String ends) {
    CharSet all = NONE;
    for (int at = 0; at < ends.length(); at += 2) {
      all = all.or(range(ends.charAt(at), ends.charAt(at + 1)));
    }
    return all;
  }

  boolean has(int c) {
    return c < 128 ? ((c < 64 ? low : high) >>> c & 1) != 0 : beyond.test(c);
  }

  CharSet or(CharSet other) {
    return new CharSet(
        low | other.low, high | other.high, c -> beyond.test(c) || other.beyond.test(c));
  }

  CharSet not() {
    return new CharSet(~low, ~high, c -> !beyond.test(c));
  }

  /** Adds the other case of ASCII's letters. */
  CharSet inEitherCase() {
    long letters = (high | high >>> 32) & LETTERS;
    return new CharSet(low, high | letters | letters << 32, beyond);
  }

  private static long bits(int first, int last) {
    return last < 0 || first > 63
        ? 0
        : (-1L << Math.max(first, 0)) & (-1L >>> (63 - Math.min(last, 63)));
  }
}
