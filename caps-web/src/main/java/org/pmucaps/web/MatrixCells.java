package org.pmucaps.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.pmucaps.Answer;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;
import org.pmucaps.report.JsonWriter;

/** A verdict for each event or group as it was written, which is alike on every machine. */
final class MatrixCells {
  private static final int MOST_COLUMNS = 8;

  private MatrixCells() {}

  static String of(Answer answer) {
    Map<String, Verdict> worst = new LinkedHashMap<>();
    for (Verdict verdict : answer.verdicts()) {
      worst.merge(
          name(verdict.request().events()),
          verdict,
          (first, next) -> first.accepted() || fails(next) ? next : first);
    }
    JsonWriter json = new JsonWriter().beginArray();
    if (worst.size() <= MOST_COLUMNS) {
      worst.forEach(
          (name, verdict) ->
              json.beginObject()
                  .put("name", name)
                  .word("verdict", fails(verdict) ? Verdict.Outcome.REFUSED : verdict.outcome())
                  .put("errno", verdict.errno().map(Errno::name).orElse(null))
                  .put("runs", !verdict.neverRuns())
                  .endObject());
    }
    return json.endArray().toString();
  }

  private static boolean fails(Verdict verdict) {
    return verdict.outcome() == Verdict.Outcome.REFUSED
        || verdict.findings().stream().anyMatch(one -> one.severity() == Finding.Severity.ERROR);
  }

  private static String name(List<Event> group) {
    String names =
        group.stream()
            .map(Event::source)
            .map(source -> source == null ? "" : source.name())
            .collect(Collectors.joining(","));
    return group.size() == 1 ? names : "{" + names + "}";
  }
}
