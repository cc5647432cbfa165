package org.pmucaps.engine;

/**
 * An expression bound to a machine. True is 1 and false is 0.
 *
 * <p>The third truth value is carried beside the result: a node that reads something unknown leaves
 * a doubt on the {@link Run}, and an {@code &&} or {@code ||} that another operand decides takes
 * its operands' doubts back.
 */
@FunctionalInterface
public interface Node {
  long value(Run run);

  /** Returns the value of an expression whose type is text. */
  default String text(Run run) {
    return Long.toString(value(run));
  }

  /** A node whose type is text. */
  interface Text extends Node {
    @Override
    String text(Run run);

    @Override
    default long value(Run run) {
      throw new IllegalStateException("text has no numeric value");
    }
  }
}
