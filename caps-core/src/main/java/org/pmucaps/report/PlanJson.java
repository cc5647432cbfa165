package org.pmucaps.report;

import java.util.List;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Plan;

/** A plan as a JSON object. */
public final class PlanJson {
  private PlanJson() {}

  /** With detail, it has the text's sentences too. */
  public static JsonWriter of(Plan plan, StatLine lines, boolean detail) {
    List<StatLine.Line> commands = plan.passes().stream().map(lines::of).toList();
    JsonWriter whole = new JsonWriter().beginObject();
    if (detail) {
      whole
          .put("headline", PlanText.headline(plan).toString())
          .strings("remarks", commands.stream().map(StatLine.Line::remark).toList());
      PlanText.multiplexed(plan, lines)
          .ifPresent(line -> whole.put("multiplexed_command", line.text()));
    }
    Sentences sentences = new Sentences(lines.decoder());
    return whole
        .array(
            "passes",
            plan.passes(),
            (json, pass) -> {
              json.beginArray();
              pass.forEach(request -> RequestWriter.write(json, request));
              json.endArray();
            })
        .put("fewest", plan.fewest())
        .array(
            "seats",
            plan.seats(),
            (json, seat) ->
                json.beginObject()
                    .put("event", EventNames.of(seat.event()))
                    .put("pass", seat.pass())
                    .put("pmu", seat.pmu())
                    .put("counter", seat.counter())
                    .put("share", seat.share())
                    .put("added", seat.added())
                    .put("bpf", seat.bpf())
                    .endObject())
        .strings("commands", commands.stream().map(StatLine.Line::text).toList())
        .array(
            "left_out",
            plan.leftOut(),
            (json, verdict) ->
                new AnswerJson(true, false)
                    .begin(json, verdict)
                    .put("headline", detail ? sentences.whole(verdict) : null)
                    .endObject())
        .array("findings", plan.findings(), AnswerJson::writeFinding)
        .put("descriptors", plan.descriptors())
        .put("all_counters_use_bpf", plan.allCountersUseBpf())
        .endObject();
  }
}
