package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.pmucaps.model.Verdict;

/**
 * One way that the unknown facts may be. A run picks the likeliest value of each as it meets it,
 * and {@link #next} then moves depth-first to a way that has not been run.
 */
public final class Choices {
  private final List<Choice> made = new ArrayList<>();

  /** Starts with nothing chosen. */
  public Choices() {}

  /** Starts from the choices of an earlier run, to repeat it. */
  public Choices(List<Choice> earlier) {
    made.addAll(earlier);
  }

  /** Returns the index of the value chosen for something, or -1 if it is still open. */
  int of(Object subject) {
    for (Choice choice : made) {
      if (choice.subject.equals(subject)) {
        return choice.index;
      }
    }
    return -1;
  }

  public int choose(Object subject, int count, Supplier<List<Verdict.Missing>> missing) {
    int index = of(subject);
    if (index < 0) {
      made.add(new Choice(subject, 0, count, missing));
    }
    return Math.max(index, 0);
  }

  public boolean next() {
    while (!made.isEmpty()) {
      Choice last = made.remove(made.size() - 1);
      if (last.index + 1 < last.count) {
        made.add(new Choice(last.subject, last.index + 1, last.count, last.missing));
        return true;
      }
    }
    return false;
  }

  public List<Choice> made() {
    return made.isEmpty() ? List.of() : List.copyOf(made);
  }

  /**
   * One value picked among {@code count}.
   *
   * @param subject a fact, or a condition that no list of values can settle
   * @param missing what would have made the choice needless
   */
  public record Choice(
      Object subject, int index, int count, Supplier<List<Verdict.Missing>> missing) {}
}
