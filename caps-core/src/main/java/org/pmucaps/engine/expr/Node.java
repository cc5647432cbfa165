package org.pmucaps.engine.expr;

/**
 * An expression bound to a machine. True is 1 and false is 0.
 *
 * <p>The third truth value is carried beside the result: a node that reads something unknown leaves
 * a doubt on the {@link Scope}, and an {@code &&} or {@code ||} that another operand decides takes
 * its operands' doubts back.
 */
@FunctionalInterface
public interface Node {
  long value(Scope scope);

  /** Returns the value of an expression whose type is text. */
  default String text(Scope scope) {
    return Long.toString(value(scope));
  }

  /** A node whose type is text. */
  interface Text extends Node {
    @Override
    String text(Scope scope);

    @Override
    default long value(Scope scope) {
      throw new IllegalStateException("text has no numeric value");
    }
  }
}
