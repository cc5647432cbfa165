package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.PmuDescription;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.tools.overview.Measurement;
import org.pmucaps.tools.overview.Overview;
import org.pmucaps.tools.overview.PmuKind;

/** A machine and its PMUs, as {@code show --json} prints them. */
public final class OverviewJson {
  private OverviewJson() {}

  public static JsonWriter of(Overview overview, Checker checker) {
    JsonWriter json = new JsonWriter().beginObject();
    json.put("caller", overview.machine().caller().toString());
    writeFacts(json, overview.facts());
    json.array("abilities", overview.abilities(), OverviewJson::writeAbility);
    json.key("pmus").beginArray();
    for (PmuKind kind : overview.kinds()) {
      kind.pmus().forEach(pmu -> writePmu(json, pmu, kind, checker));
    }
    json.endArray().array("hazards", overview.hazards(), AnswerJson::writeFinding);
    json.strings("unreadable", overview.machine().unreadable());
    return json.strings("warnings", overview.machine().warnings()).endObject();
  }

  public static JsonWriter of(SysfsPmu pmu, PmuKind kind, Checker checker) {
    JsonWriter json = new JsonWriter();
    writePmu(json, pmu, kind, checker);
    return json;
  }

  private static void writeAbility(JsonWriter json, Measurement ability) {
    json.beginObject().put("id", ability.id()).word("verdict", ability.verdict().outcome());
    ability.verdict().errno().ifPresent(errno -> json.put("errno", errno.name()));
    json.put("reason", ability.obstacle().orElse(null)).endObject();
  }

  private static void writePmu(JsonWriter json, SysfsPmu pmu, PmuKind kind, Checker checker) {
    PmuDescription description = checker.describe(pmu);
    json.beginObject().put("name", pmu.name()).put("kind", kind.name()).put("alias", pmu.alias());
    if (pmu.type() != SysfsPmu.NO_TYPE) {
      json.put("type", pmu.type());
    }
    json.put("driver", description.driver()).put("core", pmu.isCore());
    json.put("cpus", Objects.toString(pmu.cpus(), null))
        .put("cpumask", Objects.toString(pmu.cpumask(), null));
    json.key("formats").beginObject();
    pmu.formats().forEach((name, format) -> json.put(name, format.layout()));
    json.endObject();
    writeTexts(json, "format_notes", description.formatNotes());
    writeTexts(json, "caps", pmu.caps());
    json.key("fixed").beginObject();
    description.fixed().forEach((field, fact) -> writeFact(json.key(field.cName()), fact));
    writeFacts(json.endObject(), description.facts());
    json.array("events", List.copyOf(pmu.events().values()), OverviewJson::writeEvent).endObject();
  }

  private static void writeEvent(JsonWriter json, Alias event) {
    json.beginObject().put("name", event.name()).put("terms", event.terms());
    json.put("scale", event.scale()).put("unit", event.unit());
    json.put("per_pkg", event.perPackage()).put("snapshot", event.snapshot()).endObject();
  }

  private static void writeTexts(JsonWriter json, String key, Map<String, String> texts) {
    json.key(key).beginObject();
    texts.forEach(json::put);
    json.endObject();
  }

  private static void writeFacts(JsonWriter json, Map<String, FactValue> facts) {
    json.key("facts").beginObject();
    facts.forEach((name, fact) -> writeFact(json.key(name), fact));
    json.endObject();
  }

  private static void writeFact(JsonWriter json, FactValue fact) {
    json.beginObject().word("origin", fact.origin());
    if (fact.isKnown()) {
      writeValue(json.key("value"), fact.value());
      json.put("evidence", fact.evidence());
    } else {
      json.array("candidates", fact.values(), OverviewJson::writeValue).put("how", fact.evidence());
    }
    json.endObject();
  }

  private static void writeValue(JsonWriter json, Object value) {
    if (value instanceof Boolean truth) {
      json.value(truth.booleanValue());
    } else if (value instanceof Long number) {
      json.value(number.longValue());
    } else {
      json.value(value.toString());
    }
  }
}
