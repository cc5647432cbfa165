package org.pmucaps.tools.compare;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Verdict;

/** How a second machine differs from a first, and what each says to the same requests. */
public record Difference(Label first, Label second, List<Change> changes, List<Pair> requests) {
  /** One request's two verdicts. One is null where a perf command does not make the request. */
  public record Pair(String request, @Nullable Cell before, @Nullable Cell after) {
    public boolean differs() {
      return before == null || after == null || !before.gist().equals(after.gist());
    }

    /** Returns whether it stops being accepted, or stops working once it is. */
    public boolean isBreaking() {
      return before != null
          && before.outcome() == Verdict.Outcome.ACCEPTED
          && (after == null || !before.worse(after).equals(before));
    }
  }

  public static Difference of(
      Checker first, MachineAnswers before, Checker second, MachineAnswers after) {
    Set<String> requests = new LinkedHashSet<>(before.cells().keySet());
    requests.addAll(after.cells().keySet());
    return new Difference(
        Label.of(first.machine()),
        Label.of(second.machine()),
        Changes.between(first, second),
        requests.stream()
            .map(name -> new Pair(name, before.cells().get(name), after.cells().get(name)))
            .toList());
  }

  /** Returns how many things differ in meaning; notes do not. */
  public long differences() {
    return changes.stream().filter(change -> change.how() != Change.How.NOTE).count()
        + requests.stream().filter(Pair::differs).count();
  }

  public long breaking() {
    return breakingChanges().size() + requests.stream().filter(Pair::isBreaking).count();
  }

  public List<Change> breakingChanges() {
    return changes.stream().filter(Change::isBreaking).toList();
  }
}
