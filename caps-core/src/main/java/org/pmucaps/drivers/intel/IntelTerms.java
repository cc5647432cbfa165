package org.pmucaps.drivers.intel;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.Optional;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.DriverTerms;

/** The driver of Intel's core PMU, and the facts and terms that its rules use. */
public final class IntelTerms {
  private IntelTerms() {}

  public static void declare(Declarations names) {
    names.driver("intel.core", IntelDriver.class, IntelDriver::new);
    names.pmuFact(
        "intel.core",
        TEXT,
        "The kind of Intel core that the kernel drives a PMU as; other if no rule has its tables.",
        CoreType::name);
    names.choices("intel.core", CoreType::names);
    for (Features feature : Features.values()) {
      names.pmuFact(feature.id, BOOLEAN, feature.about, feature);
    }
    names.constant(
        "intel.metrics",
        NUMBER,
        "How many topdown metrics the driver knows on this core.",
        binding -> CoreType.of(binding).number("metrics", 0));
    names.constant(
        "intel.loads_need_aux",
        BOOLEAN,
        "Whether load latency needs mem-loads-aux on this core.",
        binding -> CoreType.of(binding).flag("loads_need_aux"));
    names.constant(
        "intel.call_stacks",
        BOOLEAN,
        "Whether this core's branch records can keep a call stack.",
        binding -> CoreType.of(binding).flag("call_stacks"));
    names.constant(
        "intel.even_period",
        NUMBER,
        "The shortest period for precise_ip 3 on this core.",
        binding -> CoreType.of(binding).number("even_period", 0));
    DriverTerms<IntelDriver> intel = names.of(IntelDriver.class);
    intel.flag(
        "intel.has_register",
        "Whether a register takes the event's config1.",
        (driver, run) -> IntelEvent.of(run.event()).register != null);
    intel.text(
        "intel.register",
        "The kind of that register, such as offcore; empty if there is none.",
        (driver, run) -> register(run).map(ExtraRegisters.Register::kind).orElse(""));
    intel.number(
        "intel.register_bits",
        "The bits that the register takes.",
        (driver, run) -> register(run).map(ExtraRegisters.Register::valid).orElse(0L));
    intel.text(
        "intel.taken_register",
        "The kind of register that the event's group already uses for other values; empty if there is none.",
        IntelDriver::takenRegister);
  }

  private static Optional<ExtraRegisters.Register> register(Run run) {
    return Optional.ofNullable(IntelEvent.of(run.event()).register);
  }
}
