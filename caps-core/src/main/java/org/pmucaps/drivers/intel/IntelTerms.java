package org.pmucaps.drivers.intel;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;
import static org.pmucaps.machine.ValueType.TEXT;

import java.util.List;
import java.util.function.Function;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Declarations;
import org.pmucaps.engine.Extension;
import org.pmucaps.engine.Node;
import org.pmucaps.engine.Run;
import org.pmucaps.machine.ValueType;
import org.pmucaps.rules.Table;

/** The driver of Intel's core PMU, and the facts and terms that its rules use. */
public final class IntelTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("intel");
  }

  @Override
  public void declare(Declarations names) {
    names.driver("intel.core", IntelDriver::new);
    names.pmuFact(
        "intel.core",
        TEXT,
        "The kind of Intel core that the kernel drives a PMU as; other if no rule has its tables.",
        CoreType::name);
    for (Features feature : Features.values()) {
      names.pmuFact(feature.id, BOOLEAN, feature.about, feature);
    }
    for (Trait trait : Trait.values()) {
      names.constant("intel." + trait.key, trait.type, trait.about, trait);
    }
    for (RegisterTerm term : RegisterTerm.values()) {
      names.node(term.id, term.type, term.about, term);
    }
  }

  /** A key of the core's table. */
  private enum Trait implements Function<Binding, Object> {
    METRICS("metrics", NUMBER, "How many topdown metrics the driver knows on this core."),
    LOADS_NEED_AUX(
        "loads_need_aux", BOOLEAN, "Whether load latency needs mem-loads-aux on this core."),
    CALL_STACKS(
        "call_stacks", BOOLEAN, "Whether this core's branch records can keep a call stack."),
    EVEN_PERIOD("even_period", NUMBER, "The shortest period for precise_ip 3 on this core.");

    private final String key;
    private final ValueType type;
    private final String about;

    Trait(String key, ValueType type, String about) {
      this.key = key;
      this.type = type;
      this.about = about;
    }

    @Override
    public Object apply(Binding binding) {
      Table core = CoreType.of(binding);
      return type == BOOLEAN ? (Object) core.flag(key) : (Object) core.number(key, 0);
    }
  }

  private enum RegisterTerm implements Node {
    USED("intel.has_register", BOOLEAN, "Whether a register takes the event's config1."),
    KIND(
        "intel.register",
        TEXT,
        "The kind of that register, such as offcore; empty if there is none."),
    VALID("intel.register_bits", NUMBER, "The bits that the register takes."),
    TAKEN(
        "intel.taken_register",
        TEXT,
        "The kind of register that the event's group already uses for other values; empty if there is none.");

    private final String id;
    private final ValueType type;
    private final String about;

    RegisterTerm(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public long value(Run run) {
      ExtraRegisters.Register register = IntelEvent.of(run.event()).register;
      return register == null ? 0 : this == USED ? 1 : register.valid();
    }

    @Override
    public String text(Run run) {
      if (this == TAKEN) {
        return ((IntelDriver) run.event().pmu().driver()).takenRegister(run);
      }
      ExtraRegisters.Register register = IntelEvent.of(run.event()).register;
      return register == null ? "" : register.kind();
    }
  }
}
