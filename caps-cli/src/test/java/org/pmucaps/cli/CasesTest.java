package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Small inputs, many modelled on public reports, each with its right exit status and words. */
class CasesTest {
  private static final String FOLDER = "fixtures/cases/";

  static List<Named<JsonObject>> cases() throws IOException {
    return Files.readAllLines(Cli.ROOT.resolve(FOLDER + "cases.jsonl")).stream()
        .map(line -> JsonParser.parseString(line).getAsJsonObject())
        .map(one -> Named.of(one.get("name").getAsString(), one))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void holds(JsonObject expected) {
    Cli.Result result =
        Cli.run(
            expected.getAsJsonArray("args").asList().stream()
                .map(word -> word.getAsString().replace("CASES/", FOLDER))
                .toArray(String[]::new));
    String why = expected.get("why").getAsString();

    assertThat(result.out() + result.err())
        .as(why)
        .containsPattern(expected.get("says").getAsString());
    assertThat(result.status())
        .as(why)
        .isIn(
            expected.getAsJsonArray("exit").asList().stream().map(JsonElement::getAsInt).toList());
  }
}
