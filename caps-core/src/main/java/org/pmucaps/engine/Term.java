package org.pmucaps.engine;

import org.pmucaps.machine.ValueType;

/**
 * A name that conditions may use.
 *
 * @param takesText whether it is written with an argument, as in {@code pmu.has_format('ldlat')}
 * @param isFact whether it is a fact about the machine, which {@code --assume} can give
 */
public record Term(
    String name, ValueType type, String about, boolean takesText, boolean isFact, Binder binder) {
  /** Gives a term its meaning on one machine or PMU. */
  public interface Binder {
    BoundExpression bind(Binding binding, String argument);
  }
}
