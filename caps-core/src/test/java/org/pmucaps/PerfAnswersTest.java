package org.pmucaps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordedCommand;

/** What a user gets for a perf command, a pasted terminal, or one of perf's messages. */
class PerfAnswersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x86-6.12-sapphirerapids | 2 | perf record -g ./app                       | perf record --user-callchains -g ./app
          x86-6.12-sapphirerapids | 2 | perf stat -x, -a -e cycles sleep 1         | sudo perf stat -x, -a -e cycles sleep 1
          x86-6.12-sapphirerapids | 2 | perf stat -a -e cycles ./app > 'my log'    | perf stat -e cycles ./app > 'my log'
          x86-6.12-sapphirerapids | 2 | sudo perf stat -e topdown-retiring ./app   | sudo perf stat -e '{cpu/slots/,topdown-retiring}' ./app
          x86-6.12-guest          | 2 | sudo perf record -d -W -e cycles:pp ./app  | sudo perf record -d -W -e cycles:P ./app
          x86-6.12-guest          | 2 | sudo perf record -abg -F99 sleep 1         | sudo perf record -ag -F99 sleep 1
          x86-6.12-guest          | 2 | sudo perf record --call-graph=lbr ./app    | sudo perf record --call-graph=fp ./app
          x86-6.12-alderlake      | 2 | sudo perf record -e cpu/mem-stores/pp ls   | sudo perf record -e cpu_atom/mem-stores/pp,cpu_core/mem-stores/pp ls
          x86-6.12-nopmu          | 2 | sudo perf stat -e cylces,cs ls             | sudo perf stat -e cs ls
          x86-6.1-icelake         | 2 | sudo perf stat -e cylces,cs ls             | sudo perf stat -e cycles,cs ls
          x86-6.1-icelake         | 2 | sudo perf stat -e mem:0x1000:r ls          | sudo perf stat -e mem:0x1000:rw ls
          x86-6.1-icelake         | 2 | perf stat -e cycles:k ls                   | sudo perf stat -e cycles:k ls
          derived/arm64-7.3-server | 2 | sudo perf record -e cs_etm/pid/u ./app    | sudo perf record -e cs_etm/contextid/u ./app
          """)
  void theFirstFixIsTheCommandChangedLeast(
      String machine, int paranoid, String command, String fixed) {
    Answer answer = check(machine, paranoid, Question.perfCommand(command));

    assertThat(answer.outcome()).isEqualTo(Verdict.Outcome.REFUSED);
    assertThat(answer.commandFor(answer.fixes().get(0))).contains(fixed);
    assertThat(check(machine, paranoid, Question.perfCommand(fixed)).outcome())
        .isEqualTo(Verdict.Outcome.ACCEPTED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          6.12 | REFUSED  | perf record -e cycles,stalled-cycles-backend ls
          7.3  | ACCEPTED | perf record -e cycles,stalled-cycles-backend ls
          6.12 | REFUSED  | perf stat -e topdown-retiring ls
          7.3  | ACCEPTED | perf stat -e topdown-retiring ls
          6.1  | ACCEPTED | perf stat --group -e cycles,branches ls
          6.12 | REFUSED  | perf stat --group -e cycles,branches ls
          6.12 | REFUSED  | perf stat -e cpu/legacy-hardware-config=1/ ls
          """)
  void versionsOfPerfDiffer(String perf, Verdict.Outcome outcome, String command) {
    assertThat(check("x86-6.1-icelake", 1, Question.perfCommand(command).withPerf(perf)).outcome())
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          perf top -e cache-misses -d 5                       | cache-misses                    | -1
          perf mem -t store record ls                         | cpu/mem-stores/P                | 0
          perf kvm --guest stat -e cycles -a                  | cycles                          | -1
          perf trace --no-syscalls -e sched:sched_switch ls   | sched:sched_switch              | 0
          simpleperf record -f 99 -g -p 42 --duration 1       | cpu-cycles                      | 42
          simpleperf stat --group cpu-cycles,instructions -a  | cpu-cycles                      | -1
          """)
  void otherCommandsAreARecordOrAStat(String command, String event, int pid) {
    Answer answer = check("x86-6.1-icelake", 2, Question.perfCommand("doas " + command));
    Request first = answer.session().requests().get(0);

    assertThat(answer.outcome()).isEqualTo(Verdict.Outcome.ACCEPTED);
    assertThat(first.events().get(0).source().name()).isEqualTo(event);
    assertThat(first.pid()).isEqualTo(pid);
  }

  @Test
  void aHealthyCommandTakesAFewLinesAndNamesNoDummy() {
    String text =
        print(check("x86-6.12-alderlake", 2, Question.perfCommand("sudo perf record -a sleep 1")));

    assertThat(text.lines()).hasSize(3).first().isEqualTo("accepted: perf record works");
    assertThat(text).doesNotContain("dummy");
  }

  @Test
  void aCauseIsSaidOnceWithItsEvents() {
    Answer answer =
        check(
            "x86-6.12-nopmu",
            2,
            Question.perfCommand("sudo perf stat -e cycles,cs,branches,cache-misses ls"));

    assertThat(
            answer.causes().entrySet().stream()
                .filter(cause -> cause.getKey().errno() != null)
                .map(Map.Entry::getValue))
        .containsExactly(List.of("cycles", "branches", "cache-misses"));
  }

  @Test
  void aBufferThatCannotBeMappedRefusesTheWhole() {
    Preflight preflight =
        Preflight.of(Machine.read(RecordedCommand.capture("x86-6.1-icelake", false)));
    Answer answer =
        preflight.check(Question.perfCommand("perf record -m 8192 -e cycles:u,cs:u ls"));
    StringBuilder detail = new StringBuilder();
    Report.text(detail).withDetail(true).withFixes(false).print(answer);

    assertThat(answer.outcome()).isEqualTo(Verdict.Outcome.REFUSED);
    assertThat(detail.toString()).startsWith("refused: ").doesNotContain("2 accepted");
  }

  @Test
  void aHigherAllowanceIsNoFixWhereItMakesPerfsOwnBufferLarger() {
    Preflight preflight =
        Preflight.of(Machine.read(RecordedCommand.capture("x86-5.10-skylake", false)));
    Answer answer =
        preflight.check(
            Question.perfCommand("perf record -e intel_pt//u -m,16384 ls")
                .with(Setup.DEFAULT.atParanoid(2)));

    assertThat(answer.fixes()).isNotEmpty().allMatch(fix -> fix.settings().isEmpty());
  }

  @Test
  void aNameThatOnlyPerfKnowsIsUnknownUnlessNoEventWouldOpen() {
    Question ownTask = Question.perfCommand("perf stat -M IPC ls");
    Question everyCpu = Question.perfCommand("perf stat -a -e br_inst_retired.near_taken");

    assertThat(print(check("x86-6.1-icelake", 2, ownTask)))
        .startsWith("unknown")
        .contains("perf list --json");
    assertThat(check("x86-6.1-icelake", 2, everyCpu).verdict().errno()).contains(Errno.EACCES);
  }

  @Test
  void metricsShareAnEventInAPlan(@TempDir Path folder) throws IOException {
    Path list =
        Files.writeString(
            folder.resolve("metrics.json"),
            """
            [{"MetricName": "ipc", "MetricGroup": "Mine", "MetricExpr": "instructions / cycles"},
             {"MetricName": "bpc", "MetricGroup": "Mine", "MetricExpr": "branches / cycles"}]""");
    Preflight preflight = Preflight.of(machine("x86-6.1-icelake").withVendorEvents(list));
    Plan plan =
        preflight.plan(
            preflight.check(Question.metrics("Mine").with(Setup.DEFAULT.by(Caller.ROOT))));

    assertThat(plan.passes()).hasSize(1);
    assertThat(plan.seats()).hasSize(3);
    assertThat(preflight.check(Question.perfCommand("sudo perf stat -M ipc ls")).outcome())
        .isEqualTo(Verdict.Outcome.ACCEPTED);
    assertThat(print(preflight.check(Question.perfCommand("sudo perf stat -M ipx ls"))))
        .contains("no metric or group 'ipx'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86-6.12-sapphirerapids | cycles,power/energy-pkg/ | perf stat -C 0 -e energy-pkg -- perf stat -e cycles -- COMMAND
          x86-6.12-alderlake      | instructions             | perf stat -e cpu_atom/instructions/,cpu_core/instructions/ -- COMMAND
          """)
  void aPlansLineIsOneThatPerfTakes(String machine, String events, String line) {
    Preflight preflight = Preflight.of(machine(machine));
    Answer answer = preflight.check(Question.events(events).with(Setup.DEFAULT.by(Caller.ROOT)));
    StringBuilder text = new StringBuilder();
    Report.text(text).print(answer, preflight.plan(answer));

    assertThat(text.toString().lines()).contains("  $ " + line);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "me@box:~$ perf stat -e cycles -a sleep 1\nError:\nThe cycles event is not supported.\nme@box:~$ ",
        "> [root@box perf]# perf stat -e cycles \\\n> -a sleep 1\n> <not supported> cycles",
        "It fails:\r\n```\r\n$ sudo perf stat -e cs true\r\n 1 cs\r\n$ perf stat \u2013e cycles -a\r\n<not supported> cycles\r\n```",
        " Performance counter stats for 'system wide':\n\n   <not supported>      cycles\n",
        "\u279c  build git:(main) perf stat -e cycles -a\nError:\nNo supported events found.",
        "<not supported>,,cycles,0,100.00,,",
        "{\"counter-value\" : \"<not supported>\", \"unit\" : \"\", \"event\" : \"cycles\", \"event-runtime\" : 0}"
      })
  void aTerminalIsReadAsPeoplePasteIt(String terminal) {
    Answer answer = check("x86-6.12-nopmu", 0, Question.paste(terminal));

    assertThat(answer.verdict().errno()).contains(Errno.ENOENT);
    assertThat(answer.causes().values()).contains(List.of("cycles"));
  }

  @Test
  void aTerminalGivesTheLevelTheVersionAndWhoseProcessItIs() {
    Answer answer =
        Preflight.of(machine("x86-6.1-icelake"))
            .check(
                Question.paste(
                    """
            $ perf --version
            perf version 5.15.148
            $ perf stat -p 4242
            Error:
            Access to performance monitoring and observability operations is limited.
            perf_event_paranoid setting is 1:
            """));

    assertThat(print(answer))
        .contains(
            "perf 5.15,",
            "perf_event_paranoid 1,",
            "access.other-process",
            "$ sudo perf stat -p 4242");
  }

  @Test
  void aMessageWithNoEventHasTheLikelyCausesFirst() {
    StringBuilder text = new StringBuilder();
    Report.text(text)
        .explain(
            Preflight.of(machine("x86-6.1-icelake")),
            "Error:\nAccess to performance monitoring and observability operations is limited.");

    assertThat(text.toString())
        .containsSubsequence(
            "EACCES",
            "Likely on this machine",
            "at perf_event_paranoid 3",
            "run perf as root",
            "more causes")
        .doesNotContain("{");
  }

  @Test
  void aMessageThatOnlyPerfStatWouldGiveIsTriedWithIt() {
    StringBuilder text = new StringBuilder();
    Report.text(text)
        .explain(Preflight.of(machine("x86-6.12-nopmu")), "The cycles event is not supported.");

    assertThat(text.toString()).contains("perf stat -e cycles", "pmu.no-hardware");
  }

  @Test
  void aPastedFailureThatNoFileCouldShowRefusesWithNoFix() {
    Answer answer =
        check(
            "x86-6.1-icelake",
            1,
            Question.paste("$ perf stat ls\nWARNING: perf not found for kernel 6.8.0-31"));

    assertThat(print(answer)).startsWith("refused").contains("linux-tools");
    assertThat(answer.fixes()).isEmpty();
  }

  @Test
  void aSecondCauseIsShownWhereTheKernelsChecksReachIt() {
    Answer answer =
        check(
            "arm64-6.12-vhe", 2, Question.perfCommand("perf record -e cycles/freq=999999/I ./app"));

    assertThat(answer.causes().keySet())
        .map(Finding::rule)
        .contains("rate.above-limit", "arm.exclude-idle");
  }

  @Test
  void aPlanSaysOnceWhyItsEventsAreDenied() {
    Preflight preflight = Preflight.of(machine("x86-6.1-icelake"));
    Answer answer =
        preflight.check(
            Question.events("cycles,instructions,branches").with(Setup.DEFAULT.atParanoid(2)));
    StringBuilder text = new StringBuilder();
    Report.text(text).print(answer, preflight.plan(answer));

    assertThat(text.toString())
        .containsOnlyOnce("access.kernel-needs-perfmon")
        .contains("-e cycles:u,instructions:u,branches:u");
  }

  @Test
  void aCommandObeysTheLimitOnOpens() {
    Machine large = machine("x86-6.12-nopmu").assuming("cpus.online", "0-2239");
    Question question = Question.perfCommand("perf stat -a -e cs" + ",cs".repeat(999));

    assertThatThrownBy(() -> Preflight.of(large).check(question))
        .hasMessageContaining("more opens than the limit");
  }

  private static Machine machine(String name) {
    return Machine.read(Fixtures.FOLDER.resolve("sysfs/" + name + ".txt"));
  }

  private static Answer check(String machine, int paranoid, Question question) {
    return Preflight.of(machine(machine)).check(question.with(Setup.DEFAULT.atParanoid(paranoid)));
  }

  private static String print(Answer answer) {
    StringBuilder text = new StringBuilder();
    Report.text(text).print(answer);
    return text.toString();
  }
}
