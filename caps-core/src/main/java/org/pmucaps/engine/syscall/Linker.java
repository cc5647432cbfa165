package org.pmucaps.engine.syscall;

import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Compiler;

/**
 * Supplies what rule files name and Java provides. It is also the lock under which rules are bound.
 */
public interface Linker {
  /** Returns a compiler whose names mean what they do on one machine or PMU. */
  Compiler compilerFor(Binding binding);

  BoundFact fact(Binding binding, String name);

  /** Makes the driver of a binding's PMU. */
  Driver driverFor(Binding binding);

  /**
   * Returns one copy of an index's table: a server's numbered PMUs have thousands that are equal.
   */
  long[] shared(long[] table);
}
