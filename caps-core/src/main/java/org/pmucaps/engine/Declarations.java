package org.pmucaps.engine;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongBiFunction;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.ValueType;

/**
 * Where an {@link Extension} declares its names. Each {@code about} is one line of the reference.
 */
public final class Declarations {
  final Map<String, Term> terms = new LinkedHashMap<>();
  final Map<String, Function<Binding, Driver>> drivers = new HashMap<>();

  Declarations() {}

  /** Declares the code behind a {@code java} key of a {@code [[driver]]}. */
  public void driver(String name, Function<Binding, Driver> factory) {
    drivers.put(name, factory);
  }

  /** Declares a fact about the machine as a whole. */
  public void fact(String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    add(new Term(name, type, about, false, true, new FactBinder(name, type, finder, false)));
  }

  /**
   * Declares a fact that each PMU has for itself. {@code --assume NAME@PMU=VALUE} gives it for one.
   */
  public void pmuFact(
      String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    add(new Term(name, type, about, false, true, new FactBinder(name, type, finder, true)));
  }

  /** Declares a condition on the open in progress. */
  public void flag(String name, String about, Predicate<Run> test) {
    node(name, ValueType.BOOLEAN, about, run -> test.test(run) ? 1 : 0);
  }

  /** Declares a condition that the driver of the rule's PMU works out. */
  public <D extends Driver> void flag(
      String name, String about, Class<D> kind, BiPredicate<D, Run> test) {
    bound(
        name,
        ValueType.BOOLEAN,
        about,
        binding -> {
          D driver = binding.driver(kind);
          return run -> test.test(driver, run) ? 1 : 0;
        });
  }

  public void number(String name, String about, Node node) {
    node(name, ValueType.NUMBER, about, node);
  }

  public <D extends Driver> void number(
      String name, String about, Class<D> kind, ToLongBiFunction<D, Run> value) {
    bound(
        name,
        ValueType.NUMBER,
        about,
        binding -> {
          D driver = binding.driver(kind);
          return run -> value.applyAsLong(driver, run);
        });
  }

  public void text(String name, String about, Node.Text node) {
    node(name, ValueType.TEXT, about, node);
  }

  /** Declares a Boolean, a number or a String that is fixed once the machine and the PMU are. */
  public void constant(String name, ValueType type, String about, Function<Binding, Object> value) {
    bound(name, type, about, binding -> Nodes.constant(value.apply(binding)));
  }

  /** Declares a term that prepares itself once for each machine or PMU. */
  public void bound(String name, ValueType type, String about, Function<Binding, Node> binder) {
    add(
        new Term(
            name,
            type,
            about,
            false,
            false,
            (binding, none) -> BoundExpression.of(type, binder.apply(binding))));
  }

  /** Declares a fact that takes an argument, as {@code config('CONFIG_CGROUP_PERF')} does. */
  public void lookup(
      String name, ValueType type, String about, BiFunction<Binding, String, FactValue> finder) {
    add(
        new Term(
            name,
            type,
            about,
            true,
            true,
            (binding, argument) ->
                binding
                    .settle(
                        name + "(" + argument + ")", type, same -> finder.apply(binding, argument))
                    .compiled()));
  }

  void add(Term term) {
    if (terms.put(term.name(), term) != null) {
      throw new IllegalStateException(term.name() + " is declared twice");
    }
  }

  public void node(String name, ValueType type, String about, Node node) {
    add(AttrTerms.fixed(name, about, BoundExpression.of(type, node)));
  }
}
