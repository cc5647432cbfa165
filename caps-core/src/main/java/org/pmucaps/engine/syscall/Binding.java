package org.pmucaps.engine.syscall;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.facts.KernelHistory;
import org.pmucaps.facts.Probed;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.Table;
import org.pmucaps.rules.ValueType;

/**
 * A machine, or one of its PMUs, as rules and drivers see it. What it hands out is made once and
 * may be shared between threads.
 */
public final class Binding {
  private final MachineSnapshot machine;
  private final Linker linker;
  private final Binding whole;
  private final KernelHistory history;
  private final SysfsPmu pmu;
  private final @Nullable DriverSpec spec;
  private final Compiler compiler;
  private final Map<String, BoundFact> facts = new HashMap<>();
  private final Map<String, Stage> stages = new HashMap<>();
  private @Nullable Driver driver;

  /** Binds the machine as a whole. */
  public Binding(MachineSnapshot machine, Linker linker) {
    this(machine, linker, null, SysfsPmu.bare("", SysfsPmu.NO_TYPE), null);
  }

  private Binding(
      MachineSnapshot machine,
      Linker linker,
      @Nullable Binding whole,
      SysfsPmu pmu,
      @Nullable DriverSpec spec) {
    this.machine = machine;
    this.linker = linker;
    this.whole = whole == null ? this : whole;
    this.history = whole == null ? new KernelHistory(machine) : whole.history;
    this.pmu = pmu;
    this.spec = spec;
    this.compiler = linker.compilerFor(this);
  }

  public MachineSnapshot machine() {
    return machine;
  }

  public RuleBook book() {
    return machine.rules();
  }

  public KernelHistory history() {
    return history;
  }

  public Compiler compiler() {
    return compiler;
  }

  /** Returns the binding of the machine as a whole. */
  public Binding whole() {
    return whole;
  }

  /** Returns the PMU; for the machine as a whole, one with no name and no files. */
  public SysfsPmu pmu() {
    return pmu;
  }

  /** Returns the description of the PMU's driver. */
  public DriverSpec spec() {
    if (spec == null) {
      throw new InputException("this needs a PMU, and the stage comes before one is found");
    }
    return spec;
  }

  /** Returns a fact by name: one that Java declares, a kernel behaviour or a rule file's. */
  public BoundFact fact(String name) {
    return linker.fact(this, name);
  }

  /** Returns the facts that have been asked for so far, by name. */
  public Map<String, FactValue> consulted() {
    synchronized (linker) {
      return facts.values().stream().collect(Collectors.toMap(BoundFact::name, BoundFact::fact));
    }
  }

  /** Binds a condition, for {@link Run#holds}. */
  public BoundExpression condition(String source) {
    return compiler.compile(source, ValueType.BOOLEAN);
  }

  /** Binds the condition under a key of a rule file's table; true if the key is left out. */
  public BoundExpression condition(Table table, String key) {
    return compiler.compile(table.where(), key, table.expression(key, "true"), ValueType.BOOLEAN);
  }

  /** Binds the number under a key of a rule file's table; 0 if the key is left out. */
  public BoundExpression number(Table table, String key) {
    return compiler.compile(table.where(), key, table.expression(key, "0"), ValueType.NUMBER);
  }

  /** Binds the condition under which the driver gives its PMU a capability. */
  public BoundExpression has(DriverSpec.Capability capability) {
    return compiler.compile(
        spec().where(), capability.key(), spec().has(capability), ValueType.BOOLEAN);
  }

  /** Binds the driver's number of counters; 0 if it states none. */
  public BoundExpression counters() {
    String source = spec().counters();
    return compiler.compile(
        spec().where(), "counters", source.isEmpty() ? "0" : source, ValueType.NUMBER);
  }

  public Stage stage(String name) {
    synchronized (linker) {
      return stages.computeIfAbsent(name, key -> new Stage(book().stage(name), this));
    }
  }

  /** Returns stages that the core runs one after another, as one. */
  public Stage stages(CoreStage... inOrder) {
    return new Stage(
        Stream.of(inOrder).flatMap(stage -> book().stage(stage.id()).stream()).toList(), this);
  }

  /** Returns the PMU's driver, or null for the machine as a whole. */
  public @Nullable Driver driver() {
    synchronized (linker) {
      if (driver == null && spec != null) {
        driver = linker.driverFor(this);
      }
      return driver;
    }
  }

  /** Returns what the user assumes of a fact, or else what its finder and a probe say. */
  public BoundFact settle(String name, ValueType type, Function<Binding, FactValue> finder) {
    synchronized (linker) {
      BoundFact bound = facts.get(name);
      if (bound == null) {
        Map<String, String> assumptions = machine.assumptions();
        // A fact with an argument, such as config(NAME), is the same on every PMU.
        String fullName = spec == null || name.endsWith(")") ? name : name + "@" + pmu.name();
        String assumed = assumptions.getOrDefault(fullName, assumptions.get(name));
        FactValue value =
            assumed != null
                ? FactValue.given(type.parse(name, assumed))
                : Probed.narrow(machine, fullName, finder.apply(this));
        bound = new BoundFact(name, fullName, type, value);
        facts.put(name, bound);
      }
      return bound;
    }
  }

  Binding of(SysfsPmu other, DriverSpec itsDriver) {
    return new Binding(machine, linker, whole, other, itsDriver);
  }

  Linker linker() {
    return linker;
  }
}
