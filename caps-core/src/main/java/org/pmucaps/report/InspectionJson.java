package org.pmucaps.report;

import java.nio.ByteOrder;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.pmucaps.input.perfdata.EtmMetadata;
import org.pmucaps.input.perfdata.Inspection;
import org.pmucaps.input.perfdata.Readers;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.input.perfdata.Recording.Entry;
import org.pmucaps.input.perfdata.TracePid;

/** Writes an inspection's keys into an open object. What the file does not say is left out. */
public final class InspectionJson {
  private InspectionJson() {}

  public static void writeMembers(JsonWriter json, Inspection inspection) {
    Recording recording = inspection.recording();
    json.put("pipe", recording.pipe())
        .put("byte_order", recording.order().equals(ByteOrder.BIG_ENDIAN) ? "big" : "little")
        .put("compressed", recording.compressed());
    writeRecorder(json, recording.recorder());
    json.array(
            "events",
            recording.events(),
            (out, event) -> RequestWriter.writeAttr(out, event.attr()))
        .strings("names", inspection.names())
        .numbers("leaders", recording.events().stream().map(Entry::leader).toList());
    writeMap(json, "pmu_mappings", recording.pmuTypes(), json::put);
    writeMap(
        json, "pmu_caps", recording.pmuCaps(), (pmu, caps) -> writeMap(json, pmu, caps, json::put));
    writeMap(json, "pmu_cpus", recording.pmuCpus(), json::put);
    json.put("trace", recording.trace());
    TracePid pid = inspection.pid();
    if (recording.etm() != null) {
      writeEtm(json, recording.etm(), pid == null ? TracePid.Register.NONE : pid.register());
    }
    if (pid != null) {
      json.put("pid_format", pid.register().label()).put("pid_evidence", pid.evidence());
    }
    json.put("oldest_perf", inspection.readers().oldest().map(Object::toString).orElse(null))
        .array("perf_needs", inspection.readers().needs(), InspectionJson::writeNeed)
        .strings("warnings", inspection.warnings());
  }

  private static void writeRecorder(JsonWriter json, Recording.Recorder recorder) {
    json.put("recorder", recorder.tool())
        .put("arch", recorder.arch())
        .put("osrelease", recorder.osrelease())
        .put("cpu", recorder.cpu())
        .put("cpuid", recorder.cpuid());
    if (recorder.cpus() > 0) {
      json.put("cpus", recorder.cpus());
    }
    if (!recorder.command().isEmpty()) {
      json.strings("command", recorder.command());
    }
  }

  private static void writeEtm(JsonWriter json, EtmMetadata etm, TracePid.Register register) {
    json.key("cs_etm")
        .beginObject()
        .put("header_version", etm.version())
        .put("cpus", etm.cpus())
        .put("pid_format", register.label())
        .put("pid_format_word", etm.hasPidFormatWord())
        .put("pmu_type", etm.pmuType())
        .put("snapshot", etm.snapshot())
        .put("fault", etm.fault())
        .array("tracers", etm.blocks(), InspectionJson::writeBlock)
        .endObject();
  }

  private static void writeBlock(JsonWriter json, EtmMetadata.Block block) {
    json.beginObject().put("cpu", block.cpu()).put("kind", block.tracer().label());
    writeMap(json, "parameters", block.parameters(), (name, value) -> json.key(name).hex(value));
    json.endObject();
  }

  private static void writeNeed(JsonWriter json, Readers.Need need) {
    json.beginObject()
        .put("since", Objects.toString(need.since(), null))
        .put("fatal", need.fatal())
        .put("why", need.why())
        .endObject();
  }

  private static <T> void writeMap(
      JsonWriter json, String key, Map<String, T> map, BiConsumer<String, T> member) {
    if (!map.isEmpty()) {
      json.key(key).beginObject();
      map.forEach(member);
      json.endObject();
    }
  }
}
