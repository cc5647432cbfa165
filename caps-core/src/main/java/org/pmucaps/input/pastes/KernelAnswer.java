package org.pmucaps.input.pastes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/**
 * What a kernel answered for a group, as a paste shows it.
 *
 * @param errno why it refused, or null if it did not or the paste does not say
 * @param event the index of the event that it refused
 */
public record KernelAnswer(boolean opened, @Nullable Errno errno, int event) {
  static final KernelAnswer OPENED = new KernelAnswer(true, null, 0);

  /** How a prediction compares with a kernel's answer. */
  public enum Agreement {
    AGREES,
    DIFFERS,
    /** The prediction is unknown. */
    UNDECIDED
  }

  /** Compares with a verdict, in which a check that could refuse may be undecided. */
  public Agreement compare(Verdict verdict, boolean undecided) {
    return switch (verdict.outcome()) {
      case UNKNOWN -> Agreement.UNDECIDED;
      case ACCEPTED -> opened ? Agreement.AGREES : Agreement.DIFFERS;
      case REFUSED ->
          !opened && isRefusedAlike(verdict, undecided) ? Agreement.AGREES : Agreement.DIFFERS;
    };
  }

  /** Returns the finding that says how a prediction compares with this answer. */
  public Finding remarkOn(Verdict verdict, boolean undecided) {
    Agreement agreement = compare(verdict, undecided);
    boolean differs = agreement == Agreement.DIFFERS;
    String shown = opened ? "opened it" : errno == null ? "refused it" : "answered " + errno;
    String outcome =
        agreement == Agreement.UNDECIDED
            ? ""
            : ": the prediction " + (differs ? "differs" : "agrees");
    return new Finding(
        differs ? "input.kernel-differs" : "input.kernel-answer",
        differs ? Finding.Severity.WARNING : Finding.Severity.NOTE,
        null,
        event,
        "in the input, the kernel "
            + shown
            + outcome
            + (errno == Errno.EMFILE
                ? "; each event takes a descriptor on each CPU, and 'ulimit -n' shows the limit on open files"
                : ""),
        List.of(),
        List.of());
  }

  private boolean isRefusedAlike(Verdict verdict, boolean undecided) {
    if (errno != null && verdict.possibleErrnos().contains(errno)) {
      return true;
    }
    // An undecided check can move the refusal to another member of the group.
    return (verdict.event().orElse(event) == event || undecided)
        && (errno == null || verdict.errno().orElse(errno) == errno);
  }
}
