package org.pmucaps.engine.terms;

import java.util.function.Function;
import java.util.function.Predicate;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Scope;
import org.pmucaps.engine.syscall.Run;

/** A term that Java works out from the run in progress. True is 1 and false is 0. */
@FunctionalInterface
public interface RunNode extends Node {
  long of(Run run);

  @Override
  default long value(Scope scope) {
    return of((Run) scope);
  }

  static Node flag(Predicate<Run> test) {
    return scope -> test.test((Run) scope) ? 1 : 0;
  }

  static Node text(Function<Run, String> text) {
    Node.Text node = scope -> text.apply((Run) scope);
    return node;
  }
}
