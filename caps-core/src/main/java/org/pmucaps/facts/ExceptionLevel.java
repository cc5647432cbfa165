package org.pmucaps.facts;

import static org.pmucaps.facts.KernelIdentity.containsAny;
import static org.pmucaps.machine.MachinePaths.CMDLINE;
import static org.pmucaps.machine.MachinePaths.CPUINFO;
import static org.pmucaps.machine.MachinePaths.INTERRUPTS;
import static org.pmucaps.machine.MachinePaths.LOG;

import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;

/** Whether an arm64 kernel runs at EL2. No file says so outright; the surest signs come first. */
final class ExceptionLevel {
  private static final long CONTEXTIDR_EL1 = 1L << 14;
  private static final long CONTEXTIDR_EL2 = 1L << 15;

  private ExceptionLevel() {}

  static FactValue of(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.isKnown() && !arch.is("arm64")) {
      return FactValue.inferred(1, "only an arm64 kernel can run at EL2");
    }
    FactValue level = statedByTracer(machine);
    level = level != null ? level : logged(machine);
    level = level != null ? level : impliedByTracer(machine);
    level = level != null ? level : byFixedField(machine);
    level = level != null ? level : byTimer(machine);
    level = level != null ? level : withoutVhe(machine);
    return level != null
        ? level
        : FactValue.unknown("the arch_timer line of " + INTERRUPTS + ", or the kernel's log", 2, 1);
  }

  /** VHE is the one known reason to fix exclude_hv, but the file itself names no level. */
  private static @Nullable FactValue byFixedField(MachineSnapshot machine) {
    for (SysfsPmu pmu : machine.corePmus()) {
      if (pmu.fixed().getOrDefault(Field.EXCLUDE_HV, 0L) == 1) {
        return FileEvidence.inferred(2, pmu.path("attr/exclude_hv"), "1");
      }
    }
    return null;
  }

  private static @Nullable FactValue statedByTracer(MachineSnapshot machine) {
    FactValue level = tracerFormat(machine, "pid", CONTEXTIDR_EL2, 2);
    level = level != null ? level : tracerFormat(machine, "pid", CONTEXTIDR_EL1, 1);
    return level != null ? level : tracerFormat(machine, "contextid", CONTEXTIDR_EL2, 2);
  }

  /** Beside contextid2, contextid follows the level; but not in early 5.12, nor without ETMv4. */
  private static @Nullable FactValue impliedByTracer(MachineSnapshot machine) {
    boolean follows =
        format(machine, "contextid2") != null
            && !KernelHistory.of(machine, "kernel.etm_contextid_may_stay").is(true)
            && !KernelConfig.option(machine, "CONFIG_CORESIGHT_SOURCE_ETM4X").is(false);
    return follows ? tracerFormat(machine, "contextid", CONTEXTIDR_EL1, 1) : null;
  }

  private static @Nullable FactValue tracerFormat(
      MachineSnapshot machine, String term, long mask, int level) {
    SysfsFormat format = format(machine, term);
    return format != null && format.mask() == mask
        ? FileEvidence.inferred(level, SysfsPmu.DEVICES + "/cs_etm/format/" + term, format.layout())
        : null;
  }

  private static @Nullable SysfsFormat format(MachineSnapshot machine, String term) {
    SysfsPmu tracer = machine.pmus().get("cs_etm");
    return tracer == null ? null : tracer.formats().get(term);
  }

  /** "Started at EL2" is no sign: a kernel without VHE starts there too, and drops to EL1. */
  private static @Nullable FactValue logged(MachineSnapshot machine) {
    for (String line : machine.log()) {
      boolean kvmMode = line.contains("kvm") && line.contains(" mode initialized");
      if (line.contains(": Virtualization Host Extensions")
          || (kvmMode && containsAny(line, ": VHE ", ": VHE+"))) {
        return FileEvidence.read(2, LOG, line);
      }
      if ((kvmMode && containsAny(line, ": Hyp ", ": Protected "))
          || containsAny(
              line, "HYP mode not available", "started at EL1", "VHE for hypervisor only")) {
        return FileEvidence.read(1, LOG, line);
      }
    }
    return null;
  }

  /** By convention, interrupt 26 is EL2's timer, and 27 and 30 are those of EL1. */
  private static @Nullable FactValue byTimer(MachineSnapshot machine) {
    for (String line : machine.lines(INTERRUPTS)) {
      if (line.endsWith("arch_timer") && line.contains("GIC")) {
        String source = line.substring(line.indexOf("GIC"));
        if (containsAny(source, " 26 ", " 27 ", " 30 ")) {
          int level = source.contains(" 26 ") ? 2 : 1;
          return FileEvidence.inferred(level, INTERRUPTS, source);
        }
      }
    }
    return null;
  }

  private static @Nullable FactValue withoutVhe(MachineSnapshot machine) {
    if (KernelHistory.lacks(machine, "kernel.vhe")) {
      return FactValue.inferred(1, "kernels before 4.6 cannot run at EL2");
    }
    for (String word : machine.value(CMDLINE).orElse("").split(" ", -1)) {
      if (word.equals("kvm-arm.mode=nvhe") && !KernelHistory.lacks(machine, "kernel.nvhe_mode")) {
        return FileEvidence.inferred(1, CMDLINE, word);
      }
    }
    // Cortex-A53, A35, A57, A72 and A73 are Armv8.0, and VHE came with Armv8.1.
    String part = CpuInfo.field(machine, "CPU part").orElse("");
    if (CpuInfo.field(machine, "CPU implementer").orElse("").equals("0x41")
        && containsAny(part, "0xd03", "0xd04", "0xd07", "0xd08", "0xd09")) {
      return FileEvidence.inferred(1, CPUINFO, "CPU part " + part + ", a core without VHE");
    }
    return null;
  }
}
