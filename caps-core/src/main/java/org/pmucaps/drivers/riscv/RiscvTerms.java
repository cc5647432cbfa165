package org.pmucaps.drivers.riscv;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/** The facts that the rules for RISC-V use. */
public final class RiscvTerms {
  /** T-Head and Andes, which had overflow interrupts of their own before the standard one. */
  private static final List<String> VENDORS_WITH_OWN_INTERRUPT = List.of("0x5b7", "0x31e");

  private RiscvTerms() {}

  public static void declare(Declarations names) {
    names.driver("riscv.sbi", SbiDriver.class, SbiDriver::new);
    names.fact(
        "riscv.hardware_counters",
        NUMBER,
        "The hardware counters that a RISC-V machine's firmware offers, with those of cycles and instructions.",
        binding -> counters(binding.machine(), "hardware"));
    names.fact(
        "riscv.firmware_counters",
        NUMBER,
        "The counters that the firmware keeps for its own events.",
        binding -> counters(binding.machine(), "firmware"));
    names.fact(
        "riscv.can_sample",
        BOOLEAN,
        "Whether RISC-V's counters can interrupt and filter by privilege, as with Sscofpmf.",
        binding -> canSample(binding.machine()));
  }

  private static FactValue counters(MachineSnapshot machine, String kind) {
    String line = machine.lineWith(MachinePaths.LOG, " firmware and ").orElse("");
    Matcher count = Pattern.compile("riscv-pmu-sbi:.* (\\d{1,2}) " + kind).matcher(line);
    return count.find()
        ? FactValue.read(Long.parseLong(count.group(1)), "the kernel's log: " + line)
        : FactValue.unknown("the riscv-pmu-sbi line of the kernel's log");
  }

  private static FactValue canSample(MachineSnapshot machine) {
    Optional<String> line =
        machine.lineWith(MachinePaths.LOG, "sampling/filtering is not supported");
    if (line.isPresent()) {
      return FactValue.read(false, "the kernel's log: " + line.get());
    }
    FactValue standard = CpuInfo.flag(machine, "sscofpmf");
    if (!standard.is(false)) {
      return standard;
    }
    Optional<String> vendor = CpuInfo.field(machine, "mvendorid");
    return vendor.isPresent() && !VENDORS_WITH_OWN_INTERRUPT.contains(vendor.get())
        ? standard
        : FactValue.unknown(
            "whether the kernel uses the vendor's own overflow interrupt", true, false);
  }
}
