package org.pmucaps.tools.verify;

import java.util.Optional;
import java.util.Set;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Verdict;

/**
 * What the running kernel answered to one request.
 *
 * @param number the errno's number, or 0 if every event opened
 * @param event the index of the event that was refused
 */
public record Reply(int number, int event) {
  public static final Reply OPENED = new Reply(0, 0);

  private static final int ENFILE = 23;
  private static final Set<Errno> SHORTAGES =
      Set.of(Errno.EMFILE, Errno.ENOMEM, Errno.EINTR, Errno.EAGAIN);

  public boolean opened() {
    return number == 0;
  }

  /** Returns the errno of a refusal, unless it is one that no rule knows. */
  public Optional<Errno> errno() {
    return Errno.numbered(number);
  }

  public String errnoName() {
    return errno().map(Errno::name).orElse("errno " + number);
  }

  /** Returns whether it speaks of the moment, and not of the request. */
  boolean isShortage() {
    return number == ENFILE || errno().filter(SHORTAGES::contains).isPresent();
  }

  /** Returns whether waiting may change it: some drivers free a closed event later. */
  boolean mayPass() {
    return isShortage() || errno().equals(Optional.of(Errno.EBUSY));
  }

  boolean confirms(Verdict verdict) {
    return (opened() || errno().isPresent())
        && new KernelAnswer(opened(), errno().orElse(null), event)
                .compare(
                    verdict,
                    verdict instanceof Prediction predicted && predicted.hasUndecidedCheck())
            == KernelAnswer.Agreement.AGREES;
  }

  @Override
  public String toString() {
    return opened() ? "opened it" : "answered " + errnoName() + " at event " + event;
  }
}
