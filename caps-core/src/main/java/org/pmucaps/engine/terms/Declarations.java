package org.pmucaps.engine.terms;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.ValueType;

/**
 * Where an {@link Extension} declares its names. Each {@code about} is one line of the reference.
 */
public final class Declarations {
  final Map<String, Term> terms = new LinkedHashMap<>();
  final Set<String> perPmu = new HashSet<>();
  final Map<String, Code> drivers = new HashMap<>();
  final Map<String, Function<RuleBook, List<String>>> choices = new HashMap<>();

  Declarations() {}

  /** Declares the code behind a {@code java} key of a {@code [[driver]]}. */
  public <D extends Driver> void driver(String name, Class<D> kind, Function<Binding, D> factory) {
    drivers.put(name, new Code(kind, factory));
  }

  /** Declares a fact about the machine as a whole. */
  public void fact(String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    add(Term.fact(name, type, about, finder));
  }

  /**
   * Declares a fact that each PMU has for itself. {@code --assume NAME@PMU=VALUE} gives it for one.
   */
  public void pmuFact(
      String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    perPmu.add(name);
    add(
        new Term(
            name,
            type,
            about,
            false,
            true,
            null,
            (binding, none) -> binding.settle(name, type, finder).expression()));
  }

  /** Declares a fact that takes an argument, as {@code config('CONFIG_CGROUP_PERF')} does. */
  void lookup(String name, String about, BiFunction<MachineSnapshot, String, FactValue> finder) {
    add(
        new Term(
            name,
            ValueType.BOOLEAN,
            about,
            true,
            true,
            null,
            (binding, argument) ->
                binding
                    .settle(
                        name + "(" + argument + ")",
                        ValueType.BOOLEAN,
                        same -> finder.apply(binding.machine(), argument))
                    .expression()));
  }

  /** Declares all the values that a fact of type text can be given. */
  public void choices(String fact, Function<RuleBook, List<String>> values) {
    choices.put(fact, values);
  }

  /** Declares a condition on the run in progress. */
  public void flag(String name, String about, Predicate<Run> test) {
    node(name, ValueType.BOOLEAN, about, RunNode.flag(test));
  }

  public void number(String name, String about, RunNode value) {
    node(name, ValueType.NUMBER, about, value);
  }

  public void text(String name, String about, Function<Run, String> text) {
    node(name, ValueType.TEXT, about, RunNode.text(text));
  }

  /** Declares a Boolean, a number or a String that is fixed once the machine and the PMU are. */
  public void constant(String name, ValueType type, String about, Function<Binding, Object> value) {
    bound(name, type, about, binding -> Nodes.constant(value.apply(binding)));
  }

  /** Declares a term that prepares itself once for each machine or PMU. */
  public void bound(String name, ValueType type, String about, Function<Binding, Node> binder) {
    plain(name, type, about, null, binding -> BoundExpression.of(type, binder.apply(binding)));
  }

  /** Returns the place for terms that only the events of one kind of driver have. */
  public <D extends Driver> DriverTerms<D> of(Class<D> kind) {
    return new DriverTerms<>(this, kind);
  }

  void ofPmu(
      String name, ValueType type, String about, Function<SysfsPmu, BoundExpression> binder) {
    plain(name, type, about, null, binding -> binder.apply(binding.pmu()));
  }

  void ofPmuWithText(
      String name,
      ValueType type,
      String about,
      BiFunction<SysfsPmu, String, BoundExpression> binder) {
    add(
        new Term(
            name,
            type,
            about,
            true,
            false,
            null,
            (binding, text) -> binder.apply(binding.pmu(), text)));
  }

  void ofDriver(
      String name, ValueType type, String about, Function<Binding, BoundExpression> binder) {
    plain(name, type, about, Driver.class, binder);
  }

  void plain(
      String name,
      ValueType type,
      String about,
      @Nullable Class<? extends Driver> kind,
      Function<Binding, BoundExpression> binder) {
    add(new Term(name, type, about, false, false, kind, (binding, none) -> binder.apply(binding)));
  }

  void bits(String name, String about, int word, long mask) {
    node(name, ValueType.NUMBER, about, new Nodes.Bits(word, mask, 0));
  }

  void situation(String name, String about, long bit) {
    node(name, ValueType.BOOLEAN, about, new Nodes.BitTest(OpenEvent.SITUATION, bit, true));
  }

  void node(String name, ValueType type, String about, Node node) {
    add(Term.fixed(name, about, BoundExpression.of(type, node)));
  }

  void add(Term term) {
    if (terms.put(term.name(), term) != null) {
      throw new IllegalStateException(term.name() + " is declared twice");
    }
  }

  record Code(Class<? extends Driver> kind, Function<Binding, ? extends Driver> factory) {}
}
