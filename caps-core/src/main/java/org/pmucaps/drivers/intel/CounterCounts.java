package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.rules.Table;

/** How many counters a PMU has, where the kernel's log does not say. */
final class CounterCounts {
  private static final String HOW =
      "capture --probe, or the kernel's log, which only root may read on most machines";

  private CounterCounts() {}

  static FactValue general(Binding binding) {
    Table core = CoreType.of(binding);
    List<Long> counts = core.numbers("counters");
    if (core.flag("threads_split_counters") && Features.isBareMetal(binding)) {
      FactValue smt = binding.fact(MachineFact.CPU_SMT.id()).fact();
      if (smt.is("on") || smt.is("off") || smt.is("forceoff")) {
        return FactValue.inferred(
            counts.get(0), "each thread has half of the core's: " + smt.evidence());
      } else if (smt.is("notsupported")) {
        return FactValue.inferred(
            2 * counts.get(0), "one thread has the whole core: " + smt.evidence());
      }
      return FactValue.unknown(HOW, counts.get(0), 2 * counts.get(0));
    }
    return of(binding, counts, "counters");
  }

  static FactValue fixed(Binding binding) {
    return of(binding, CoreType.of(binding).numbers("fixed_counters"), "fixed_counters");
  }

  private static FactValue of(Binding binding, List<Long> counts, String key) {
    List<Long> candidates = new ArrayList<>(counts);
    if (!Features.isBareMetal(binding)) {
      candidates.addAll(binding.book().table("intel.guest").numbers(key));
      long fewest = Collections.min(candidates);
      String assumed = fewest == 0 ? "" : "; a guest is taken to have at least " + fewest;
      return FactValue.unknown(HOW + assumed, candidates.toArray());
    }
    return counts.size() == 1
        ? FactValue.inferred(
            counts.get(0), "this core has so many: " + binding.fact("intel.core").fact().evidence())
        : FactValue.unknown(HOW, candidates.toArray());
  }
}
