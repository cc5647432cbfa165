package org.pmucaps.rules;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An upstream kernel version. One without a patch level sorts just before its {@code .0}. */
public record KernelRelease(int major, int minor, OptionalInt patch)
    implements Comparable<KernelRelease> {
  static final KernelRelease FIRST = new KernelRelease(0, 0, OptionalInt.of(0));
  static final KernelRelease LAST = new KernelRelease(Integer.MAX_VALUE, 0, OptionalInt.empty());

  private static final Pattern FORM =
      Pattern.compile("(\\d{1,6})\\.(\\d{1,6})(?!\\d)(?:\\.(\\d{1,6})(?!\\d))?");

  /** Reads the version that a text such as {@code 6.1.176-rt4} starts with. */
  public static Optional<KernelRelease> parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.lookingAt()) {
      return Optional.empty();
    }
    OptionalInt patch =
        parts.group(3) == null
            ? OptionalInt.empty()
            : OptionalInt.of(Integer.parseInt(parts.group(3)));
    return Optional.of(
        new KernelRelease(
            Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)), patch));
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
