package org.pmucaps.input.perfcmd;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.Numbers;

/** Compares each command's opens with those that perf 7.3 printed. */
class RecordedCommandsTest {
  private static final long PAGE = 4096;

  private record Run(String on, boolean leads, Attr attr) {}

  static List<Named<JsonObject>> pairs() throws IOException {
    return Files.readAllLines(Fixtures.FOLDER.resolve("perf-commands/opens.jsonl")).stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .map(pair -> Named.of(pair.get("command").getAsString(), pair))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void opensWhatPerfOpens(JsonObject pair) {
    Session session =
        Checks.firstTry(
            pair.get("machine").getAsString(),
            Caller.ROOT,
            null,
            pair.get("command").getAsString());

    assertThat(predictedByCpu(session)).isEqualTo(recordedByCpu(pair));
    long pages = pair.has("mmap_bytes") ? pair.get("mmap_bytes").getAsLong() / PAGE - 1 : 0;
    assertThat(session.options().mmapPages()).isEqualTo(pages);
  }

  private static Map<Integer, List<Run>> predictedByCpu(Session session) {
    Map<Integer, List<Run>> opens = new TreeMap<>();
    for (Request request : session.requests()) {
      String on = request.pid() == -1 ? "all" : "task";
      on = request.target() == Request.Target.CGROUP ? "cgroup" : on;
      for (int cpu : request.cpus().isEmpty() ? List.of(request.cpu()) : request.cpus()) {
        for (int i = 0; i < request.events().size(); i++) {
          opens
              .computeIfAbsent(cpu, key -> new ArrayList<>())
              .add(new Run(on, i == 0, request.attrs().get(i)));
        }
      }
    }
    return opens;
  }

  private static Map<Integer, List<Run>> recordedByCpu(JsonObject pair) {
    Map<Integer, List<Run>> opens = new TreeMap<>();
    for (JsonElement element : pair.getAsJsonArray("opens")) {
      JsonObject open = element.getAsJsonObject();
      Attr attr = attr(open.getAsJsonObject("attr"));
      opens
          .computeIfAbsent(open.get("cpu").getAsInt(), key -> new ArrayList<>())
          .add(new Run(open.get("on").getAsString(), open.get("leads").getAsBoolean(), attr));
    }
    return opens;
  }

  private static Attr attr(JsonObject printed) {
    Attr.Builder attr = Attr.builder();
    for (String name : printed.keySet()) {
      Field field = Field.named(name).orElseThrow();
      String text = printed.get(name).getAsString();
      attr.set(
          field,
          MaskNames.of(field)
              .map(names -> names.parse(text).orElseThrow())
              .orElseGet(() -> Numbers.parse(text, name)));
    }
    return attr.build();
  }
}
