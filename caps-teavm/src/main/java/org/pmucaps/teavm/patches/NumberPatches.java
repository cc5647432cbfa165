package org.pmucaps.teavm.patches;

import java.util.Random;

/** Numbers. */
public final class NumberPatches {
  private NumberPatches() {}

  /** Every division of ints calls this. */
  public static int divisor(int number) {
    if (number == 0) {
      throw new ArithmeticException("/ by zero");
    }
    return number;
  }

  /** Every division of longs calls this. */
  public static long divisor(long number) {
    if (number == 0) {
      throw new ArithmeticException("/ by zero");
    }
    return number;
  }

  @Patch(value = "java.lang.Long", isStatic = true, adds = true)
  public static long parseUnsignedLong(String text, int radix) {
    return parseUnsignedLong(text, 0, text.length(), radix);
  }

  @Patch(value = "java.lang.Long", isStatic = true, adds = true)
  public static long parseUnsignedLong(CharSequence text, int start, int end, int radix) {
    int at = end - start > 1 && text.charAt(start) == '+' ? start + 1 : start;
    long number = 0;
    do {
      int digit = at < end ? Character.digit(text.charAt(at), radix) : -1;
      if (digit < 0 || Long.compareUnsigned(number, Long.divideUnsigned(-1L - digit, radix)) > 0) {
        throw new NumberFormatException(text.subSequence(start, end).toString());
      }
      number = number * radix + digit;
    } while (++at < end);
    return number;
  }

  /** The algorithm that Random's Javadoc fixes, so that a seed draws what it does on a JVM. */
  @Patch(value = "java.util.Random", adds = true)
  public static int nextInt(Random random, int bound) {
    int bits = random.nextInt() >>> 1;
    if (Integer.bitCount(bound) == 1) {
      return (int) ((bound * (long) bits) >> 31);
    }
    return bits - bits % bound + (bound - 1) < 0 ? nextInt(random, bound) : bits % bound;
  }
}
