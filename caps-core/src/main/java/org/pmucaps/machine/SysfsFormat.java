package org.pmucaps.machine;

import org.pmucaps.model.Field;

/**
 * A file in a PMU's {@code format/} folder: the bits of one config word that a term stands for. As
 * in perf, a value fills the bits from the lowest up, whatever order the file lists them in.
 */
public record SysfsFormat(String name, Field field, long mask) {
  /** Returns the largest value that fits, read as unsigned. */
  public long max() {
    return mask == 0 ? 0 : -1L >>> (Long.SIZE - Long.bitCount(mask));
  }

  /** Spreads a value over the format's bits. */
  public long deposit(long value) {
    long lowest = Long.lowestOneBit(mask);
    if (((mask + lowest) & mask) == 0) { // one run of bits, as nearly all are
      return (value * lowest) & mask;
    }
    long word = 0;
    long rest = value;
    for (long bits = mask; bits != 0 && rest != 0; bits &= bits - 1, rest >>>= 1) {
      word |= Long.lowestOneBit(bits) * (rest & 1);
    }
    return word;
  }

  /** Gathers the format's bits of a config word into a value. */
  public long extract(long word) {
    long value = 0;
    int position = 0;
    for (long bits = mask; (bits & word) != 0; bits &= bits - 1, position++) {
      value |= (word & Long.lowestOneBit(bits)) == 0 ? 0 : 1L << position;
    }
    return value;
  }

  public Field.Bits bits() {
    return new Field.Bits(field, mask);
  }

  /** Returns the format as sysfs writes it: {@code config:0-7,32-35}. */
  public String layout() {
    StringBuilder text = new StringBuilder(field.cName());
    char separator = ':';
    for (long rest = mask; rest != 0; separator = ',') {
      int first = Long.numberOfTrailingZeros(rest);
      int length = Long.numberOfTrailingZeros(~(rest >>> first));
      text.append(separator).append(first).append(length > 1 ? "-" + (first + length - 1) : "");
      rest &= rest + Long.lowestOneBit(rest);
    }
    return text.toString();
  }
}
