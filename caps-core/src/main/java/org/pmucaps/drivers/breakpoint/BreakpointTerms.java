package org.pmucaps.drivers.breakpoint;

import static org.pmucaps.rules.ValueType.NUMBER;

import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.terms.Declarations;

/** The names that the rules for breakpoints use. */
public final class BreakpointTerms {
  private BreakpointTerms() {}

  public static void declare(Declarations names) {
    names.fact(
        "breakpoint.instruction_slots",
        NUMBER,
        "How many breakpoints on instructions an arm64 CPU holds.",
        binding -> DebugRegisters.onArm64(binding.machine(), "breakpoint"));
    names.fact(
        "breakpoint.data_slots",
        NUMBER,
        "How many watchpoints an arm64 CPU holds.",
        binding -> DebugRegisters.onArm64(binding.machine(), "watchpoint"));
    names.fact(
        "breakpoint.kernel_start",
        NUMBER,
        "The lowest address that breakpoints take to be the kernel's.",
        binding -> KernelAddresses.start(binding.machine()));
    names
        .of(Driver.class)
        .number(
            "breakpoint.held",
            "How many breakpoints of either kind the group and the session already hold where this one would run.",
            (driver, run) -> Slots.ANY.held(run));
    names
        .of(Driver.class)
        .number(
            "breakpoint.held_of_kind",
            "The same for those of its own kind: on data, or on instructions.",
            (driver, run) -> Slots.SAME_KIND.held(run));
  }
}
