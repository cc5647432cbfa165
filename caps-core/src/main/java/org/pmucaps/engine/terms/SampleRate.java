package org.pmucaps.engine.terms;

import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.text.Numbers;

/** Whether the kernel has cut its limit on sampling, as it does when samples take too long. */
final class SampleRate {
  private static final long DEFAULT = 100_000;
  private static final String LOWERING = "lowering kernel.perf_event_max_sample_rate to ";

  private SampleRate() {}

  static FactValue loweredTo(Binding binding) {
    FactValue limit = binding.fact(MachineFact.SYSCTL_PERF_EVENT_MAX_SAMPLE_RATE.id()).fact();
    if (limit.is(DEFAULT)) {
      return FactValue.inferred(0, "the limit is at its default");
    }
    String last = "";
    for (String line : binding.machine().log()) {
      last = line.contains(LOWERING) ? line : last;
    }
    long logged =
        last.isEmpty()
            ? 0
            : Numbers.tryParse(last.substring(last.indexOf(LOWERING) + LOWERING.length()).strip())
                .orElse(0);
    // A limit that differs from the log's has been changed since.
    if (logged > 0 && (!limit.isKnown() || limit.is(logged))) {
      return FactValue.read(logged, MachinePaths.LOG + ": " + last.strip());
    }
    return limit.isKnown() && limit.number() < DEFAULT
        ? FactValue.inferred(limit.number(), limit.evidence() + ", and the default is " + DEFAULT)
        : FactValue.inferred(0, "nothing shows that the limit was lowered");
  }
}
