package org.pmucaps.drivers.power;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.DriverTerms;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** The names that the rules for POWER use. */
public final class PowerTerms {
  private static final long IMC_OFFSET = 0xffffffffL;

  private PowerTerms() {}

  public static void declare(Declarations names) {
    names.driver("power.core", PowerDriver.class, PowerDriver::new);
    declareFacts(names);
    DriverTerms<PowerDriver> core = names.of(PowerDriver.class);
    core.number(
        "power.code",
        "The event's code on a POWER core PMU. A generic event with none has 0, or ~0 if it is invalid.",
        (driver, run) -> PowerEvent.of(run.event()).askedCode);
    core.number(
        "power.members",
        "How many members of the group the POWER driver counts, with this one.",
        (driver, run) -> PowerEvent.of(run.event()).members);
    core.text(
        "power.clash",
        "What those members compete for, if no alternative codes help; else empty.",
        (driver, run) -> PowerEvent.of(run.event()).clash);
    core.flag(
        "power.lacks_cache_selector",
        "Whether they have POWER9's L2 or L3 events, and none of those on PMC4.",
        (driver, run) -> PowerEvent.of(run.event()).lacksCacheSelector);
    names.constant(
        "power.last_named_offset",
        NUMBER,
        "The highest offset among the named events of an in-memory collection PMU.",
        binding -> lastNamedOffset(binding.pmu()));
  }

  private static void declareFacts(Declarations names) {
    names.fact(
        "power.mode",
        NUMBER,
        "The POWER generation that the kernel runs as: 7 (or older), 8, 9 or 10 (or newer); 0 for an embedded core.",
        binding -> Processor.mode(binding.machine()));
    names.fact(
        "power.architected",
        BOOLEAN,
        "Whether a hypervisor gives the kernel that generation's architecture, and not one revision's features.",
        binding -> Processor.isArchitected(binding.machine()));
    names.fact(
        "power.revision",
        NUMBER,
        "The low half of the processor version register, such as 0x1202 for DD2.2.",
        binding -> Processor.revision(binding.machine()));
    names.fact(
        "power.counters",
        NUMBER,
        "The counters of a POWER core PMU, of which the last two count only instructions and cycles.",
        binding -> FactValue.inferred(Arrangement.COUNTERS, "the driver fixes the number"));
    names.constant(
        "power.event_bits",
        NUMBER,
        "The width of the core PMU's event format: 50 on POWER8, 52 on POWER9, 60 from POWER10 on.",
        binding -> (long) Processor.eventBits(binding.machine()));
  }

  private static long lastNamedOffset(SysfsPmu pmu) {
    long last = 0;
    for (Alias alias : pmu.ownEvents().values()) {
      last =
          Math.max(
              last, Numbers.tryParse(alias.terms().replace("event=", "")).orElse(0) & IMC_OFFSET);
    }
    return last;
  }
}
