package org.pmucaps;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Plan;
import org.pmucaps.testing.Fixtures;

/** JSON with detail, which says what the text does. */
class DetailTest {
  static final String STRACE =
      "perf_event_open({type=PERF_TYPE_HARDWARE, size=64, config=0, exclude_kernel=1, exclude_idle=1}, 0, -1, -1, 0) = -1 EOPNOTSUPP";
  static final String HEX = "0000000040000000" + "00".repeat(56);

  private static final Setup USER = Setup.DEFAULT.by(Caller.USER).atParanoid(2);
  private static final Preflight ARM = on("arm64-6.12-vhe");
  private static final Preflight INTEL = on("x86-6.1-icelake");

  static Preflight on(String machine) {
    return Preflight.of(Machine.read(Fixtures.capture(machine)));
  }

  static JsonObject summary(Answer answer) {
    return detailed(report -> report.printSummary(answer));
  }

  private static JsonObject summary(Preflight preflight, String text) {
    return summary(preflight.check(Question.fromText(text).with(USER)));
  }

  private static JsonObject detailed(Consumer<Report> print) {
    StringBuilder out = new StringBuilder();
    print.accept(Report.json(out).withDetail(true));
    assertThat(out.toString()).hasLineCount(1);
    return JsonParser.parseString(out.toString()).getAsJsonObject();
  }

  private static String text(Consumer<Report> print) {
    StringBuilder out = new StringBuilder();
    print.accept(Report.text(out));
    return out.toString().replaceAll("\\s+", " ");
  }

