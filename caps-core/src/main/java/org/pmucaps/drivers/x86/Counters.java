package org.pmucaps.drivers.x86;

import java.util.Optional;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.FactValue;

/** The counters that a core PMU has, as bits of a {@link Constraint}. */
final class Counters {
  /** Fixed counters end where the bit that stands for BTS is. */
  private static final long FIXED_BITS = (1L << 15) - 1;

  /** A core with six fixed counters lacks the fourth, which counts topdown's slots. */
  private static final long SIX_FIXED = 0x77;

  private final BoundFact general;
  private final BoundFact fixed;
  private final long loggedGeneral;
  private final long loggedFixed;

  Counters(Binding binding) {
    general = binding.fact("x86.counters");
    fixed = binding.fact("x86.fixed_counters");
    BootLog log = new BootLog(binding.machine(), binding.pmu());
    long all = value(log.mask("event mask", "global_ctrl mask"));
    loggedGeneral = all & Constraint.GENERAL;
    loggedFixed = all >>> Constraint.FIRST_FIXED & FIXED_BITS;
  }

  long general(Run run) {
    return mask(run.number(general), loggedGeneral) & Constraint.GENERAL;
  }

  long fixed(Run run) {
    long count = run.number(fixed);
    return (mask(count, loggedFixed == 0 ? SIX_FIXED : loggedFixed) & FIXED_BITS)
        << Constraint.FIRST_FIXED;
  }

  /** The counters are the lowest ones, unless a mask with as many bits has holes. */
  private static long mask(long count, long logged) {
    return Long.bitCount(logged) == count
        ? logged
        : (1L << Math.max(0, Math.min(count, Constraint.FIRST_FIXED))) - 1;
  }

  private static long value(Optional<FactValue> fact) {
    return fact.isPresent() ? fact.get().number() : 0;
  }
}
