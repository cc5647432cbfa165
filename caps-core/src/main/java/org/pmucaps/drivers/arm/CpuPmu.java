package org.pmucaps.drivers.arm;

import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * What all of Arm's CPU PMUs share, as drivers/perf/arm_pmu.c does: an event is mapped to one of
 * the core's codes, and the members of a group take counters first come, first served.
 */
abstract class CpuPmu extends Driver {
  static final int CYCLE_COUNTER = 31;
  static final int INSTRUCTION_COUNTER = 32;

  private final long ownType;
  private final @Nullable CpuSet cpus;
  private final long rawMask;
  private final Stage entry;
  private final Stage map;
  private final BoundFact watchdog;

  CpuPmu(Binding binding) {
    super(binding);
    ownType = binding.pmu().type();
    cpus = binding.pmu().cpus();
    rawMask = binding.spec().data().number("raw_mask");
    entry = binding.stage("arm_pmu.init");
    map =
        binding.stage(
            binding.spec().stages().contains("arm_pmuv3.map") ? "arm_pmuv3.map" : "arm_pmu.map");
    watchdog = binding.fact(MachineFact.WATCHDOG_HOLDS_COUNTER.id());
  }

  /** Returns the code that a generic or cache event stands for, or {@link EventMap#NONE}. */
  abstract int genericCode(Run run, long type, long config);

  /** Returns the counters that an event takes beside those in use, as a mask; 0 if none is free. */
  abstract long take(Run run, OpenEvent event, long used);

  /** Returns the counter that the NMI watchdog's cycles event has, as a mask. */
  abstract long watchdogCounter(Run run);

  @Override
  protected final boolean init(Run run) {
    OpenEvent event = run.event();
    long type = event.get(Field.TYPE);
    if (type == ownType || type == Attr.RAW) {
      event.setState((int) (event.get(Field.CONFIG) & rawMask));
      return super.init(run);
    }
    if (type == Attr.HARDWARE || type == Attr.HW_CACHE) {
      event.setState(genericCode(run, type, event.get(Field.CONFIG)));
      return super.init(run);
    }
    // The driver checks the type late, so another PMU's event can be refused before that.
    event.setState(EventMap.NONE);
    boolean served = cpus == null || event.cpuMeets(cpu -> cpu == -1) || event.cpuMeets(cpus);
    return (!served || (run.passes(entry) && run.passes(map))) && run.decline();
  }

  @Override
  public final OptionalLong rawConfig(OpenEvent event) {
    return OptionalLong.of(code(event));
  }

  /** Returns the core's code for an event that this driver has seen, or {@link EventMap#NONE}. */
  static int code(OpenEvent event) {
    return event.state(Integer.class);
  }

  /** Tries the group so far on an empty PMU, without the members that are still disabled. */
  final boolean groupFits(Run run) {
    OpenEvent opening = run.event();
    List<OpenEvent> group = run.group();
    long used = 0;
    for (int i = 0; i <= group.size(); i++) {
      OpenEvent event = i < group.size() ? group.get(i) : opening;
      if (event.isOn(opening.pmu())
          && (!event.has(Field.DISABLED) || event.has(Field.ENABLE_ON_EXEC))) {
        long taken = take(run, event, used);
        if (taken == 0) {
          return false;
        }
        used |= taken;
      }
    }
    return true;
  }

  @Override
  public final boolean hasWorkedOut(OpenEvent event) {
    return event.hasState(Integer.class);
  }

  @Override
  public final boolean hasCounters() {
    return true;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    int[] counters = new int[events.size()];
    long used = run.is(watchdog) ? watchdogCounter(run) : 0;
    for (int i = 0; i < counters.length; i++) {
      long taken = take(run, events.get(i), used);
      if (taken == 0) {
        return null;
      }
      used |= taken;
      counters[i] = Long.numberOfTrailingZeros(taken);
    }
    return counters;
  }

  @Override
  public String counterName(int counter) {
    return switch (counter) {
      case CYCLE_COUNTER -> "cycle counter";
      case INSTRUCTION_COUNTER -> "instruction counter";
      default -> super.counterName(counter);
    };
  }

  /** Returns the first run of free general counters that starts at a multiple of its width. */
  static long firstFree(Run run, CounterCount counters, long used, int width) {
    for (int first = 0; first + width <= CYCLE_COUNTER; first += width) {
      long wanted = ((1L << width) - 1) << first;
      if ((used & wanted) == 0) {
        return counters.has(run, first + width - 1) ? wanted : 0;
      }
    }
    return 0;
  }
}
