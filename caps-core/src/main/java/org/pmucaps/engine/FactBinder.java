package org.pmucaps.engine;

import java.util.function.Function;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.ValueType;

/** Binds a fact's name to what is known of it on one machine, or on one PMU. */
record FactBinder(String name, ValueType type, Function<Binding, FactValue> finder, boolean perPmu)
    implements Term.Binder {
  @Override
  public BoundExpression bind(Binding binding, String argument) {
    return (perPmu ? binding : binding.whole()).settle(name, type, finder).compiled();
  }
}
