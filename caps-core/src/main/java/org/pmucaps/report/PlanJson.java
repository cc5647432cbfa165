package org.pmucaps.report;

import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Plan;

/** A plan as a JSON object. */
public final class PlanJson {
  private PlanJson() {}

  public static JsonWriter of(Plan plan, StatLine lines) {
    return new JsonWriter()
        .beginObject()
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
        .strings("commands", plan.passes().stream().map(pass -> lines.of(pass).text()).toList())
        .array("left_out", plan.leftOut(), new AnswerJson(true, false)::write)
        .array("findings", plan.findings(), AnswerJson::writeFinding)
        .put("descriptors", plan.descriptors())
        .put("all_counters_use_bpf", plan.allCountersUseBpf())
        .endObject();
  }
}
