package org.pmucaps.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a rule found in a request.
 *
 * @param rule the rule's id, which keeps its meaning from release to release
 * @param severity how much it matters
 * @param errno what the kernel answers for it, if it makes the open fail
 * @param event the index of the event that it is about
 * @param message what is wrong, in one line
 * @param blamed the bits of the attr that set the rule off
 * @param evidence the files and values of this machine that decide it, one a line
 */
public record Finding(
    String rule,
    Severity severity,
    @Nullable Errno errno,
    int event,
    String message,
    List<Field.Bits> blamed,
    List<String> evidence) {
  /** Copies the lists. */
  public Finding {
    blamed = List.copyOf(blamed);
    evidence = List.copyOf(evidence);
  }

  @Override
  public final String toString() {
    return severity.name().toLowerCase(Locale.ROOT)
        + "["
        + rule
        + "]"
        + (errno == null ? "" : " " + errno)
        + ": "
        + message;
  }

  /** How much a finding matters. */
  public enum Severity {
    /** The open fails, or what must follow it does. */
    ERROR,
    /** It opens, but misleads. */
    WARNING,
    /** Worth knowing. */
    NOTE
  }
}
