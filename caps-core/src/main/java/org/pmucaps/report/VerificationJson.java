package org.pmucaps.report;

import java.util.List;
import org.pmucaps.tools.verify.Reply;
import org.pmucaps.tools.verify.Trial;
import org.pmucaps.tools.verify.Verification;

/** What a real kernel answered, as JSON. */
public final class VerificationJson {
  private VerificationJson() {}

  public static JsonWriter of(Verification result, List<String> files) {
    return new JsonWriter()
        .beginObject()
        .put("seed", result.seed())
        .put("requests", result.requests())
        .put("opened", result.opened())
        .put("agrees", result.count(Trial.Outcome.AGREES))
        .put("mismatches", result.count(Trial.Outcome.MISMATCH))
        .put("unknown", result.count(Trial.Outcome.UNKNOWN))
        .put("transient", result.count(Trial.Outcome.TRANSIENT))
        .array(
            "missing",
            result.missing(),
            (json, fact) ->
                json.beginObject()
                    .put("fact", fact.getKey())
                    .put("requests", fact.getValue().longValue())
                    .endObject())
        .array(
            "causes",
            result.causes(),
            (json, cause) ->
                writeMismatch(
                    json.beginObject().put("requests", cause.requests()), cause.example()))
        .array(
            "examples",
            result.mismatches(),
            (json, trial) -> writeMismatch(json.beginObject(), trial))
        .strings("files", files)
        .endObject();
  }

  /** Returns a line of a recording. */
  public static JsonWriter of(Trial trial) {
    JsonWriter json = new JsonWriter().beginObject();
    RequestWriter.writeMembers(json, trial.predicted().request());
    return writeReply(json, trial.reply()).endObject();
  }

  static JsonWriter writeReply(JsonWriter json, Reply reply) {
    json.key("kernel").beginObject().key("errno").value(reply.opened() ? null : reply.errnoName());
    return (reply.opened() ? json : json.put("event", reply.event())).endObject();
  }

  /** Writes the rest of an object that has been begun. */
  private static void writeMismatch(JsonWriter json, Trial trial) {
    RequestWriter.write(json.key("request"), trial.predicted().request());
    new AnswerJson(false, false)
        .write(writeReply(json, trial.reply()).key("predicted"), trial.predicted());
    json.endObject();
  }
}
