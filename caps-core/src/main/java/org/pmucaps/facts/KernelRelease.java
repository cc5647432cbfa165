package org.pmucaps.facts;

import java.util.Optional;
import java.util.OptionalInt;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.text.SafeText;

/** An upstream kernel version. One without a patch level sorts just before its {@code .0}. */
public record KernelRelease(int major, int minor, OptionalInt patch)
    implements Comparable<KernelRelease> {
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

  /** Returns a machine's version, as assumed or read. */
  public static Optional<KernelRelease> of(MachineSnapshot machine) {
    FactValue fact = MachineFact.KERNEL_RELEASE.on(machine);
    if (!fact.isKnown()) {
      return Optional.empty();
    }
    String text = (String) fact.value();
    Optional<KernelRelease> release = parse(text);
    if (release.isEmpty()) {
      throw new InputException(
          "kernel.release is a version such as 6.1.176, not " + SafeText.quoted(text));
    }
    return release;
  }

  /** Returns whether a machine's kernel surely lacks what came with version major.minor. */
  static boolean predates(MachineSnapshot machine, int major, int minor) {
    Optional<KernelRelease> release = of(machine);
    return release.isPresent()
        && release.get().isBefore(major, minor)
        && MachineFact.KERNEL_BACKPORTS.on(machine).is(false);
  }

  public boolean isBefore(int otherMajor, int otherMinor) {
    return major != otherMajor ? major < otherMajor : minor < otherMinor;
  }

  /** Returns the stable branch: the version without its patch level. */
  public KernelRelease branch() {
    return new KernelRelease(major, minor, OptionalInt.empty());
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