  private static List<JsonObject> items(JsonObject object, String key) {
    return object.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static String string(JsonObject object, String key) {
    return object.get(key).getAsString();
  }

  private static JsonObject finding(JsonObject summary, String rule) {
    return items(summary, "findings").stream()
        .filter(finding -> string(finding, "rule").equals(rule))
        .findFirst()
        .orElseThrow(() -> new AssertionError(summary));
  }

  /** Returns a finding's quote, with brackets around each mark. */
  private static String marked(JsonObject summary, String rule) {
    JsonObject quote = finding(summary, rule).getAsJsonObject("quote");
    StringBuilder text = new StringBuilder(string(quote, "text"));
    JsonArray marks = quote.getAsJsonArray("marks");
    for (int i = marks.size() - 1; i >= 0; i--) {
      JsonArray mark = marks.get(i).getAsJsonArray();
      text.insert(mark.get(1).getAsInt(), ']').insert(mark.get(0).getAsInt(), '[');
    }
    return text + (quote.has("label") ? " " + string(quote, "label") : "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "cycles:u|cycles:u opens",
        "cycles:uI|cycles:uI gets EOPNOTSUPP (Operation not supported)",
        "cylces|cylces fails",
        "cs:u,faults:u|all 2 requests open",
        "perf record -a ls|perf record fails with EACCES (Permission denied)",
        "perf stat -M nosuch ls|perf stat depends on a fact that the capture lacks"
      })
  void theHeadlineIsAWholeStatement(String text, String headline) {
    JsonObject summary = summary(ARM, text);

    assertThat(string(summary, "headline")).isEqualTo(headline);
    assertThat(text(report -> report.print(ARM.check(Question.fromText(text).with(USER)))))
        .contains("assumed: " + string(summary, "assumed"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "arm.exclude-idle|cs:u, cycles:u[I]",
        "event.not-on-this-machine|perf record -e 'cycles:u,[cylces]' ls",
        "arm.exclude-idle|cd /tmp && perf record --event=\"cycles\":u[I] ls",
        "access.cpu-wide|perf record [-a]g -e cycles:u ls",
        "access.kernel-callchain|perf record -a[g] -e cycles:u ls",
        "access.cpu-wide|perf stat [-a] -v [-C 0] -e cs:u ls",
        "arm.no-branch-stack|perf record -a [-b] -e cycles:u ls",
        "software.branch-stack|perf record [-j any] -o x -e cpu-clock:u ls",
        "access.physical-addresses|perf record [--phys-data] -d ls"
      })
  void theTermAtFaultIsMarkedAsItWasTyped(String rule, String expected) {
    assertThat(marked(summary(ARM, expected.replaceAll("[\\[\\]]", "")), rule)).isEqualTo(expected);
  }

  @Test
  void nothingIsQuotedOfACommandWhoseWordsAreInnocent() {
    JsonObject summary = summary(ARM.check(Question.fromText("perf record -g ls")));

    assertThat(finding(summary, "access.locked-out").has("quote")).isFalse();
    assertThat(string(summary, "command")).isEqualTo("perf record -g ls");
  }

  @Test
  void anAttrIsQuotedFromItsOwnPartOfThePaste() {
    String other = STRACE.replace(", exclude_idle=1", "").replace("-1 EOPNOTSUPP", "3");
    String block = "perf_event_attr:\n  size     128\n  exclude_idle   1\n-----\n";

    assertThat(marked(summary(ARM, other + "\n" + STRACE), "arm.exclude-idle"))
        .isEqualTo(STRACE.replace("exclude_idle=1", "[exclude_idle=1]"));
    assertThat(marked(summary(ARM, "hello\n" + block), "arm.exclude-idle"))
        .isEqualTo("perf_event_attr:\n  size     128\n  [exclude_idle   1]");
    assertThat(marked(summary(ARM, block), "access.kernel-needs-perfmon"))
        .endsWith("1 has exclude_kernel=0");
    assertThat(marked(summary(ARM, HEX), "access.kernel-needs-perfmon"))
        .isEqualTo("type=0 size=64 [exclude_kernel=0]");
  }

  @Test
  void aLongTextIsCutAroundItsMarks() {
    String many = "cs:u,".repeat(200);

    assertThat(
            marked(
                summary(ARM, "perf record -b -e " + many + "cycles:uI," + many + "cs:u ls"),
                "software.branch-stack"))
        .contains("[-b]")
        .hasSizeLessThan(700);
    assertThat(marked(summary(ARM, many + "cycles:uI," + many + "cs:u"), "arm.exclude-idle"))
        .matches("\\.\\.\\..{200,}cycles:u\\[I].{200,}\\.\\.\\.")
        .hasSizeLessThan(700);
  }

  @Test
  void anEventThatOpensHasItsEffects() {
    JsonObject summary = summary(ARM, "cycles:u");
    JsonObject effect = items(summary, "effects").get(0);

    assertThat(summary.get("opens").toString()).isEqualTo("[\"cycles:u\"]");
    assertThat(string(effect, "pmu")).isEqualTo("armv8_pmuv3");
    assertThat(effect.get("counted").toString()).contains("EL0");
    assertThat(text(report -> report.print(ARM.check(Question.events("cycles:u").with(USER)))))
        .contains("attr in effect: " + string(effect, "attr"));
  }

  @Test
  void anEventThatOnlyTheChosenCpusLackIsMendedByAnOption() {
    JsonObject answer =
        summary(
            on("arm64-6.12-biglittle"), "perf stat -e armv8_cortex_a72/event=0x11/ -C 0 sleep 1");

    assertThat(string(items(answer, "fixes").get(0), "run"))
        .isEqualTo("sudo perf stat -a -e armv8_cortex_a72/event=0x11/ sleep 1");
  }

  @Test
  void aFixSaysOnceThatHiddenFieldsMustBeZero() {
    JsonObject answer =
        summary(
            ARM,
            "perf_event_open({type=PERF_TYPE_HARDWARE, size=128, config=0, sample_period=0, sample_type=0, read_format=0, disabled=1, exclude_kernel=1, exclude_idle=1, precise_ip=0, ...}, 0, -1, -1, 0)");

    assertThat(string(items(answer, "fixes").get(0), "summary"))
        .startsWith("count idle time too; leave at 0 what the input hides; but ");
  }

  @Test
  void aMissingFactHasItsValuesAndAHiddenFieldHasNone() {
    JsonObject hidden =
        summary(
            ARM,
            "perf_event_open({type=PERF_TYPE_HARDWARE, size=64, config=0, ...}, 0, -1, -1, 0)");
    JsonObject guessed = summary(on("riscv64-6.12-sbi"), "cache-misses:u");

    assertThat(string(hidden, "headline")).endsWith("depends on fields that the input hides");
    assertThat(items(hidden, "missing")).isNotEmpty().noneMatch(one -> one.has("values"));
    assertThat(items(hidden, "findings")).anyMatch(one -> one.has("minor"));
    assertThat(items(guessed, "missing").get(0).get("values").toString())
        .contains("\"true\"", "\"false\"");
    assertThat(
            items(summary(ARM, "perf record -m 65536 ls"), "missing")
                .get(0)
                .getAsJsonArray("values"))
        .isEmpty();
  }

  @Test
  void aFixSaysOnlyWhatItChanges() {
    List<JsonObject> fixes = items(summary(ARM, "cycles"), "fixes");

    assertThat(fixes)
        .extracting(fix -> fix.get("check").toString())
        .containsExactly(
            "{\"question\":\"cycles:u\"}", "{\"caller\":\"perfmon\"}", "{\"paranoid\":1}");
    assertThat(fixes.get(0).get("use").toString()).isEqualTo("[\"-e cycles:u\"]");
    assertThat(fixes.get(0).get("changes").toString())
        .isEqualTo("[{\"label\":\"in the attr\",\"text\":\"exclude_kernel=1 exclude_hv=1\"}]");
    assertThat(items(summary(ARM, "cycles/freq=900000/u"), "fixes"))
        .extracting(fix -> fix.get("check").toString())
        .contains("{\"assume\":{\"sysctl.perf_event_max_sample_rate\":\"900000\"}}");
  }

  @Test
  void aHugeQuestionGetsAShortAnswer() {
    String lacking =
        IntStream.range(0, 600).mapToObj(i -> "ev" + i).collect(Collectors.joining(","));
    JsonObject summary = summary(ARM, lacking);

    assertThat(items(summary, "findings")).hasSize(50);
    assertThat(summary.get("more_findings").getAsInt()).isEqualTo(550);
    assertThat(summary(ARM, "cs,".repeat(2_000) + "cs").toString()).hasSizeLessThan(5_000);
  }

  @Test
  void aMessageOrAnErrnoHasCommandsThatMeetIt() {
    Preflight usual = INTEL.assuming("sysctl.perf_event_paranoid", "2");
    for (String subject :
        List.of(
            "EACCES",
            "13",
            "Permission denied",
            "No permission to enable cycles event.\nAccess to performance monitoring")) {
      JsonObject meaning = detailed(report -> report.explain(usual, subject));

      assertThat(string(meaning, "errno")).isEqualTo("EACCES");
      assertThat(items(meaning, "likely")).hasSizeGreaterThan(2);
      for (JsonObject likely : items(meaning, "likely")) {
        JsonObject met = summary(usual.check(Question.fromText(string(likely, "command"))));
        assertThat(string(finding(met, string(likely, "rule")), "message"))
            .isEqualTo(string(likely, "message"));
      }
    }
  }

  @Test
  void rulesAreInWords() {
    StringBuilder all = new StringBuilder();
    Report.json(all).withDetail(true).explain(Rules.bundled(), "");
    List<JsonObject> rules =
        all.toString().lines().map(line -> JsonParser.parseString(line).getAsJsonObject()).toList();
    JsonObject one = detailed(report -> report.explain(ARM, "access.kernel-needs-perfmon"));

    assertThat(rules).anyMatch(rule -> rule.has("harms_kernel"));
    assertThat(rules)
        .noneMatch(rule -> (string(rule, "headline") + rule.get("fixes")).contains("{pmu}"));
    assertThat(string(one, "headline")).endsWith("perf_event_paranoid N");
  }

  @Test
  void aPlanHasItsSentences() {
    Answer answer = ARM.check(Question.events("r11:u,r8:u,".repeat(5) + "cycles:uI").with(USER));
    Plan plan = ARM.plan(answer);
    JsonObject json = detailed(report -> report.print(answer, plan));

    assertThat(json.getAsJsonArray("remarks")).hasSameSizeAs(json.getAsJsonArray("commands"));
    assertThat(text(report -> report.print(answer, plan)))
        .startsWith(string(json, "headline") + " = for")
        .contains("of the time: $ " + string(json, "multiplexed_command"))
        .contains("refused: " + string(items(json, "left_out").get(0), "headline"));
  }

  @Test
  void aDifferenceHasItsSentences() {
    JsonObject json = detailed(report -> report.printDifference(INTEL, ARM));
    String text = text(report -> report.printDifference(INTEL, ARM));
    StringBuilder plain = new StringBuilder();
    Report.json(plain).printDifference(INTEL, ARM);

    assertThat(items(json, "changes"))
        .isNotEmpty()
        .allSatisfy(
            change ->
                assertThat(text)
                    .contains(
                        (string(change, "subject") + " " + string(change, "text"))
                            .replaceAll("\\s+", " ")));
    assertThat(plain.toString()).contains("\"differs\":true").doesNotContain("\"subject\"");
    assertThat(text(report -> report.printDifference(ARM, ARM)))
        .contains("no difference in meaning");
  }
}
