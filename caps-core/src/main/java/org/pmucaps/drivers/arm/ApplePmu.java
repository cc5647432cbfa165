package org.pmucaps.drivers.arm;

import java.util.Arrays;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.Table;

/** The PMU of Apple's M1 and M2 cores, where many events can use only some of the ten counters. */
final class ApplePmu extends CpuPmu {
  private final EventMap common;
  private final EventMap branches;
  private final BoundFact mapsBranches;
  private final BoundFact memoryEventsMoved;
  private final long[] allowed = new long[256];
  private final long[] allowedBefore;

  ApplePmu(Binding binding) {
    super(binding);
    Table events = binding.book().table("apple_events");
    common = new EventMap(events);
    branches = new EventMap(events.table("branches"));
    mapsBranches = binding.fact("kernel.apple_branch_events");
    memoryEventsMoved = binding.fact("kernel.apple_memory_events_moved");
    Arrays.fill(allowed, events.number("counters"));
    restrict(allowed, events, "restricted");
    allowedBefore = allowed.clone();
    restrict(allowedBefore, events, "restricted_before");
  }

  @Override
  int genericCode(Run run, long type, long config) {
    int branch = branches.code(type, config);
    return branch != EventMap.NONE && run.is(mapsBranches) ? branch : common.code(type, config);
  }

  @Override
  long take(Run run, OpenEvent event, long used) {
    int code = code(event) & 0xff;
    boolean current = allowed[code] == allowedBefore[code] || run.is(memoryEventsMoved);
    return Long.lowestOneBit((current ? allowed : allowedBefore)[code] & ~used);
  }

  @Override
  long watchdogCounter(Run run) {
    return 1;
  }

  private static void restrict(long[] counters, Table events, String key) {
    for (Table row : events.tables(key)) {
      for (long code : row.numbers("events")) {
        counters[(int) code & 0xff] = row.number("counters");
      }
    }
  }
}
