package org.pmucaps.engine.syscall;

import java.util.List;
import org.pmucaps.model.Verdict;

/** Hears what the rules find in a {@link Run}. */
public interface RunListener {
  /** For a run that only decides: it tries no warning, and ends at the first refusal. */
  RunListener NONE = new RunListener() {};

  /** A rule holds for the event being opened. */
  default void fired(Run run, BoundRule rule) {}

  /** A warning would hold or not, if these were known. */
  default void undecided(List<Verdict.Missing> missing) {}

  /** Every event has opened, and the advice on the group comes next. */
  default void opened(RunResult result) {}

  /** Returns whether the group never runs, however the unknown facts are. */
  default boolean neverRuns() {
    return false;
  }

  /** Returns a mark for what is heard after this moment. */
  default int mark() {
    return 0;
  }

  /**
   * Forgets what a PMU said since a mark, as it has passed the event on, and returns the way to
   * bring that back.
   */
  default Runnable setAsideSince(int mark) {
    return () -> {};
  }
}
