package org.pmucaps.drivers.x86;

import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.OptionalLong;
import java.util.function.Function;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.DriverTerms;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** The facts and terms that the rules of every x86 core PMU use. */
public final class X86Terms {
  private X86Terms() {}

  public static void declare(Declarations names) {
    names.pmuFact(
        "x86.counters",
        NUMBER,
        "The general counters of an x86 core PMU. Without the kernel's log, an Intel guest is taken to have at least four, unless its core has fewer.",
        binding ->
            counters(
                binding,
                X86Driver::generalCountersUnlogged,
                "generic registers",
                "generic counters"));
    names.pmuFact(
        "x86.fixed_counters",
        NUMBER,
        "The fixed counters of an x86 core PMU.",
        binding ->
            counters(
                binding,
                X86Driver::fixedCountersUnlogged,
                "fixed-purpose events",
                "fixed-purpose counters"));
    names.pmuFact(
        "x86.max_precise",
        NUMBER,
        "The highest precise_ip that an x86 core PMU itself takes.",
        binding -> maxPrecise(binding.machine(), binding.pmu()));
    DriverTerms<X86Driver> x86 = names.of(X86Driver.class);
    x86.number(
        "x86.code",
        "What a core event counts: its raw config, or its table's code, with 0 for none and -1 for nonsense.",
        (driver, run) -> X86Event.of(run.event()).code());
    x86.number(
        "x86.usable_counters",
        "A bit for each counter that the event may use; fixed ones start at bit 32.",
        (driver, run) -> X86Event.of(run.event()).constraint().counters());
    x86.flag(
        "x86.no_counter",
        "Whether no counter can take the event.",
        (driver, run) -> X86Event.of(run.event()).fit == X86Driver.Fit.NO_COUNTER);
    x86.flag(
        "x86.too_many",
        "Whether the group so far needs more counters than there are.",
        (driver, run) -> X86Event.of(run.event()).fit == X86Driver.Fit.TOO_MANY);
    x86.flag(
        "x86.clash",
        "Whether there are counters enough, and yet the kernel finds none for a member.",
        (driver, run) -> X86Event.of(run.event()).fit == X86Driver.Fit.CLASH);
  }

  private static FactValue counters(
      Binding binding, Function<X86Driver, FactValue> unlogged, String... labels) {
    FactValue foreign = FactValue.unknown("only an x86 core PMU has it");
    if (binding.driver() != null && !(binding.driver() instanceof X86Driver)) {
      return foreign;
    }
    return new BootLog(binding.machine(), binding.pmu())
        .number(labels)
        .orElseGet(
            () -> binding.driver() instanceof X86Driver driver ? unlogged.apply(driver) : foreign);
  }

  private static FactValue maxPrecise(MachineSnapshot machine, SysfsPmu pmu) {
    OptionalLong level = Numbers.tryParse(pmu.caps().getOrDefault("max_precise", "").strip());
    String path = pmu.path("caps/max_precise");
    if (level.orElse(-1) == 0
        && CpuInfo.flag(machine, "pebs").is(true)
        && CpuInfo.flag(machine, "dtes64").is(true)) {
      return FactValue.unknown(
          path + ", which reads 0 until a first hardware event has been opened", 3, 2, 1, 0);
    }
    return level.isPresent()
        ? FactValue.read(level.getAsLong(), path)
        : FactValue.unknown(path, 3, 2, 1, 0);
  }
}
