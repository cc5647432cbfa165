package org.pmucaps.input.events;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.text.Numbers;

/** Replays the strings that perf 7.3 encoded or rejected. */
class RecordedEncodingsTest {
  static List<String> machines() {
    return Fixtures.names("encodings", ".jsonl");
  }

  @ParameterizedTest
  @MethodSource("machines")
  void encodesAsPerfDoes(String machine) throws IOException {
    EventEncoder encoder = new EventEncoder(Fixtures.host(machine));
    List<String> lines =
        Files.readAllLines(Fixtures.FOLDER.resolve("encodings/" + machine + ".jsonl"));
    assertThat(lines).isNotEmpty();
    for (String line : lines) {
      JsonObject recorded = JsonParser.parseString(line).getAsJsonObject();
      String text = recorded.get("event").getAsString();
      List<Attr> expected =
          recorded.has("invalid") ? List.of() : List.of(attr(recorded.getAsJsonObject("attr")));
      assertThat(encoded(encoder, text)).as(text).isEqualTo(expected);
    }
  }

  private static List<Attr> encoded(EventEncoder encoder, String text) {
    try {
      return encoder.encode(text).stream()
          .flatMap(List::stream)
          .filter(event -> event.problem() == null)
          .map(Event::attr)
          .map(attr -> attr.with(Field.SIZE, 0))
          .toList();
    } catch (SyntaxException rejected) {
      return List.of();
    }
  }

  private static Attr attr(JsonObject fields) {
    Attr.Builder attr = Attr.builder().set(Field.SIZE, 0);
    for (String name : fields.keySet()) {
      attr.set(
          Field.named(name).orElseThrow(), Numbers.parse(fields.get(name).getAsString(), name));
    }
    return attr.build();
  }
}
