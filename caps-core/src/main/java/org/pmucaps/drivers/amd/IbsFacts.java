package org.pmucaps.drivers.amd;

import java.util.Optional;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/** What IBS has that its folders do not show. */
final class IbsFacts {
  private static final int LONG_PERIOD_BIT = 6;
  private static final int PRIVILEGE_FILTER_BIT = 15;

  private IbsFacts() {}

  static FactValue hasLongPeriod(Binding binding) {
    return capability(binding.machine(), LONG_PERIOD_BIT)
        .orElse(
            binding.fact("amd.zen").fact().is(true)
                ? FactValue.inferred(true, "every Zen has it")
                : FactValue.unknown(MachinePaths.LOG, true, false));
  }

  /** The filter came to the hardware, and to the driver, with two features that sysfs shows. */
  static FactValue filtersPrivilege(Binding binding) {
    MachineSnapshot machine = binding.machine();
    return hasCap(machine, "ibs_fetch", "fetchlat") || hasCap(machine, "ibs_op", "strmst")
        ? capability(machine, PRIVILEGE_FILTER_BIT)
            .orElse(FactValue.unknown(MachinePaths.LOG, true, false))
        : FactValue.inferred(
            false, "IBS shows neither fetchlat nor strmst, which came with the filter");
  }

  private static Optional<FactValue> capability(MachineSnapshot machine, int bit) {
    return LogLine.find(machine, "IBS detected \\(0x(\\p{XDigit}{1,8})\\)")
        .map(line -> line.shows((line.number(1, 16) >> bit & 1) != 0));
  }

  private static boolean hasCap(MachineSnapshot machine, String pmu, String cap) {
    return machine.pmu(pmu).filter(found -> found.caps().containsKey(cap)).isPresent();
  }
}
