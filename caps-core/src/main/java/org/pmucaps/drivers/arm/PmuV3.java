package org.pmucaps.drivers.arm;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Table;

/** The PMU of every Armv8 and Armv9 core but Apple's. */
final class PmuV3 extends CpuPmu {
  private static final int INSTRUCTIONS = 0x08;
  private static final int CYCLES = 0x11;
  private static final int CHAIN = 0x1e;
  private static final int BRANCHES_RETIRED = 0x21;
  private static final long GENERIC_BRANCHES = 4;
  private static final long SAMPLE_BRANCH_STACK = 1 << 11;

  private final SysfsPmu pmu;
  private final EventMap common;
  private final EventMap ofThisCore;
  private final long implemented;
  private final long longBit;
  private final long rdpmcBit;
  private final long thresholdBits;
  private final CounterCount counters;
  private final BoundFact longCounters;
  private final BoundFact cycleCounter;
  private final BoundFact instructionCounter;
  private final BoundFact retiredBranches;
  private final BoundFact filtersChain;
  private final BoundFact sparesCycleCounter;
  private final ExceptionLevels levels;

  PmuV3(Binding binding) {
    super(binding);
    pmu = binding.pmu();
    Table maps = binding.book().table("arm_pmuv3_events");
    common = new EventMap(maps);
    ofThisCore = EventMap.ofCore(maps, pmu.name());
    long listed = 0;
    for (long code : TermValues.valuesOf(pmu, "event")) {
      listed |= code >= 0 && code < Long.SIZE ? 1L << code : 0;
    }
    implemented = listed;
    longBit = bits("long");
    rdpmcBit = bits("rdpmc");
    thresholdBits = bits("threshold");
    counters = new CounterCount(binding.fact(ArmCoreFacts.COUNTERS));
    longCounters = binding.fact(ArmCoreFacts.LONG_COUNTERS);
    cycleCounter = binding.fact(ArmCoreFacts.CYCLE_COUNTER);
    instructionCounter = binding.fact(ArmCoreFacts.INSTRUCTION_COUNTER);
    retiredBranches = binding.fact("kernel.arm_retired_branches");
    filtersChain = binding.fact("kernel.arm_filters_chain");
    sparesCycleCounter = binding.fact("kernel.arm_threshold_spares_cycle_counter");
    levels = new ExceptionLevels(binding);
  }

  /** Returns whether events/ lists one of the 64 common events, as the PMCEID registers do. */
  boolean implementsEvent(int code) {
    return code >= 0 && code < Long.SIZE && (implemented >>> code & 1) != 0;
  }

  @Override
  int genericCode(Run run, long type, long config) {
    int code = common.code(type, config);
    if (implementsEvent(code)) {
      return code;
    }
    if (code != EventMap.NONE && implemented == 0) {
      run.doubt(new Verdict.Missing("the events of " + pmu.name(), pmu.path("events")));
    }
    boolean branches = type == Attr.HARDWARE && config == GENERIC_BRANCHES;
    return branches && implementsEvent(BRANCHES_RETIRED) && run.is(retiredBranches)
        ? BRANCHES_RETIRED
        : ofThisCore.code(type, config);
  }

  @Override
  long take(Run run, OpenEvent event, long used) {
    int code = code(event);
    long options = event.get(Field.CONFIG1);
    boolean isLong = (options & longBit) != 0;
    boolean rdpmc = (options & rdpmcBit) != 0;
    boolean threshold = (options & thresholdBits) != 0;
    if (code == CYCLES
        && !(threshold && run.is(sparesCycleCounter))
        && !samplesBranches(event)
        && run.is(cycleCounter)) {
      if ((used >>> CYCLE_COUNTER & 1) == 0) {
        return 1L << CYCLE_COUNTER;
      }
      if (isLong && rdpmc && !run.is(longCounters)) {
        return 0;
      }
    }
    if (code == INSTRUCTIONS
        && !threshold
        && !rdpmc
        && (used >>> INSTRUCTION_COUNTER & 1) == 0
        && run.is(instructionCounter)) {
      return 1L << INSTRUCTION_COUNTER;
    }
    boolean chained = isLong && !rdpmc && !run.is(longCounters);
    return firstFree(run, counters, used, chained ? 2 : 1);
  }

  @Override
  long watchdogCounter(Run run) {
    return run.is(cycleCounter) ? 1L << CYCLE_COUNTER : 1;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    // Older kernels keep a group with a CHAIN event off the PMU, even while that member is
    // disabled.
    boolean someDisabled =
        events.size() < run.group().size()
            && !events.isEmpty()
            && run.group().contains(events.get(0));
    List<OpenEvent> members = someDisabled ? run.group() : events;
    for (int i = 0; i < members.size(); i++) {
      OpenEvent member = members.get(i);
      if (member.isOn(events.get(0).pmu()) && code(member) == CHAIN && run.is(filtersChain)) {
        return null;
      }
    }
    return super.place(run, events);
  }

  @Override
  public Map<Field, FactValue> fixedFields() {
    return levels.fixedFields();
  }

  @Override
  public List<String> counted(OpenEvent event) {
    return levels.counted(event);
  }

  private boolean samplesBranches(OpenEvent event) {
    return pmu.caps().containsKey("branches")
        && (event.get(Field.SAMPLE_TYPE) & SAMPLE_BRANCH_STACK) != 0;
  }

  private long bits(String name) {
    SysfsFormat format = pmu.formats().get(name);
    return format == null ? 0 : format.mask();
  }
}
