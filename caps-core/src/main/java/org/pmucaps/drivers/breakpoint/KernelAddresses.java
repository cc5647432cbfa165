package org.pmucaps.drivers.breakpoint;

import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.text.Numbers;

/** Where user space ends. */
final class KernelAddresses {
  /** x86 keeps the last page below the gap from user space. */
  private static final long X86_FOUR_LEVELS = (1L << 47) - 4096;

  private static final long X86_FIVE_LEVELS = (1L << 56) - 4096;
  private static final long POWER_SERVER = 0xcL << 60;

  private KernelAddresses() {}

  static FactValue start(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.is("arm64")) {
      return onArm64(machine);
    }
    if (MachineFact.KERNEL_BITS.on(machine).is(32)) {
      return FactValue.unknown("the split of a 32-bit kernel's address space");
    }
    if (arch.is("powerpc")) {
      return FactValue.inferred(POWER_SERVER, "the start of the linear mapping on 64-bit POWER");
    }
    if (!arch.is("x86")) {
      return FactValue.unknown("this architecture's address space is not modelled");
    }
    // The kernel hides the flag unless it uses the fifth level.
    FactValue fiveLevels = CpuInfo.flag(machine, "la57");
    return fiveLevels.isKnown()
        ? FactValue.inferred(
            fiveLevels.is(true) ? X86_FIVE_LEVELS : X86_FOUR_LEVELS, fiveLevels.evidence())
        : FactValue.unknown(fiveLevels.evidence(), X86_FOUR_LEVELS, X86_FIVE_LEVELS);
  }

  private static FactValue onArm64(MachineSnapshot machine) {
    String option = "CONFIG_ARM64_VA_BITS";
    String how = option + " in " + KernelConfig.path(machine);
    long bits = Numbers.tryParse(KernelConfig.value(machine, option).orElse("")).orElse(0);
    if (bits == 52) {
      return FactValue.unknown(
          "whether the CPU has 52-bit addresses", 1L << 48, 1L << 52, 1L << 47);
    }
    return bits >= 36 && bits <= 48
        ? FactValue.inferred(1L << bits, how + " is " + bits)
        : FactValue.unknown(how, 1L << 48, 1L << 52, 1L << 39, 1L << 47, 1L << 42, 1L << 36);
  }
}
