package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.Table;
import org.pmucaps.text.NearNames;

/**
 * A machine, or one of its PMUs, as rules and drivers see it. What it hands out is made once and
 * may be shared between threads.
 */
public final class Binding {
  private static final SysfsPmu NO_PMU =
      new SysfsPmu(
          "", SysfsPmu.NO_TYPE, Map.of(), Map.of(), Map.of(), null, null, null, Map.of(), Map.of());

  private final MachineSnapshot machine;
  private final Vocabulary vocabulary;
  private final @Nullable Binding whole;
  private final SysfsPmu pmu;
  private final @Nullable DriverSpec spec;
  private final Compiler compiler;
  private final Map<String, BoundFact> facts = new HashMap<>();
  private final Map<String, Stage> stages = new HashMap<>();
  private @Nullable Driver driver;

  Binding(MachineSnapshot machine, Vocabulary vocabulary) {
    this(machine, vocabulary, null, NO_PMU, null);
  }

  private Binding(
      MachineSnapshot machine,
      Vocabulary vocabulary,
      @Nullable Binding whole,
      SysfsPmu pmu,
      @Nullable DriverSpec spec) {
    this.machine = machine;
    this.vocabulary = vocabulary;
    this.whole = whole;
    this.pmu = pmu;
    this.spec = spec;
    this.compiler = new Compiler(vocabulary, this);
  }

  public MachineSnapshot machine() {
    return machine;
  }

  public RuleBook book() {
    return vocabulary.book();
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

  public Binding whole() {
    return whole == null ? this : whole;
  }

  /** Returns a fact by name: one that Java declares, a kernel behaviour or a rule file's. */
  public BoundFact fact(String name) {
    synchronized (vocabulary) {
      Term term = vocabulary.find(name);
      if (term == null || !term.isFact() || term.takesText()) {
        throw new InputException(
            "no fact is called " + name + NearNames.hint(name, vocabulary.names()));
      }
      return (BoundFact) term.binder().bind(this, "").evidence.get(0);
    }
  }

  /** Returns the facts that have been asked for so far, by name. */
  public Map<String, FactValue> consulted() {
    synchronized (vocabulary) {
      Map<String, FactValue> consulted = new HashMap<>();
      facts.forEach((name, bound) -> consulted.put(name, bound.fact()));
      return consulted;
    }
  }

  /** Binds a condition, for {@link Run#holds}. */
  public BoundExpression condition(String source) {
    return compiler.compile(source, ValueType.BOOLEAN);
  }

  /** Binds the condition under a key of a rule file's table; true if the key is left out. */
  public BoundExpression condition(Table table, String key) {
    return compiler.compile(table, key, table.expression(key, "true"), ValueType.BOOLEAN);
  }

  /**
   * Binds the number under a key of a rule file's table, for {@link Run#number(BoundExpression)}; 0
   * if it is left out.
   */
  public BoundExpression number(Table table, String key) {
    return compiler.compile(table, key, table.expression(key, "0"), ValueType.NUMBER);
  }

  public Stage stage(String name) {
    synchronized (vocabulary) {
      Stage stage = stages.get(name);
      if (stage == null) {
        stage = new Stage(book().stage(name), compiler);
        stages.put(name, stage);
      }
      return stage;
    }
  }

  /** Returns stages that the core runs one after another, as one. */
  Stage stages(CoreStage... inOrder) {
    List<RuleSpec> rules = new ArrayList<>();
    for (CoreStage stage : inOrder) {
      rules.addAll(book().stage(stage.id()));
    }
    return new Stage(rules, compiler);
  }

  /** Returns the Java code of the PMU's driver. */
  public <D extends Driver> D driver(Class<D> kind) {
    synchronized (vocabulary) {
      if (driver == null) {
        Function<Binding, Driver> factory = vocabulary.driver(spec().java());
        driver = factory == null ? new Driver(this) : factory.apply(this);
      }
      if (!kind.isInstance(driver)) {
        throw new InputException("a term of another driver is used on " + pmu.name());
      }
      return kind.cast(driver);
    }
  }

  Binding of(SysfsPmu other, DriverSpec itsDriver) {
    return new Binding(machine, vocabulary, whole(), other, itsDriver);
  }

  Compiler compiler() {
    return compiler;
  }

  /** Returns what the user assumes of a fact, or else what its finder says, the same each time. */
  BoundFact settle(String name, ValueType type, Function<Binding, FactValue> finder) {
    synchronized (vocabulary) {
      BoundFact bound = facts.get(name);
      if (bound == null) {
        Map<String, String> assumptions = machine.assumptions();
        String assumed = assumptions.getOrDefault(name + "@" + pmu.name(), assumptions.get(name));
        bound =
            new BoundFact(
                name,
                type,
                assumed != null ? FactValue.given(type.parse(name, assumed)) : finder.apply(this));
        facts.put(name, bound);
      }
      return bound;
    }
  }
}
