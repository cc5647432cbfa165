package org.pmucaps.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Summary;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.PerfVersion;

/** One answer for a session, as a JSON object. */
public final class SummaryJson {
  private SummaryJson() {}

  public static JsonWriter of(
      Summary summary,
      @Nullable Invocation command,
      List<String> notes,
      @Nullable List<CommandFix> fixes) {
    JsonWriter json = begin(summary, command);
    json.array(
        "findings",
        summary.causes(),
        (out, cause) ->
            AnswerJson.beginFinding(out, cause.finding())
                .strings("events", cause.names())
                .endObject());
    if (!summary.missing().isEmpty()) {
      json.array("missing", summary.missing(), AnswerJson::writeMissing);
    }
    if (!notes.isEmpty()) {
      json.strings("notes", notes);
    }
    if (fixes != null) {
      json.array("fixes", fixes, (out, fix) -> AnswerJson.writeFix(out, fix.fix(), fix.run()));
    }
    return json.endObject();
  }

  static JsonWriter begin(Summary summary, @Nullable Invocation command) {
    JsonWriter json = new JsonWriter().beginObject().word("verdict", summary.outcome());
    summary.likely().ifPresent(likely -> json.word("likely", likely));
    if (summary.errno() != null) {
      json.put("errno", summary.errno().name());
    }
    if (command != null && !command.command().isSimpleperf()) {
      json.strings("perf", command.versions().stream().map(PerfVersion::toString).toList());
    }
    return json;
  }
}
