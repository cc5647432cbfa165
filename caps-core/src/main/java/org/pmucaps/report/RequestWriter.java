package org.pmucaps.report;

import java.util.Map;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.requests.RequestJson;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/** Requests and attrs as the JSON that {@link RequestReader} reads. */
public final class RequestWriter {
  private RequestWriter() {}

  /** Writes a request with attrs for its events, so that it can be read back on its own. */
  public static void write(JsonWriter json, Request request) {
    writeMembers(json.beginObject(), request);
    json.endObject();
  }

  /** Writes a request's keys into an open object, to which the caller may add its own. */
  public static void writeMembers(JsonWriter json, Request request) {
    json.put("id", request.id()).put("pid", request.pid()).put("cpu", request.cpu());
    if (!request.cpus().isEmpty()) {
      json.numbers("cpus", request.cpus());
    }
    if (request.flags() >>> 53 != 0) {
      json.key("flags").hex(request.flags());
    } else {
      json.put("flags", request.flags());
    }
    if (request.target() != Request.Target.OWN) {
      json.word("target", request.target());
    }
    if (request.caller() != null) {
      json.put("caller", request.caller().toString());
    }
    if (request.paranoid() != null) {
      json.put("paranoid", request.paranoid().longValue());
    }
    json.array("events", request.events(), (out, event) -> writeAttr(out, event.attr()));
  }

  /** Writes the fields that are not zero, a union by the name in effect. */
  public static void writeAttr(JsonWriter json, Attr attr) {
    writeFields(json.beginObject(), attr);
    json.endObject();
  }

  /** Returns a recording's groups, one a line, in a form that holds on any machine. */
  public static String lines(Paste recorded) {
    StringBuilder lines = new StringBuilder();
    for (Paste.Group group : recorded.groups()) {
      JsonWriter json = new JsonWriter().beginObject();
      if (group.place() == Paste.Place.ALL_CPUS) {
        json.put("pid", -1).put("cpus", RequestJson.ALL_CPUS);
      }
      json.array("events", group.request().events(), RequestWriter::writeNamed);
      lines.append(json.endObject().endLine());
    }
    return lines.toString();
  }

  private static void writeNamed(JsonWriter json, Event event) {
    Event.Source source = event.source();
    json.beginObject().put("name", source == null ? null : source.name()).put("pmu", event.pmu());
    writeFields(json, event.partialAttr());
    json.endObject();
  }

  private static void writeFields(JsonWriter json, Attr attr) {
    for (Field field : attr.fields()) {
      long value = attr.get(field);
      json.key(field.cName());
      if (field.isHex()) {
        json.hex(value);
      } else if (value >>> 53 != 0) {
        // Past 53 bits, readers that hold numbers as doubles would round.
        json.value(Long.toUnsignedString(value));
      } else {
        json.value(value);
      }
    }
    if (!attr.isComplete()) {
      json.array("unknown", attr.unknownFields(), (out, field) -> out.value(field.cName()));
    }
    Map<Integer, Long> extra = attr.extra();
    if (!extra.isEmpty()) {
      json.key("extra").beginObject();
      extra.forEach((offset, bits) -> json.key(offset.toString()).hex(bits));
      json.endObject();
    }
  }
}
