package org.pmucaps.drivers.x86;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Declarations;
import org.pmucaps.engine.Extension;
import org.pmucaps.engine.Node;
import org.pmucaps.engine.Run;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.machine.ValueType;
import org.pmucaps.text.Numbers;

/** The facts and terms that the rules of every x86 core PMU use. */
public final class X86Terms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("x86");
  }

  @Override
  public void declare(Declarations names) {
    for (PmuFact fact : PmuFact.values()) {
      names.pmuFact(fact.id, NUMBER, fact.about, fact);
    }
    for (EventTerm term : EventTerm.values()) {
      names.node(term.id, term.type, term.about, term);
    }
  }

  private enum PmuFact implements Function<Binding, FactValue> {
    GENERAL(
        "x86.counters",
        "The general counters of an x86 core PMU. Without the kernel's log, an Intel guest is taken to have at least four, unless its core has fewer."),
    FIXED("x86.fixed_counters", "The fixed counters of an x86 core PMU."),
    MAX_PRECISE("x86.max_precise", "The highest precise_ip that an x86 core PMU itself takes.");

    private final String id;
    private final String about;

    PmuFact(String id, String about) {
      this.id = id;
      this.about = about;
    }

    @Override
    public FactValue apply(Binding binding) {
      if (this == MAX_PRECISE) {
        return maxPrecise(binding.machine(), binding.pmu());
      }
      BootLog log = new BootLog(binding.machine(), binding.pmu());
      Optional<FactValue> logged =
          this == GENERAL
              ? log.number("generic registers", "generic counters")
              : log.number("fixed-purpose events", "fixed-purpose counters");
      if (logged.isPresent()) {
        return logged.get();
      }
      X86Driver driver = binding.driver(X86Driver.class);
      return this == GENERAL ? driver.generalCountersUnlogged() : driver.fixedCountersUnlogged();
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

  private enum EventTerm implements Node {
    CODE(
        "x86.code",
        NUMBER,
        "What a core event counts: its raw config, or its table's code, with 0 for none and -1 for nonsense."),
    COUNTERS(
        "x86.usable_counters",
        NUMBER,
        "A bit for each counter that the event may use; fixed ones start at bit 32."),
    NO_COUNTER("x86.no_counter", BOOLEAN, "Whether no counter can take the event."),
    TOO_MANY(
        "x86.too_many", BOOLEAN, "Whether the group so far needs more counters than there are."),
    CLASH(
        "x86.clash",
        BOOLEAN,
        "Whether there are counters enough, and yet the kernel finds none for a member.");

    private final String id;
    private final ValueType type;
    private final String about;

    EventTerm(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public long value(Run run) {
      X86Event event = X86Event.of(run.event());
      return switch (this) {
        case CODE -> event.code();
        case COUNTERS -> event.constraint().counters();
        case NO_COUNTER -> event.fit == X86Driver.Fit.NO_COUNTER ? 1 : 0;
        case TOO_MANY -> event.fit == X86Driver.Fit.TOO_MANY ? 1 : 0;
        case CLASH -> event.fit == X86Driver.Fit.CLASH ? 1 : 0;
      };
    }
  }
}
