package org.pmucaps.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Cli;

class DiffCommandTest {
  private static final String VHE = Cli.machine("arm64-6.12-vhe");

  /** Compares the machine with an edited copy. */
  private static Cli.Result diff(String regex, String replacement, String... options)
      throws IOException {
    String capture = Files.readString(Cli.ROOT.resolve(VHE));
    String edited = capture.replaceAll(regex, replacement);
    assertThat(edited).isNotEqualTo(capture);
    List<String> arguments = new ArrayList<>(List.of("diff", VHE, "-"));
    arguments.addAll(List.of(options));
    return Cli.pipe(edited, arguments.toArray(new String[0]));
  }

  private static List<String> changes(Cli.Result result) {
    return result.json().get(0).getAsJsonArray("changes").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .map(change -> change.get("kind").getAsString() + " " + change.get("change").getAsString())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          format/cycacc:config:12    | format/cycacc:config:11    | format moved      | 1 | 1
          format/cycacc:config:12    | format/cycacc:config:12-13 | format widened    | 1 | 0
          format/sinkid:config2:0-31 | format/sinkid:config2:0-15 | format narrowed   | 1 | 1
          .*/cs_etm/.*               | ''                         | pmu went          | 1 | 1
          events/cpu_cycles:         | events/renamed:            | event went        | 1 | 1
          cpu_cycles:event=0x0011    | cpu_cycles:event=0x12      | event moved       | 1 | 1
          (.*/cs_etm/)type:11        | '$0\\n$1events/new:cycacc' | event came        | 1 | 0
          (.*/cs_etm/)type:11        | '$0\\n$1attr/exclude_hv:1' | fixed-field came  | 1 | 1
          7 .0,8000003f. counters    | 5 (0,8000000f) counters    | trait narrowed    | 1 | 1
          armv8_pmuv3/cpus:0-1       | armv8_pmuv3/cpus:0         | cpus narrowed     | 1 | 1
          perf_event_paranoid:3      | perf_event_paranoid:2      | permission widened | 1 | 0
          perf_event_max_stack:127   | perf_event_max_stack:64    | fact narrowed     | 1 | 1
          .*perf_event_max_stack.*   | ''                         | fact note         | 0 | 0
          cs_etm/type:11             | cs_etm/type:77             | type note         | 0 | 0
          """)
  void tellsWhatAnEditMeans(String regex, String replacement, String change, int status, int gate)
      throws IOException {
    String lines = replacement.replace("\\n", "\n");
    Cli.Result result = diff(regex, lines, "--json");

    assertThat(changes(result)).contains(change);
    assertThat(result.status()).isEqualTo(status);
    assertThat(diff(regex, lines, "--breaking").status()).isEqualTo(gate);
  }

  @Test
  void spellingIsNoChange() throws IOException {
    assertThat(changes(diff("cpu_cycles:event=0x0011", "cpu_cycles:config=17", "--json")))
        .isEmpty();
    assertThat(diff("125.00", "50.00").out()).contains("no difference in meaning");
  }

  @Test
  void aRequestThatStopsBeingAcceptedBreaks() throws IOException {
    String moved = "cs_etm/type:77";
    Cli.Result named =
        diff("cs_etm/type:11", moved, "--breaking", "--caller", "root", "-e", "cs_etm//");
    Cli.Result raw =
        diff(
            "cs_etm/type:11",
            moved,
            "--breaking",
            "--json",
            "--caller",
            "root",
            "-e",
            "dummy",
            "--set",
            "type=11",
            "--set",
            "config=0");
    JsonObject pair = raw.json().get(0).getAsJsonArray("requests").get(0).getAsJsonObject();

    assertThat(named.status()).isZero();
    assertThat(raw.status()).isOne();
    assertThat(pair.getAsJsonObject("a").get("verdict").getAsString()).isEqualTo("accepted");
    assertThat(pair.getAsJsonObject("b").get("errno").getAsString()).isEqualTo("ENOENT");
  }

  @Test
  void aValueThatFitsOnlyOneMachineIsTheOthersRefusal() {
    String flag = Cli.machine("arm64-6.12-vhe");
    String level = Cli.machine("arm64-7.3-vhe");
    String events = "cs_etm/timestamp/u,cs_etm/timestamp=9/u";

    Cli.Result result = Cli.run("diff", flag, level, "--caller", "root", "-e", events);

    assertThat(result.status()).isOne();
    assertThat(result.out())
        .containsPattern("! +cs_etm/timestamp/u +accepted +refused")
        .containsPattern("cs_etm/timestamp=9/u +refused +accepted")
        .contains("timestamp needs a value");
    assertThat(Cli.run("check", "--machine", level, "-e", events).status()).isEqualTo(2);
    assertThat(Cli.run("diff", flag, level, "-e", "cs_etm/timestamp").status()).isEqualTo(2);
  }

  @Test
  void aPerfCommandThatOpensAnotherEventSaysSo() {
    Cli.Result result =
        Cli.run(
            "diff",
            Cli.machine("x86-6.1-icelake"),
            Cli.machine("x86-6.12-nopmu"),
            "--caller",
            "root",
            "--",
            "perf record -e cycles -a");

    assertThat(result.out())
        .containsPattern("cycles on B: perf quietly carries on with .*cpu-clock");
  }

  @Test
  void aPastedRequestIsCalledByItsLeaderToo() {
    String machine = Cli.machine("x86-6.12-nopmu");
    String pasted = "cpu-clock: type: 1, size: 112, disabled: 1";

    Cli.Result result =
        Cli.pipe(pasted, "diff", machine, machine, "--caller", "root", "--from", "-");

    assertThat(result.out()).containsPattern("1 cpu-clock +accepted +accepted");
  }

  @Test
  void requestsPairUpByTheirTextAlsoOnAHybridCpu() {
    Cli.Result result =
        Cli.run(
            "diff",
            Cli.machine("x86-6.1-icelake"),
            Cli.machine("x86-6.12-alderlake"),
            "--json",
            "-e",
            "cycles,{cycles,branches}:u,{cycles,branches}:k");

    assertThat(result.json().get(0).getAsJsonArray("requests").asList())
        .map(JsonElement::getAsJsonObject)
        .allMatch(pair -> pair.has("a") && pair.has("b"))
        .map(pair -> pair.get("request").getAsString())
        .containsExactly("cycles", "{cycles,branches}:u", "{cycles,branches}:k");
    assertThat(changes(result)).contains("rule came", "rule went");
  }

  @Test
  void aChangedBehaviourIsDescribed() {
    Cli.Result result =
        Cli.run("diff", Cli.machine("x86-6.1-icelake"), Cli.machine("x86-7.3-icelake"));

    assertThat(result.out()).containsPattern("kernel.config3 +only on B: The attr has config3");
  }
}
