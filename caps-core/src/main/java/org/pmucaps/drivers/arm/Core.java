package org.pmucaps.drivers.arm;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Numbers;

/**
 * A kind of core, as rules/arm/cores.toml describes it.
 *
 * @param counters the numbers of general counters that it is built with, the usual one first
 * @param longCounters whether it has PMUv3p5, whose general counters have 64 bits
 */
record Core(String name, List<Long> counters, boolean longCounters) {
  private static final int PART_BITS = 12;

  /**
   * Finds a PMU's core by the part number of its CPUs, or else by the PMU's name. An Armv7 name
   * proves nothing: a 32-bit kernel may drive a newer core, with more counters, under it.
   */
  static Optional<Core> of(Binding binding) {
    Set<Long> ids = ids(binding.machine(), binding.pmu());
    String pmu = binding.pmu().name();
    for (Table core : binding.book().table("arm_cores").tables("cores")) {
      boolean matches =
          ids.isEmpty()
              ? !pmu.startsWith("armv7_") && pmu.endsWith("_" + core.text("name"))
              : ids.size() == 1 && ids.contains(core.number("id"));
      if (matches) {
        return Optional.of(
            new Core(core.text("name"), core.numbers("counters"), core.flag("long")));
      }
    }
    return Optional.empty();
  }

  /** Returns the implementer and part number of each kind of core that a PMU serves. */
  static Set<Long> ids(MachineSnapshot machine, SysfsPmu pmu) {
    CpuSet cpus = pmu.cpus();
    Map<Integer, String> makers = CpuInfo.fieldByCpu(machine, "CPU implementer");
    Set<Long> ids = new HashSet<>();
    for (Map.Entry<Integer, String> part : CpuInfo.fieldByCpu(machine, "CPU part").entrySet()) {
      if (cpus == null || cpus.contains(part.getKey())) {
        long maker = Numbers.tryParse(makers.getOrDefault(part.getKey(), "")).orElse(-1);
        ids.add(maker << PART_BITS | Numbers.tryParse(part.getValue()).orElse(-1));
      }
    }
    return ids;
  }
}
