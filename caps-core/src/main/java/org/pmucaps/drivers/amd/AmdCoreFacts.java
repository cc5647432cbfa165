package org.pmucaps.drivers.amd;

import java.util.Optional;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;

/** What kind of core an AMD machine has, from /proc/cpuinfo or else from its PMUs. */
final class AmdCoreFacts {
  private static final int FIRST_ZEN_FAMILY = 0x17;

  private static final int NEWEST_FAMILY = 0x1a;

  /** CPUID gives the number of counters in four bits. */
  private static final int MOST_REPORTED = 15;

  private AmdCoreFacts() {}

  static FactValue zen(Binding binding) {
    FactValue family = binding.fact("cpu.family").fact();
    if (family.isKnown()) {
      return FactValue.inferred(family.number() >= FIRST_ZEN_FAMILY, family.evidence());
    }
    MachineSnapshot machine = binding.machine();
    if (machine.pmu("amd_df").isPresent() || machine.pmu("amd_l3").isPresent()) {
      return FactValue.inferred(true, "only Zen has amd_df and amd_l3");
    }
    Optional<SysfsPmu> core = machine.pmu("cpu");
    // Older codes prove nothing: some kernels give them to Hygon.
    return core.isPresent()
            && core.get().files().getOrDefault("events/cache-references", "").contains("=0x60")
        ? FactValue.inferred(true, core.get().path("events/cache-references") + " has Zen's code")
        : FactValue.unknown(MachinePaths.CPUINFO, true, false);
  }

  static FactValue hasPairs(Binding binding) {
    FactValue[] needs = {
      binding.fact("amd.zen").fact(),
      hasCoreExtension(binding),
      binding.fact("kernel.amd_counter_pairs").fact()
    };
    FactValue result = FactValue.inferred(true, "Zen has them, if the CPU has perfctr_core");
    for (FactValue need : needs) {
      if (need.is(false)) {
        return FactValue.inferred(false, need.evidence());
      }
      result = need.isKnown() ? result : FactValue.unknown(need.evidence(), true, false);
    }
    return result;
  }

  /** Returns the number of counters, for when the kernel's log is not at hand. */
  static FactValue counters(Binding binding) {
    FactValue extended = hasCoreExtension(binding);
    if (extended.is(false)) {
      return FactValue.inferred(4, extended.evidence());
    }
    // With PerfMonV2 the CPU gives the number, and a hypervisor may give any.
    if (!CpuInfo.flag(binding.machine(), "perfmon_v2").is(false)) {
      FactValue family = binding.fact("cpu.family").fact();
      boolean newer = family.isKnown() && family.number() > NEWEST_FAMILY;
      if (newer || !extended.isKnown() || !isOnHardware(binding)) {
        return FactValue.unknownInRange(MachinePaths.LOG, 6, 1, MOST_REPORTED);
      }
    }
    return FactValue.inferred(6, extended.evidence());
  }

  private static FactValue hasCoreExtension(Binding binding) {
    FactValue flag = CpuInfo.flag(binding.machine(), "perfctr_core");
    return !flag.isKnown() && binding.fact("amd.zen").fact().is(true) && isOnHardware(binding)
        ? FactValue.inferred(true, "every Zen has perfctr_core, and only a hypervisor hides it")
        : flag;
  }

  /** Hypervisors give a guest neither IBS nor the data fabric. */
  private static boolean isOnHardware(Binding binding) {
    FactValue guest = binding.fact("cpu.guest").fact();
    return guest.isKnown()
        ? guest.is(false)
        : binding.machine().pmu("ibs_op").isPresent()
            || binding.machine().pmu("amd_df").isPresent();
  }
}
