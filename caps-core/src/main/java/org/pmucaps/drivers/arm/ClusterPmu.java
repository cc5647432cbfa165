package org.pmucaps.drivers.arm;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.model.Field;

/** The PMU of a DynamIQ Shared Unit (DSU): the L3 cache and bus of one cluster of cores. */
final class ClusterPmu extends SystemPmu {
  private static final long CYCLES = 0x11;

  private final CounterCount counters;
  private final BoundFact cyclesAnywhere;
  private final BoundFact cycleCounter;

  ClusterPmu(Binding binding) {
    super(binding);
    counters = new CounterCount(binding.fact("dsu.counters"));
    cyclesAnywhere = binding.fact("kernel.dsu_cycles_anywhere");
    cycleCounter = binding.fact("dsu.cycle_counter");
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    int[] placed = new int[events.size()];
    int next = 0;
    boolean cyclesSeen = false;
    for (int i = 0; i < placed.length; i++) {
      boolean cycles = events.get(i).get(Field.CONFIG) == CYCLES;
      boolean confined = cycles && !run.is(cyclesAnywhere);
      if (cycles && !cyclesSeen && (confined || run.is(cycleCounter))) {
        placed[i] = CpuPmu.CYCLE_COUNTER;
        cyclesSeen = true;
      } else if (!confined && counters.has(run, next)) {
        placed[i] = next++;
      } else {
        return null;
      }
    }
    return placed;
  }

  @Override
  public String counterName(int counter) {
    return counter == CpuPmu.CYCLE_COUNTER ? "cycle counter" : super.counterName(counter);
  }
}
