package org.pmucaps.drivers.riscv;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Scheduling;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * The SBI PMU. The kernel checks no group as it opens, and asks the firmware for a counter each
 * time an event is scheduled. So too many events certainly never run, and fewer only may.
 */
final class SbiDriver extends Driver {
  private static final int FIRST_FIRMWARE_COUNTER = 64;

  /** The highest of the events that every firmware counts. */
  private static final long LAST_STANDARD_EVENT = 21;

  private final BoundFact hardwareCounters;
  private final BoundFact firmwareCounters;
  private final BoundFact findsCounters;
  private final BoundFact watchdogHoldsCounter;

  SbiDriver(Binding binding) {
    super(binding);
    hardwareCounters = binding.fact("riscv.hardware_counters");
    firmwareCounters = binding.fact("riscv.firmware_counters");
    findsCounters = binding.fact("riscv.firmware_finds_counters");
    watchdogHoldsCounter = binding.fact("watchdog.holds_counter");
  }

  @Override
  public boolean hasCounters() {
    return true;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    boolean watched = run.is(watchdogHoldsCounter);
    int hardware = watched ? 1 : 0;
    int firmware = 0;
    // The cycle and instret counters are always there, for one event each.
    long dedicatedTaken = watched ? 1 : 0;
    boolean upToFirmware = false;
    int[] counters = new int[events.size()];
    for (int i = 0; i < counters.length; i++) {
      long type = events.get(i).get(Field.TYPE);
      long config = events.get(i).get(Field.CONFIG);
      if (type == Attr.RAW && config < 0) {
        counters[i] = FIRST_FIRMWARE_COUNTER + firmware++;
        upToFirmware |= (config & Long.MAX_VALUE) > LAST_STANDARD_EVENT;
      } else {
        counters[i] = hardware++;
        long dedicated = type == Attr.HARDWARE && (config == 0 || config == 1) ? 1L << config : 0;
        upToFirmware |= (dedicated & ~dedicatedTaken) == 0;
        dedicatedTaken |= dedicated;
      }
    }
    boolean fits =
        !Scheduling.isShutOutByExclusive(events, watched)
            && !exceeds(run, hardware, hardwareCounters)
            && !exceeds(run, firmware, firmwareCounters)
            && (!upToFirmware || run.is(findsCounters));
    return fits ? counters : null;
  }

  /** The firmware picks the register, so the numbers only tell a group's counters apart. */
  @Override
  public String counterName(int counter) {
    return counter < FIRST_FIRMWARE_COUNTER
        ? "hardware " + counter
        : "firmware " + (counter - FIRST_FIRMWARE_COUNTER);
  }

  private static boolean exceeds(Run run, int wanted, BoundFact counters) {
    if (wanted <= 2) {
      return false;
    }
    long available = run.number(counters);
    return counters.fact().isKnown() && wanted > available;
  }
}
