package org.pmucaps.drivers.arm;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.DriverTerms;

/** The drivers, facts and terms of Arm's CPU PMUs. */
public final class ArmTerms {
  private ArmTerms() {}

  public static void declare(Declarations names) {
    names.driver("arm.pmuv3", PmuV3.class, PmuV3::new);
    names.driver("arm.v7", Armv7Pmu.class, Armv7Pmu::new);
    names.driver("arm.apple", ApplePmu.class, ApplePmu::new);
    names.pmuFact(
        ArmCoreFacts.COUNTERS,
        NUMBER,
        "The general counters of an Arm CPU PMU, without those for cycles and instructions.",
        ArmCoreFacts::counters);
    names.pmuFact(
        ArmCoreFacts.LONG_COUNTERS,
        BOOLEAN,
        "Whether they have 64 bits (PMUv3p5); if not, a long event takes two.",
        ArmCoreFacts::longCounters);
    names.pmuFact(
        ArmCoreFacts.CYCLE_COUNTER,
        BOOLEAN,
        "Whether the kernel uses the cycle counter.",
        ArmCoreFacts::cycleCounter);
    names.pmuFact(
        ArmCoreFacts.INSTRUCTION_COUNTER,
        BOOLEAN,
        "Whether there is a counter for instructions alone.",
        ArmCoreFacts::instructionCounter);
    names.pmuFact(
        "arm.lacks_interrupt",
        BOOLEAN,
        "Whether the kernel's log says that the device tree gives the PMU no interrupt.",
        ArmCoreFacts::lacksInterrupt);
    // Unlike other drivers' terms, this one reads as "none" on a foreign event: 0 is a code.
    names.number(
        "arm.event",
        "The core's code for the event; -1 if it has none, and 0x10000 if it is not kept.",
        run ->
            run.event().hasState(Integer.class) && run.event().pmu().driver() instanceof CpuPmu
                ? CpuPmu.code(run.event())
                : EventMap.NONE);
    DriverTerms<CpuPmu> cpu = names.of(CpuPmu.class);
    cpu.flag(
        "arm.event_listed",
        "Whether that code is one of PMUv3's 64 common events that events/ lists.",
        (driver, run) ->
            driver instanceof PmuV3 v3 && v3.implementsEvent(CpuPmu.code(run.event())));
    cpu.flag(
        "arm.group_fits",
        "Whether the enabled members so far, with the event, fit the counters.",
        CpuPmu::groupFits);
  }
}
