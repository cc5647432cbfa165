package org.pmucaps.input.perfcmd;

import java.util.Optional;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Verdict;

/** perf finds a tracepoint's id in tracefs, which the kernel mounts for root alone. */
final class Tracefs {
  private static final Caller READS_ANY_FILE = Caller.of("dac_read_search");
  private static final Caller OVERRIDES_ANY_MODE = Caller.of("dac_override");

  private Tracefs() {}

  /**
   * Stops perf if its caller may not read tracefs.
   *
   * @return what is missing, if only a caller with more rights has looked
   */
  static Optional<Verdict.Missing> require(String tracepoint, PerfHost host) {
    if (isRoot(host.caller())) {
      return Optional.empty();
    } else if (Tracepoints.isUnreadable(host.machine())) {
      throw new Stop(
          "perf.tracefs-denied",
          "perf cannot look up "
              + tracepoint
              + ": this caller may not read "
              + MachinePaths.TRACING);
    }
    return isRoot(host.machine().caller())
        ? Optional.of(
            new Verdict.Missing(
                "whether this caller may read " + MachinePaths.TRACING,
                "run pmucaps, or make the capture, as that user"))
        : Optional.empty();
  }

  private static boolean isRoot(Caller caller) {
    return caller.includes(READS_ANY_FILE) || caller.includes(OVERRIDES_ANY_MODE);
  }
}
