package org.pmucaps.web;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.pmucaps.Capabilities;
import org.pmucaps.Fact;
import org.pmucaps.Machine;
import org.pmucaps.Pmu;
import org.pmucaps.Preflight;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Finding;
import org.pmucaps.report.JsonWriter;

/** A machine for the page: what the chosen caller may measure, its PMUs and its facts. */
final class MachineJson {
  private static final String PARANOID = "sysctl.perf_event_paranoid";

  private MachineJson() {}

  static String of(Preflight preflight, Call call) {
    Machine own = preflight.machine();
    Machine called = call.given("caller").map(Caller::of).map(own::withCaller).orElse(own);
    Capabilities machine =
        Preflight.of(
                call.given("paranoid")
                    .map(level -> called.assuming(PARANOID, level))
                    .orElse(called))
            .capabilities();
    JsonWriter json = new JsonWriter().beginObject();
    json.put("summary", own.toString()).put("caller", own.caller().toString());
    json.put("paranoid", value(preflight.capabilities().fact(PARANOID)));
    json.array("abilities", machine.abilities(), MachineJson::writeAbility);
    json.array(
        "kinds",
        machine.pmus().stream()
            .collect(Collectors.groupingBy(Pmu::kind, LinkedHashMap::new, Collectors.toList()))
            .values(),
        MachineJson::writeKind);
    json.array("hazards", machine.hazards(), MachineJson::writeHazard);
    json.array("facts", machine.facts().values(), MachineJson::writeFact);
    return json.strings("warnings", own.warnings()).endObject().toString();
  }

  private static void writeAbility(JsonWriter json, Capabilities.Ability ability) {
    json.beginObject().put("id", ability.id()).word("verdict", ability.verdict().outcome());
    json.put("obstacle", ability.obstacle().orElse(null)).endObject();
  }

  private static void writeKind(JsonWriter json, List<Pmu> alike) {
    Pmu pmu = alike.get(0);
    json.beginObject().put("kind", pmu.kind()).put("first", pmu.name()).put("pmus", alike.size());
    json.put("about", pmu.about()).put("core", pmu.isCore());
    json.put("system", pmu.cpumask().isPresent() && !pmu.isCore());
    pmu.counters().number().ifPresent(counters -> json.put("counters", counters));
    pmu.cpus().ifPresent(cpus -> json.put("cpus", cpus.size()));
    json.put("events", pmu.events().size()).put("terms", pmu.formats().size());
    json.array("fixed", pmu.fixedFields().values(), MachineJson::writeFact).endObject();
  }

  private static void writeHazard(JsonWriter json, Finding hazard) {
    json.beginObject().put("rule", hazard.rule()).word("severity", hazard.severity());
    json.put("message", hazard.message()).strings("evidence", hazard.evidence()).endObject();
  }

  private static void writeFact(JsonWriter json, Fact fact) {
    json.beginObject().put("name", fact.name()).put("value", value(fact));
    json.put("evidence", fact.evidence()).endObject();
  }

  private static String value(Fact fact) {
    return Objects.toString(fact.value().orElse("unknown"));
  }
}
