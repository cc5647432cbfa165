package org.pmucaps.engine.terms;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.machine.FactValue;
import org.pmucaps.rules.ValueType;

/**
 * A name that conditions may use.
 *
 * @param takesText whether it is written with an argument, as in {@code
 *     pmu.has_file('format/ldlat')}
 * @param isFact whether it is a fact about the machine, which {@code --assume} can give
 * @param driver the kind of driver whose events have it, or null if it needs no PMU
 * @param binder gives the term its meaning on one machine or PMU, for an argument
 */
public record Term(
    String name,
    ValueType type,
    String about,
    boolean takesText,
    boolean isFact,
    @Nullable Class<? extends Driver> driver,
    BiFunction<Binding, String, BoundExpression> binder) {
  /** Returns a term that means the same on every machine. */
  static Term fixed(String name, String about, BoundExpression meaning) {
    return new Term(name, meaning.type, about, false, false, null, (binding, none) -> meaning);
  }

  /** Returns a fact about the machine as a whole. */
  static Term fact(String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    return new Term(
        name,
        type,
        about,
        false,
        true,
        null,
        (binding, none) -> binding.whole().settle(name, type, finder).expression());
  }
}
