package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.model.Verdict;

/**
 * The unknown things that a result rests on so far, as a stack: an operator that another operand
 * decides takes its own doubts back. A guess turns a doubt into one of the {@link Choices}.
 */
public final class Doubts {
  private final Choices choices;

  // Not a List: its size is read around every condition, and the JIT then needs no type check.
  private final ArrayList<Doubt> stack = new ArrayList<>();
  private boolean guesses = true;

  Doubts(Choices choices) {
    this.choices = choices;
  }

  public Choices choices() {
    return choices;
  }

  public boolean any() {
    return !stack.isEmpty();
  }

  /** Returns a mark for the doubts that come after this moment. */
  public int mark() {
    return stack.size();
  }

  /** Takes back the doubts since a mark, and returns whether there were any. */
  public boolean dropSince(int mark) {
    boolean any = stack.size() > mark;
    if (any) {
      stack.subList(mark, stack.size()).clear();
    }
    return any;
  }

  public List<Verdict.Missing> missingSince(int mark) {
    return missing(stack.subList(mark, stack.size()));
  }

  boolean guesses() {
    return guesses;
  }

  /** From here on unknown facts have no value, so that only what is certain comes out. */
  public void stopGuessing() {
    guesses = false;
  }

  /** Evaluates a condition without a guess. What would need one stays on the stack. */
  public boolean holdsWithoutGuessing(BoundExpression condition, Scope scope) {
    boolean before = guesses;
    guesses = false;
    boolean holds = condition.node.value(scope) != 0;
    guesses = before;
    return holds;
  }

  void add(Doubt doubt) {
    stack.add(doubt);
  }

  /** Returns the index of the value that a fact has been given, or -1. */
  int chosen(BoundFact fact) {
    return guesses ? choices.of(fact) : -1;
  }

  /** Gives an unknown fact a value, and returns whether it was still without one. */
  boolean choose(BoundFact fact) {
    if (fact.known != null || !guesses || fact.candidates() == 0 || chosen(fact) >= 0) {
      return false;
    }
    choices.choose(fact, fact.candidates(), () -> List.of(fact.missing()));
    return true;
  }

  /** Gives one fact among the doubts since a mark a value, and if it can, drops them all. */
  boolean chooseFactSince(int mark) {
    for (int i = mark; i < stack.size(); i++) {
      if (stack.get(i) instanceof BoundFact fact && choose(fact)) {
        return dropSince(mark);
      }
    }
    return false;
  }

  /** Guesses the answer to a question, in place of the doubts since a mark. */
  boolean guess(Object question, int mark) {
    List<Doubt> reasons = List.copyOf(stack.subList(mark, stack.size()));
    dropSince(mark);
    return choices.choose(question, 2, () -> missing(reasons)) == 1;
  }

  private static List<Verdict.Missing> missing(List<Doubt> doubts) {
    return doubts.stream().map(Doubt::missing).toList();
  }

  interface Doubt {
    Verdict.Missing missing();
  }
}
