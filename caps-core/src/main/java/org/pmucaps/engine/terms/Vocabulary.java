package org.pmucaps.engine.terms;

import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.engine.expr.Expression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.Linker;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.FactSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** Every name that a set of rules may use. */
public final class Vocabulary implements Linker {
  private static final List<Extension> CORE =
      List.of(
          Extension.of(
              MachineTerms::declare,
              "config",
              "cpu",
              "has_pmu",
              "kernel",
              "missing",
              "lacks",
              "logged",
              "unloaded",
              "firmware",
              "process",
              "seccomp"),
          Extension.of(
              RequestTerms::declare,
              "attr",
              "cpu",
              "pid",
              "flags",
              "paranoid",
              "event",
              "target",
              "group",
              "session"),
          Extension.of(PmuTerms::declare, "pmu", "its"),
          Extension.of(SessionTerms::declare, "session", "bpf", "cpus", "rate"));

  private final RuleBook book;
  private final List<Extension> waiting = new ArrayList<>(CORE);
  private final Declarations declared = new Declarations();
  private final Map<LongBuffer, long[]> tables = new HashMap<>();
  private final Map<String, Expression> parsed = new HashMap<>();
  private final Map<String, Term> found = new HashMap<>();

  public Vocabulary(RuleBook book, List<Extension> drivers) {
    this.book = book;
    waiting.addAll(drivers);
  }

  public RuleBook book() {
    return book;
  }

  /** Returns the terms and facts that Java declares, by name. */
  public synchronized List<Term> terms() {
    while (!waiting.isEmpty()) {
      waiting.remove(0).declarer().accept(declared);
    }
    Stream<Term> read = Stream.of(MachineFact.values()).map(MachineTerms::term);
    return Stream.concat(read, declared.terms.values().stream())
        .sorted(Comparator.comparing(Term::name))
        .toList();
  }

  /**
   * Refuses rules with a name, a type or a stage that is wrong, whether or not a machine would use
   * them.
   */
  public void check() {
    new RuleCheck(this).run();
  }

  /**
   * Refuses an assumption that names no fact of a machine, or gives it a value that it cannot have.
   */
  public void checkAssumption(MachineSnapshot machine, String subject, String text) {
    String[] factAndPmu = subject.split("@", 2);
    Term term = factCalled(factAndPmu[0]);
    String name = term.name();
    ValueType type = term.type();
    if (factAndPmu.length > 1) {
      machine.requirePmu(factAndPmu[1]);
      if (!isPerPmu(name)) {
        throw new InputException(name + " is one fact for the whole machine: leave out @PMU");
      }
    }
    Optional<MachineFact> read = MachineFact.named(name);
    FactSpec spec = book.facts().get(name);
    if (spec != null) {
      type.parse(name, text, spec.hasDefault() ? List.of() : spec.values());
    } else if (read.isPresent()) {
      read.get().parse(text);
    } else if (type == ValueType.NUMBER && text.strip().startsWith("-")) {
      throw ValueType.mismatch(name, "0 or more", text);
    } else {
      type.parse(name, text, declared.choices.getOrDefault(name, any -> List.of()).apply(book));
    }
  }

  /** Returns whether a name is that of a fact that each PMU has for itself. */
  public synchronized boolean isPerPmu(String name) {
    return find(name) != null && declared.perPmu.contains(name);
  }

  @Override
  public Compiler compilerFor(Binding binding) {
    return new Compiler(new TermNames(this, binding), this);
  }

  @Override
  public synchronized BoundFact fact(Binding binding, String name) {
    Term term = factCalled(name);
    String argument =
        term.takesText() ? name.substring(term.name().length() + 1, name.length() - 1) : "";
    return (BoundFact) term.binder().apply(binding, argument).evidence.get(0);
  }

  @Override
  public Driver driverFor(Binding binding) {
    return Objects.requireNonNull(code(binding.spec())).factory().apply(binding);
  }

  @Override
  public synchronized long[] shared(long[] table) {
    return tables.computeIfAbsent(LongBuffer.wrap(table), key -> table);
  }

  /** Parses an expression once, for every machine and PMU that it is bound to. */
  synchronized Expression parse(String source) {
    return parsed.computeIfAbsent(source, Expression::parse);
  }

  synchronized List<String> names() {
    return Stream.of(
            AttrTerms.names(),
            terms().stream().map(Term::name).toList(),
            book.definitions().keySet(),
            book.behaviourNames(),
            book.facts().keySet())
        .flatMap(Collection::stream)
        .toList();
  }

  synchronized @Nullable Term find(String name) {
    return found.computeIfAbsent(name, this::lookUp);
  }

  /** Returns the Java of a driver, or null if it names some that does not exist. */
  synchronized Declarations.@Nullable Code code(DriverSpec driver) {
    wake(driver.java());
    return driver.java().isEmpty()
        ? new Declarations.Code(Driver.class, Driver::new)
        : declared.drivers.get(driver.java());
  }

  /** Returns the fact that is written NAME, or NAME(ARGUMENT). */
  private Term factCalled(String written) {
    int bracket = written.indexOf('(');
    String name = bracket < 0 ? written : written.substring(0, bracket);
    Term term = find(name);
    if (term == null || !term.isFact()) {
      List<String> facts =
          names().stream()
              .map(this::find)
              .filter(known -> known != null && known.isFact())
              .map(Term::name)
              .toList();
      throw new InputException(
          "no fact is called " + SafeText.quoted(name) + NearNames.hint(name, facts));
    } else if (term.takesText() ? bracket < 0 || !written.endsWith(")") : bracket >= 0) {
      throw new InputException("write this fact as " + name + (term.takesText() ? "(NAME)" : ""));
    }
    return term;
  }

  private @Nullable Term lookUp(String name) {
    Term term = AttrTerms.find(name);
    term = term != null ? term : MachineTerms.find(name, book);
    if (term == null) {
      wake(name);
      term = declared.terms.get(name);
    }
    return term;
  }

  private void wake(String name) {
    int dot = name.indexOf('.');
    String prefix = dot < 0 ? name : name.substring(0, dot);
    for (int i = waiting.size() - 1; i >= 0; i--) {
      if (waiting.get(i).prefixes().contains(prefix)) {
        waiting.remove(i).declarer().accept(declared);
      }
    }
  }
}
