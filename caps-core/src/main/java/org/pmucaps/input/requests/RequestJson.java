package org.pmucaps.input.requests;

import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Limits;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** A request as a JSON object. */
public final class RequestJson {
  /** As {@code cpus}, every CPU that the group's PMU serves. */
  public static final String ALL_CPUS = "all";

  /**
   * A recording adds "kernel", the answer that a real kernel gave, which is no part of a request.
   */
  private static final List<String> KEYS =
      List.of(
          "id", "pid", "cpu", "flags", "caller", "paranoid", "events", "target", "cpus", "kernel");

  private final JsonCursor json;
  private final MixedGroup group;
  private int seenKeys;
  private @Nullable String id;
  private int pid;
  private @Nullable Integer cpu;
  private List<Integer> cpus = List.of();
  private boolean allCpus;
  private long flags;
  private Request.Target target = Request.Target.OWN;
  private @Nullable Caller caller;
  private @Nullable Integer paranoid;

  private RequestJson(JsonCursor json, MixedGroup group) {
    this.json = json;
    this.group = group;
  }

  static Request read(JsonCursor json, int line, MixedGroup group) throws IOException {
    RequestJson reading = new RequestJson(json, group);
    json.beginObject();
    while (json.hasNext()) {
      reading.member(json.nextName());
    }
    json.endObject();
    return reading.build(line);
  }

  private void member(String written) throws IOException {
    int key = KEYS.indexOf(written);
    key = key >= 0 ? key : KEYS.indexOf(JsonCursor.canonical(written));
    if (key < 0) {
      String hint = NearNames.hint(written, KEYS);
      throw new InputException(
          "a request has no key "
              + SafeText.quoted(written)
              + (hint.isEmpty() ? "; an attr's fields go inside \"events\":[{...}]" : hint));
    }
    AttrJson.once((seenKeys & (1 << key)) != 0);
    seenKeys |= 1 << key;
    if (json.skipNull()) {
      return;
    }
    switch (KEYS.get(key)) {
      case "id" -> id = json.text("a string");
      case "pid" -> pid = integer();
      case "cpu" -> cpu = integer();
      case "cpus" -> cpus = cpus();
      case "flags" -> flags = json.unsigned();
      case "target" -> target = target(json.text("own, other-user or cgroup"));
      case "caller" -> caller = caller(json.text("root, user or names of capabilities"));
      case "paranoid" -> paranoid = integer();
      case "events" -> events();
      default -> json.skipValue();
    }
  }

  private int integer() throws IOException {
    return (int) json.signed(Integer.MIN_VALUE, Integer.MAX_VALUE);
  }

  private List<Integer> cpus() throws IOException {
    if (json.peek() != JsonToken.BEGIN_ARRAY) {
      String list = json.text("an array of CPUs, or a list such as \"0-3,8\"");
      allCpus = list.equals(ALL_CPUS);
      return allCpus ? List.of() : CpuSet.parse(list).toList();
    }
    List<Integer> listed = new ArrayList<>();
    json.beginArray();
    while (json.hasNext()) {
      listed.add((int) json.signed(0, Limits.HIGHEST_CPU));
    }
    json.endArray();
    return listed.stream().distinct().toList();
  }

  private static Caller caller(String names) {
    return switch (names) {
      case "root" -> Caller.ROOT;
      case "user" -> Caller.USER;
      default -> Caller.of(names);
    };
  }

  private static Request.Target target(String name) {
    for (Request.Target target : Request.Target.values()) {
      if (target.name().equalsIgnoreCase(name.strip().replace('-', '_'))) {
        return target;
      }
    }
    throw new InputException("expected own, other-user or cgroup, not " + SafeText.quoted(name));
  }

  private void events() throws IOException {
    if (json.peek() != JsonToken.BEGIN_ARRAY) {
      event();
      return;
    }
    json.beginArray();
    while (json.hasNext()) {
      event();
    }
    json.endArray();
  }

  private void event() throws IOException {
    switch (json.peek()) {
      case BEGIN_OBJECT -> group.addAttr(AttrJson.read(json));
      case STRING -> group.add(json.nextString());
      default -> throw json.mismatch("an attr or an event string");
    }
  }

  private Request build(int line) {
    if (allCpus) {
      cpus = group.servedCpus();
    }
    int first = cpu != null ? cpu : cpus.isEmpty() ? -1 : cpus.get(0);
    if (!cpus.isEmpty() && cpus.get(0) != first) {
      throw new InputException("cpu is " + first + ", but cpus starts with " + cpus.get(0));
    }
    List<Event> events = group.on(first);
    if (events.isEmpty()) {
      throw new InputException("a request needs \"events\": an array of attrs or event strings");
    }
    String name = id != null ? id : Integer.toString(line);
    return new Request(
        name,
        pid,
        first,
        cpus.size() > 1 ? cpus : List.of(),
        flags,
        target,
        caller,
        paranoid,
        events);
  }
}
