package org.pmucaps.tools.compare;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.requests.JsonWriter;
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

  /** Writes it with these of its changes. */
  public void write(JsonWriter json, List<Change> shown) {
    json.beginObject();
    first.write(json.key("a"));
    second.write(json.key("b"));
    json.put("differs", differences() > 0).put("breaking", breaking() > 0);
    json.array("changes", shown, Difference::write);
    json.array("requests", requests, Difference::write);
    json.endObject();
  }

  private static void write(JsonWriter json, Change change) {
    json.beginObject()
        .word("kind", change.kind())
        .strings("pmus", change.pmus())
        .put("name", change.name().isEmpty() ? null : change.name())
        .word("change", change.how())
        .put("a", change.before())
        .put("b", change.after())
        .put("breaking", change.isBreaking())
        .endObject();
  }

  private static void write(JsonWriter json, Pair pair) {
    json.beginObject().put("request", pair.request());
    write(json, "a", pair.before());
    write(json, "b", pair.after());
    json.put("breaking", pair.isBreaking()).endObject();
  }

  private static void write(JsonWriter json, String key, @Nullable Cell cell) {
    if (cell != null) {
      cell.writeMembers(json.key(key).beginObject());
      json.endObject();
    }
  }
}
