package org.pmucaps.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Cli;
import org.pmucaps.cli.Main;
import org.pmucaps.cli.console.Console;
import org.pmucaps.testing.Golden;

class CheckCommandTest {
  private static final String MACHINE = Cli.machine("x86-6.12-nopmu");
  private static final String ACCEPTED = "{\"events\":[\"task-clock:u\"]}\n";
  private static final String REFUSED = "{\"events\":[\"cycles:u\"]}\n";
  private static final String UNKNOWN =
      "{\"events\":[{\"type\":1,\"unknown\":[\"config\"],\"exclude_kernel\":1}]}\n";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      privilege | x86-6.12-nopmu | -e task-clock:k,{faults,task-clock} --caller user --paranoid 2
      absent    | x86-6.12-nopmu | -e task-clock:u,cs_etm/pid/u --paranoid 2
      set-field | x86-6.12-nopmu | -e task-clock:u --set sample_freq=999999999 --cpu 0-1 --paranoid 2
      attr      | x86-6.12-nopmu | --from caps-cli/src/test/resources/golden/requests.jsonl
      in-effect | arm64-6.12-vhe | -e cycles:h,cycles:I --caller root
      """)
  void printsWhatItDidBefore(String name, String machine, String options) {
    String line = "check --machine " + Cli.machine(machine) + " " + options;

    Golden.check(Golden.CLI.resolve("check/" + name + ".txt"), Cli.run(line.split(" ")).out());
    Golden.check(
        Golden.CLI.resolve("check/" + name + ".jsonl"),
        Cli.run((line + " --json --effects").split(" ")).out());
  }

  @Test
  void aLongBatchIsAnsweredInOrder() {
    List<String> ids = IntStream.range(0, 5000).mapToObj(Integer::toString).toList();
    String batch =
        ids.stream()
            .map(
                id ->
                    "{\"id\":\""
                        + id
                        + "\",\"events\":[{\""
                        + (id.equals("2500") ? "typo" : "type")
                        + "\":1}]}\n")
            .collect(Collectors.joining());

    Cli.Result result =
        Cli.pipe(
            batch,
            "check",
            "--no-fixes",
            "--batch",
            "-",
            "--machine",
            Cli.machine("x86-6.12-nopmu"));

    assertThat(result.out().lines().map(line -> line.replaceFirst(".*?\"id\":\"(\\d+).*", "$1")))
        .isEqualTo(ids);
    assertThat(result.status()).isEqualTo(2);
  }

  @Test
  void everyEventStringThatAFixOffersIsAccepted() {
    String text = check("", "-e", "{task-clock,faults}", "--caller", "user").out();
    List<String> offers = text.lines().filter(line -> line.startsWith("  = use: ")).toList();

    assertThat(offers).isNotEmpty();
    for (String offer : offers) {
      String arguments = offer.substring("  = use: ".length()).replace("'", "");
      assertThat(check("", arguments.split(" ")).status()).as(offer).isZero();
    }
  }

  @Test
  void theStatusIsTheFirstOf2130() {
    assertThat(batch(ACCEPTED).status()).isZero();
    assertThat(batch(UNKNOWN + ACCEPTED).status()).isEqualTo(3);
    assertThat(batch(REFUSED + UNKNOWN + ACCEPTED).status()).isEqualTo(1);
    assertThat(batch(REFUSED + "{oops\n" + UNKNOWN).status()).isEqualTo(2);
  }

  @Test
  void strictFailsOnAWarning() {
    assertThat(check("", "-e", "task-clock:u", "--set", "size=64", "--set", "config3=1").status())
        .isZero();
    assertThat(
            check("", "-e", "task-clock:u", "--set", "size=64", "--set", "config3=1", "--strict")
                .status())
        .isEqualTo(1);
    assertThat(check("", "-e", "task-clock:u", "--strict").status()).isZero();
  }

  @Test
  void aBatchGoesOnAfterABadLine() {
    List<JsonObject> answers =
        batch(ACCEPTED + "{\"id\":\"x\",\"events\":[\"a/\"]}\n" + REFUSED).json();

    assertThat(answers)
        .map(answer -> answer.get("id").getAsString())
        .containsExactly("1", "x", "3");
    assertThat(answers.get(1).keySet()).containsExactly("line", "id", "error");
    assertThat(answers.get(2).get("errno").getAsString()).isEqualTo("ENOENT");
  }

  @Test
  void aRequestsOwnCallerBeatsTheCommandLines() {
    String requests =
        "{\"events\":[\"task-clock\"]}\n{\"caller\":\"root\",\"events\":[\"task-clock\"]}";

    assertThat(check(requests, "--batch", "-", "--caller", "user").json())
        .map(answer -> answer.get("verdict").getAsString())
        .containsExactly("refused", "accepted");
  }

  @Test
  void fixesCanBeTurnedOff() {
    assertThat(batch(REFUSED).json().get(0).has("fixes")).isTrue();
    assertThat(check(REFUSED, "--batch", "-", "--no-fixes").json().get(0).has("fixes")).isFalse();
  }

  @Test
  void aCoProcessHasEachAnswerBeforeItAsksAgain() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<Long> answersWhenAsking = new ArrayList<>();
    InputStream peer =
        new InputStream() {
          private final byte[] request = ACCEPTED.getBytes(UTF_8);
          private int sent;

          @Override
          public int read() {
            if (sent % request.length == 0) {
              answersWhenAsking.add(out.toString(UTF_8).lines().count());
            }
            return sent == 3 * request.length ? -1 : request[sent++ % request.length];
          }

          @Override
          public int read(byte[] buffer, int offset, int length) {
            int next = read();
            buffer[offset] = (byte) next;
            return next < 0 ? -1 : 1;
          }
        };

    Main.run(
        List.of("check", "--machine", MACHINE, "--batch", "-"),
        new Console(peer, out, out, Cli.plain()));

    assertThat(answersWhenAsking).containsExactly(0L, 1L, 2L, 3L);
  }

  private static Cli.Result batch(String requests) {
    return check(requests, "--batch", "-");
  }

  private static Cli.Result check(String input, String... options) {
    return Cli.pipe(
        input,
        Stream.concat(
                Stream.of("check", "--machine", MACHINE, "--paranoid", "2"), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void aSummaryIsOneObjectWhoseFixesAreCommands() {
    Cli.Result result =
        Cli.run(
            "check",
            "--machine",
            Cli.machine("x86-6.12-sapphirerapids"),
            "--paranoid",
            "2",
            "--summary",
            "--",
            "perf record -g ./app");
    JsonObject summary = result.json().get(0);

    assertThat(result.json()).hasSize(1);
    assertThat(result.status()).isEqualTo(1);
    assertThat(summary.get("verdict").getAsString()).isEqualTo("refused");
    assertThat(summary.get("errno").getAsString()).isEqualTo("EACCES");
    assertThat(summary.getAsJsonArray("fixes").asList())
        .map(
            fix ->
                fix.getAsJsonObject().get("commands")
                    + " "
                    + fix.getAsJsonObject().get("run").getAsString())
        .containsExactly(
            "null perf record --user-callchains -g ./app",
            "null sudo perf record -g ./app",
            "[\"sudo sysctl kernel.perf_event_paranoid=1\"] perf record -g ./app");
  }
}
