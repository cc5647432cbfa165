package org.pmucaps.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.requests.BadRequest;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.verify.LiveVerdict;

/**
 * A verdict as a JSON object.
 *
 * @param fixes whether to work out and write the fixes
 * @param effects whether to write how the machine treats each event
 */
public record AnswerJson(boolean fixes, boolean effects) {
  public void write(JsonWriter json, Verdict verdict) {
    begin(json, verdict).endObject();
  }

  JsonWriter begin(JsonWriter json, Verdict verdict) {
    Request request = verdict.request();
    List<Verdict.Missing> missing = verdict.missing();
    json.beginObject().put("id", request.id()).word("verdict", verdict.outcome());
    verdict.likely().ifPresent(likely -> json.word("likely", likely));
    if (verdict.errno().isPresent()) {
      json.put("errno", verdict.errno().get().name());
    }
    if (verdict.event().isPresent()) {
      json.put("event", verdict.event().getAsInt());
    }
    writePossibleErrnos(json, verdict);
    if (verdict.neverRuns()) {
      json.put("runs", false);
    }
    writeNames(json, request.events());
    json.array("findings", verdict.findings(), AnswerJson::writeFinding);
    if (!missing.isEmpty()) {
      json.array("missing", missing, AnswerJson::writeMissing);
    }
    if (effects) {
      json.array("effects", verdict.effects(), AnswerJson::writeEffect);
    }
    if (fixes) {
      json.array("fixes", verdict.fixes(), (out, fix) -> writeFix(out, fix, null));
    }
    if (verdict instanceof LiveVerdict live) {
      VerificationJson.writeReply(json, live.reply());
    }
    return json;
  }

  static void writePossibleErrnos(JsonWriter json, Verdict verdict) {
    if (!verdict.possibleErrnos().isEmpty()) {
      json.strings("possible_errnos", verdict.possibleErrnos().stream().map(Errno::name).toList());
    }
  }

  /** Returns the answer to something that could not be read. */
  public static JsonWriter of(InputException error) {
    JsonWriter json = new JsonWriter().beginObject();
    if (error instanceof BadRequest bad) {
      json.put("line", bad.line()).put("id", bad.id());
    }
    return json.put("error", error.getMessage()).endObject();
  }

  public static void writeFinding(JsonWriter json, Finding finding) {
    beginFinding(json, finding).endObject();
  }

  static JsonWriter beginFinding(JsonWriter json, Finding finding) {
    json.beginObject().put("rule", finding.rule()).word("severity", finding.severity());
    if (finding.errno() != null) {
      json.put("errno", finding.errno().name());
    }
    json.put("event", finding.event()).put("message", finding.message());
    if (!finding.blamed().isEmpty()) {
      json.key("fields").beginArray();
      Field previous = null;
      for (Field.Bits bits : finding.blamed()) {
        if (bits.field() != previous) {
          json.value(bits.field().cName());
        }
        previous = bits.field();
      }
      json.endArray();
    }
    if (!finding.evidence().isEmpty()) {
      json.strings("evidence", finding.evidence());
    }
    return json;
  }

  public static void writeMissing(JsonWriter json, Verdict.Missing missing) {
    beginMissing(json, missing).endObject();
  }

  static JsonWriter beginMissing(JsonWriter json, Verdict.Missing missing) {
    return json.beginObject().put("fact", missing.fact()).put("how", missing.how());
  }

  static void writeFix(JsonWriter json, Fix fix, @Nullable String run) {
    writeResult(beginFix(json, fix, fix.summary()), fix, run).endObject();
  }

  static JsonWriter beginFix(JsonWriter json, Fix fix, String summary) {
    json.beginObject().word("grade", fix.grade()).put("summary", summary);
    if (!fix.commands().isEmpty()) {
      json.strings("commands", fix.commands());
    }
    if (!fix.settings().isEmpty()) {
      json.key("settings").beginObject();
      fix.settings().forEach((name, value) -> json.put(name, value.longValue()));
      json.endObject();
    }
    return json;
  }

  /** Writes what a fix comes to: a command, or else requests. */
  static JsonWriter writeResult(JsonWriter json, Fix fix, @Nullable String run) {
    return run != null
        ? json.put("run", run)
        : json.array("requests", fix.requests(), RequestWriter::write);
  }

  private static void writeEffect(JsonWriter json, Verdict.Effect effect) {
    json.beginObject().put("event", effect.event()).put("pmu", effect.pmu());
    RequestWriter.writeAttr(json.key("attr"), effect.attr());
    json.strings("counted", effect.counted()).endObject();
  }

  /** One event string can become several requests, so an answer says which events it is about. */
  private static void writeNames(JsonWriter json, List<Event> events) {
    if (events.stream().allMatch(event -> event.source() != null)) {
      json.array("names", events, (out, event) -> out.value(EventNames.of(event)));
      json.array("pmus", events, (out, event) -> out.value(event.pmu()));
    }
  }
}
