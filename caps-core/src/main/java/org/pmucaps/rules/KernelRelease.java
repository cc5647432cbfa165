package org.pmucaps.rules;

import java.util.Optional;
import java.util.OptionalInt;

/** An upstream kernel version. One without a patch level sorts just before its {@code .0}. */
public record KernelRelease(int major, int minor, OptionalInt patch)
    implements Comparable<KernelRelease> {
  static final KernelRelease FIRST = new KernelRelease(0, 0, OptionalInt.of(0));
  static final KernelRelease LAST = new KernelRelease(Integer.MAX_VALUE, 0, OptionalInt.empty());

  private static final int MOST_DIGITS = 6;

  /** Reads the version that a text such as {@code 6.1.176-rt4} starts with. */
  public static Optional<KernelRelease> parse(String text) {
    int[] parts = new int[3];
    int count = 0;
    for (int start = 0; count < parts.length; ) {
      int end = start;
      while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
        end++;
      }
      if (end == start || end - start > MOST_DIGITS) {
        break;
      }
      parts[count++] = Integer.parseInt(text, start, end, 10);
      if (!text.startsWith(".", end)) {
        break;
      }
      start = end + 1;
    }
    OptionalInt patch = count == 3 ? OptionalInt.of(parts[2]) : OptionalInt.empty();
    return count < 2 ? Optional.empty() : Optional.of(new KernelRelease(parts[0], parts[1], patch));
  }

  public boolean isBefore(int otherMajor, int otherMinor) {
    return major != otherMajor ? major < otherMajor : minor < otherMinor;
  }

  /** Returns the stable branch: the version without its patch level. */
  public KernelRelease branch() {
    return new KernelRelease(major, minor, OptionalInt.empty());
  }

  KernelRelease earliest() {
    return new KernelRelease(major, minor, OptionalInt.of(patch.orElse(0)));
  }

  KernelRelease latest() {
    return new KernelRelease(major, minor, OptionalInt.of(patch.orElse(Integer.MAX_VALUE)));
  }

  public boolean isSameBranch(KernelRelease other) {
    return major == other.major && minor == other.minor;
  }

  @Override
  public int compareTo(KernelRelease other) {
    if (isSameBranch(other)) {
      return Integer.compare(patch.orElse(-1), other.patch.orElse(-1));
    }
    return isBefore(other.major, other.minor) ? -1 : 1;
  }

  @Override
  public String toString() {
    return major + "." + minor + (patch.isPresent() ? "." + patch.getAsInt() : "");
  }
}
