package org.pmucaps.engine.expr;

import java.util.List;
import org.pmucaps.model.Verdict;

/**
 * What expressions are evaluated against.
 *
 * <p>Code that reads a fact here never meets "unknown": it gets one of the values that the fact may
 * have, and the work is repeated for the others. What cannot be listed leaves a doubt, and a result
 * with a doubt proves nothing.
 */
public abstract class Scope {
  private final Doubts doubts;

  protected Scope(Choices choices) {
    this.doubts = new Doubts(choices);
  }

  /** Returns some bits of one of the words that expressions read. */
  public abstract long bits(int word, long mask);

  /** Returns a key for this point of the run, so each use of a condition is guessed apart. */
  protected abstract int position();

  public final Doubts doubts() {
    return doubts;
  }

  /**
   * Evaluates a condition. One that no fact's value settles is taken to be false, and then true.
   */
  public final boolean holds(BoundExpression condition) {
    if (condition.node instanceof Nodes.Constant constant) {
      return constant.number() != 0;
    }
    int mark = doubts.mark();
    long value = number(condition);
    return (doubts.mark() == mark || !doubts.guesses())
        ? value != 0
        : doubts.guess(List.of(condition, position()), mark);
  }

  public final long number(BoundExpression expression) {
    int mark = doubts.mark();
    long value = expression.node.value(this);
    while (doubts.mark() != mark && doubts.chooseFactSince(mark)) {
      value = expression.node.value(this);
    }
    return value;
  }

  public final String text(BoundExpression expression) {
    int mark = doubts.mark();
    String text = expression.node.text(this);
    while (doubts.mark() != mark && doubts.chooseFactSince(mark)) {
      text = expression.node.text(this);
    }
    return text;
  }

  public final boolean is(BoundFact fact) {
    return number(fact) != 0;
  }

  public final long number(BoundFact fact) {
    if (fact.known != null) {
      return fact.known.number();
    }
    doubts.choose(fact);
    return fact.value(this);
  }

  public final String text(BoundFact fact) {
    doubts.choose(fact);
    return fact.text(this);
  }

  /** Says that the result being worked out rests on a fact that is not known. */
  public final void doubt(BoundFact fact) {
    doubts.add(fact);
  }

  /** Says that the result rests on something unknown that is not a named fact. */
  public final void doubt(Verdict.Missing missing) {
    doubts.add(() -> missing);
  }
}
