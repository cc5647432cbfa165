package org.pmucaps.report;

import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.tools.compare.Cell;
import org.pmucaps.tools.compare.Change;
import org.pmucaps.tools.compare.Difference;
import org.pmucaps.tools.compare.Label;
import org.pmucaps.tools.compare.MachineClass;

/** What {@code diff} and {@code fleet} found, as JSON. */
public final class ComparisonJson {
  private ComparisonJson() {}

  public static JsonWriter of(Difference difference, List<Change> shown) {
    return of(difference, shown, (json, change) -> begin(json, change).endObject());
  }

  /** Returns every change, each also in the words of the text. */
  public static JsonWriter inDetail(Difference difference, RuleBook book) {
    return of(
        difference,
        difference.changes(),
        (json, change) ->
            begin(json, change)
                .put("subject", DifferenceText.subject(change))
                .put("text", DifferenceText.what(change, book))
                .endObject());
  }

  private static JsonWriter of(
      Difference difference, List<Change> shown, BiConsumer<JsonWriter, Change> writer) {
    JsonWriter json = new JsonWriter().beginObject();
    write(json.key("a"), difference.first());
    write(json.key("b"), difference.second());
    return json.put("differs", difference.differences() > 0)
        .put("breaking", difference.breaking() > 0)
        .array("changes", shown, writer)
        .array("requests", difference.requests(), ComparisonJson::write)
        .endObject();
  }

  static JsonWriter of(MachineClass machines) {
    return new JsonWriter()
        .beginObject()
        .put("class", machines.number())
        .put("machines", machines.captures().size())
        .put("arch", machines.arch())
        .strings("kernels", machines.kernels())
        .strings("cpus", machines.cpus())
        .array(
            "requests",
            machines.cells().entrySet(),
            (json, cell) ->
                finish(json.beginObject().put("request", cell.getKey()), cell.getValue()))
        .strings("captures", machines.captures())
        .endObject();
  }

  private static void write(JsonWriter json, Label label) {
    json.beginObject()
        .put("arch", label.arch())
        .put("kernel", label.kernel())
        .put("cpu", label.cpu())
        .put("caller", label.caller().toString())
        .endObject();
  }

  private static JsonWriter begin(JsonWriter json, Change change) {
    json.beginObject().word("kind", change.kind()).strings("pmus", change.pmus());
    json.put("name", change.name().isEmpty() ? null : change.name()).word("change", change.how());
    return json.put("a", change.before())
        .put("b", change.after())
        .put("breaking", change.isBreaking());
  }

  private static void write(JsonWriter json, Difference.Pair pair) {
    json.beginObject().put("request", pair.request());
    if (pair.before() != null) {
      finish(json.key("a").beginObject(), pair.before());
    }
    if (pair.after() != null) {
      finish(json.key("b").beginObject(), pair.after());
    }
    json.put("breaking", pair.isBreaking()).endObject();
  }

  /** Writes a cell's keys, which are those of an answer, and ends the object. */
  private static void finish(JsonWriter json, Cell cell) {
    json.word("verdict", cell.outcome()).put("errno", Objects.toString(cell.errno(), null));
    if (cell.event() != null) {
      json.put("event", cell.event().longValue());
    }
    if (cell.neverRuns()) {
      json.put("runs", false);
    }
    json.put("rule", cell.rule()).put("reason", cell.reason()).endObject();
  }
}
