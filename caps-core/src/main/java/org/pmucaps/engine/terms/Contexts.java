package org.pmucaps.engine.terms;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;

/** Where a group lives: on the PMU of its first member that is not a software one. */
final class Contexts {
  private Contexts() {}

  /** Returns that member of the group so far, without the event being opened. */
  static Optional<OpenEvent> anchor(Run run) {
    return Optional.ofNullable(anchor(run, run.group(), run.leader()));
  }

  /**
   * Returns whether an earlier request's event is in the context that the event being opened goes
   * to, on a kernel with one for software, one for all core PMUs and one for each system PMU.
   */
  static boolean isShared(Run run, OpenEvent earlier) {
    OpenEvent theirs = anchor(run, run.earlier(), earlier.leader());
    OpenEvent ours = anchor(run).orElse(null);
    BoundPmu own = run.subject().lastTried();
    if (ours == null && own != null && !own.isSoftware(run)) {
      ours = run.subject();
    }
    if (ours == null || theirs == null) {
      return ours == null && theirs == null;
    }
    return ours.isOn(theirs.pmu()) || (isHardware(run, ours) && isHardware(run, theirs));
  }

  private static @Nullable OpenEvent anchor(Run run, List<OpenEvent> events, OpenEvent leader) {
    for (int i = 0; i < events.size(); i++) {
      OpenEvent event = events.get(i);
      if (event.leader().equals(leader) && !event.pmu().isSoftware(run)) {
        return event;
      }
    }
    return null;
  }

  private static boolean isHardware(Run run, OpenEvent event) {
    return run.text(event.pmu().context()).equals("hardware");
  }
}
