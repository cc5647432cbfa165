package org.pmucaps.engine.expr;

/** Something that a condition reads and that a finding quotes. */
public interface Evidence {
  /** Returns its name, its value and where that comes from; empty if there is nothing to say. */
  String quote(Scope scope);
}
