package org.pmucaps.drivers.arm;

import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;

/** The PMU of Armv7's Cortex-A cores, where cycles can use the cycle counter and no other. */
final class Armv7Pmu extends CpuPmu {
  /** The driver's own code for the cycle counter. */
  private static final int CYCLES = 0xff;

  private final EventMap common;
  private final EventMap ofThisCore;
  private final CounterCount counters;

  Armv7Pmu(Binding binding) {
    super(binding);
    common = new EventMap(binding.book().table("arm_v7_events"));
    ofThisCore = EventMap.ofCore(binding.book().table("arm_v7_events"), binding.pmu().name());
    counters = new CounterCount(binding.fact(ArmCoreFacts.COUNTERS));
  }

  @Override
  int genericCode(Run run, long type, long config) {
    int code = common.code(type, config);
    return code != EventMap.NONE ? code : ofThisCore.code(type, config);
  }

  @Override
  long take(Run run, OpenEvent event, long used) {
    return code(event) == CYCLES ? ~used & 1L << CYCLE_COUNTER : firstFree(run, counters, used, 1);
  }

  @Override
  long watchdogCounter(Run run) {
    return 1L << CYCLE_COUNTER;
  }
}
