package org.pmucaps.drivers.arm;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.function.Function;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Declarations;
import org.pmucaps.engine.Driver;
import org.pmucaps.engine.Extension;
import org.pmucaps.engine.Node;
import org.pmucaps.engine.Run;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.ValueType;

/**
 * The drivers, facts and terms of Arm's CPU PMUs. They are enums because every check on Arm loads
 * them, and linking a lambda for each would slow the start.
 */
public final class ArmTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("arm");
  }

  @Override
  public void declare(Declarations names) {
    for (Kind kind : Kind.values()) {
      names.driver(kind.id, kind);
    }
    for (Counters fact : Counters.values()) {
      names.pmuFact(fact.id, fact.type, fact.about, fact);
    }
    for (OfEvent term : OfEvent.values()) {
      names.bound(term.id, term.type, term.about, term);
    }
  }

  private enum Kind implements Function<Binding, Driver> {
    PMUV3("arm.pmuv3"),
    ARMV7("arm.v7"),
    APPLE("arm.apple");

    private final String id;

    Kind(String id) {
      this.id = id;
    }

    @Override
    public Driver apply(Binding binding) {
      return switch (this) {
        case PMUV3 -> new PmuV3(binding);
        case ARMV7 -> new Armv7Pmu(binding);
        case APPLE -> new ApplePmu(binding);
      };
    }
  }

  private enum Counters implements Function<Binding, FactValue> {
    GENERAL(
        ArmCoreFacts.COUNTERS,
        NUMBER,
        "The general counters of an Arm CPU PMU, without those for cycles and instructions."),
    LONG(
        ArmCoreFacts.LONG_COUNTERS,
        BOOLEAN,
        "Whether they have 64 bits (PMUv3p5); if not, a long event takes two."),
    CYCLES(ArmCoreFacts.CYCLE_COUNTER, BOOLEAN, "Whether the kernel uses the cycle counter."),
    INSTRUCTIONS(
        ArmCoreFacts.INSTRUCTION_COUNTER,
        BOOLEAN,
        "Whether there is a counter for instructions alone.");

    private final String id;
    private final ValueType type;
    private final String about;

    Counters(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public FactValue apply(Binding binding) {
      return switch (this) {
        case GENERAL -> ArmCoreFacts.counters(binding);
        case LONG -> ArmCoreFacts.longCounters(binding);
        case CYCLES -> ArmCoreFacts.cycleCounter(binding);
        case INSTRUCTIONS -> ArmCoreFacts.instructionCounter(binding);
      };
    }
  }

  private enum OfEvent implements Function<Binding, Node>, Node {
    CODE(
        "arm.event",
        NUMBER,
        "The core's code for the event; -1 if it has none, and 0x10000 if it is not kept."),
    LISTED(
        "arm.event_listed",
        BOOLEAN,
        "Whether that code is one of PMUv3's 64 common events that events/ lists."),
    FITS(
        "arm.group_fits",
        BOOLEAN,
        "Whether the enabled members so far, with the event, fit the counters.");

    private final String id;
    private final ValueType type;
    private final String about;

    OfEvent(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public Node apply(Binding binding) {
      return this;
    }

    @Override
    public long value(Run run) {
      Driver driver = run.event().pmu().driver();
      if (!(driver instanceof CpuPmu cpu)) {
        return this == CODE ? EventMap.NONE : 0;
      }
      int code = CpuPmu.code(run.event());
      return switch (this) {
        case CODE -> code;
        case LISTED -> cpu instanceof PmuV3 v3 && v3.implementsEvent(code) ? 1 : 0;
        case FITS -> cpu.groupFits(run) ? 1 : 0;
      };
    }
  }
}
