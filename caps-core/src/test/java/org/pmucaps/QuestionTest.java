package org.pmucaps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Bit;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Fixtures;

/** Whatever a user gives, through the public API. */
class QuestionTest {
  private static final Preflight HYBRID =
      Preflight.of(
          Machine.read(Fixtures.capture("x86-6.12-alderlake"))
              .assuming("sysctl.perf_event_paranoid", "2"));

  @Test
  void aPerfCommandIsFollowedThroughItsFallbacksUnlessThatIsTurnedOff() {
    Question question = Question.perfCommand("perf", "stat", "-e", "cs", "true");
    assertThat(HYBRID.check(question).verdict().findings())
        .map(Finding::rule)
        .contains("perf.fallback");
    assertThat(HYBRID.check(question).verdict().accepted()).isTrue();
    assertThat(HYBRID.check(question.withoutFallbacks()).verdict().errno()).contains(Errno.EACCES);
    assertThatThrownBy(() -> HYBRID.check(question.with(Setup.DEFAULT.onAllCpus())))
        .hasMessageContaining("states its own targets");
  }

  @Test
  void aPasteIsHeldAgainstTheAnswerThatItShows() {
    Question question =
        Question.paste(
            "perf_event_open({type=PERF_TYPE_SOFTWARE, size=64, config=PERF_COUNT_SW_TASK_CLOCK}, 0, -1, -1, 0) = 3");
    assertThat(HYBRID.check(question).verdicts().get(0).findings())
        .map(Finding::rule)
        .containsExactly("access.kernel-needs-perfmon", "input.kernel-differs");
    assertThat(HYBRID.rules().rule("input.kernel-differs").orElseThrow().reason())
        .contains("another machine");
  }

  @Test
  void aRecordingIsReadFromItsFile() {
    Answer answer = HYBRID.check(Question.read(Fixtures.ROOT.resolve("docs/examples/trace.data")));
    assertThat(answer.session().requests().get(0).events().get(0).pmu()).isEqualTo("cs_etm");
    assertThat(answer.verdict().outcome()).isEqualTo(Verdict.Outcome.REFUSED);
  }

  @Test
  void aSetupPutsEachKindOfCoreOnItsOwnCpus() {
    Setup setup =
        Setup.DEFAULT.onAllCpus().set("sample_type=IP|TID").set(Field.CLOCKID, -5).by(Caller.ROOT);
    assertThat(HYBRID.check(Question.events("cycles").with(setup)).session().requests())
        .hasSize(2)
        .allSatisfy(
            request -> {
              Pmu pmu = HYBRID.capabilities().pmu(request.events().get(0).pmu()).orElseThrow();
              assertThat(List.of(request.pid(), request.cpu()))
                  .containsExactly(-1, pmu.cpus().orElseThrow().get(0));
              assertThat(request.attrs().get(0).has(Bit.Sample.TID)).isTrue();
              assertThat((int) request.attrs().get(0).get(Field.CLOCKID)).isEqualTo(-5);
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"cylces", "{cs,cylces}", "acme/event=1/", "sched:nothing"})
  void anEventThatCannotBeEncodedHasNoAttr(String events) {
    Request request = HYBRID.encode(events).with(Field.DISABLED, 1).requests().get(0);
    assertThat(request.isEncoded()).isFalse();
    assertThatThrownBy(request::attrs).isInstanceOf(InputException.class);
    assertThat(HYBRID.check(request).accepted()).isFalse();
  }

  @Test
  void fieldsSetOnAnEncodedAttrReachTheKernel() {
    Attr attr =
        HYBRID.encode("cs:u").with(Field.SAMPLE_REGS_INTR, 1).requests().get(0).attrs().get(0);
    assertThat(
            Attr.fromBytes(attr.toBytes(ByteOrder.nativeOrder()), ByteOrder.nativeOrder())
                .get(Field.SAMPLE_REGS_INTR))
        .isOne();
  }

  @Test
  void aListKeepsEveryRequestsWarnings() {
    Preflight vhe =
        Preflight.of(Machine.read(Fixtures.capture("arm64-6.12-vhe")).withCaller(Caller.ROOT));
    List<Finding> alone = vhe.check("cycles:h").findings();
    assertThat(alone).isNotEmpty();
    assertThat(vhe.check("cycles:u,cycles:h").findings()).containsAll(alone);
    assertThat(vhe.check("cycles:I,cycles:h").findings())
        .map(Finding::message)
        .contains(alone.get(0).message());
  }

  @ParameterizedTest
  @CsvSource({
    "cycles, 2",
    "'cycles,faults:u', 3",
    "'cycles:u,faults', 3",
    "'{cycles,instructions},faults', 3"
  })
  void aFixOfAListMendsAllOfIt(String events, int requests) {
    assertThat(HYBRID.check(events).fixes())
        .isNotEmpty()
        .allSatisfy(
            fix -> {
              assertThat(fix.requests()).hasSize(requests);
              assertThat(fix.summary()).doesNotContain("but ");
              assertThat(HYBRID.check(new Session(fix.requests(), Session.Options.NONE)))
                  .allMatch(Verdict::accepted);
            });
  }

  @Test
  void requestsThatOnlyClashAreOfferedRunsOfTheirOwn() {
    Verdict verdict = HYBRID.check("mem:0x10:u,mem:0x20:u,mem:0x30:u,mem:0x40:u,mem:0x50:u");
    assertThat(verdict.errno()).contains(Errno.ENOSPC);
    assertThat(verdict.fixes())
        .singleElement()
        .satisfies(
            fix -> {
              assertThat(fix.grade()).isEqualTo(Fix.Grade.LESS);
              assertThat(fix.summary()).contains("a run of its own");
            });
  }

  @Test
  void aSyntaxErrorHasItsColumn() {
    assertThatThrownBy(() -> HYBRID.encode("{cs,faults"))
        .isInstanceOfSatisfying(
            SyntaxException.class, error -> assertThat(error.column()).isEqualTo(11));
  }

  @Test
  void valuesPrintAsPeopleWouldWriteThem() {
    assertThat(HYBRID.encode("cs:u"))
        .hasToString(
            "[cs:u {type=1, size=64, config=0x3, exclude_kernel=1, exclude_hv=1} on pid 0, cpu -1]");
    assertThat(HYBRID.check("cs").toString())
        .startsWith("REFUSED EACCES [error[access.kernel-needs-perfmon] EACCES: measuring");
    assertThat(HYBRID.check("faults").fixes().get(0))
        .hasToString("fix[less]: count user space only");
    assertThat(HYBRID.toString())
        .matches("x86, Linux 6.12.\\d+, \\d+ PMUs, caller user; \\d+ rules, for Linux up to .*");
  }

  @Test
  void aListsReportIsThatOfItsRequests() {
    String list = "cs:u,cylces,instructions:h";
    StringBuilder whole = new StringBuilder();
    StringBuilder each = new StringBuilder();
    Report.text(whole).print(HYBRID, HYBRID.check(list));
    Report.text(each).print(HYBRID.check(Question.events(list).withoutFallbacks()));
    assertThat(whole.toString()).isEqualTo(each.toString()).contains("|      ^^^^^^\n");
  }

  @Test
  void anEventWithNoAttrIsNotDecodedAsCycles() {
    for (Question question :
        List.of(Question.events("cylces"), Question.paste("{\"events\":\"cylces\"}"))) {
      assertThatThrownBy(
              () -> Report.json(new StringBuilder()).printDecoded(HYBRID.check(question)))
          .hasMessageContaining("no event 'cylces'");
    }
  }

  @Test
  void anAssumptionThatWouldChangeNothingIsRefused() {
    assertThatThrownBy(() -> HYBRID.assuming("kernel.el@cpu_core", "1"))
        .hasMessageContaining("leave out @PMU");
    assertThatThrownBy(() -> HYBRID.assuming("config(CONFIG_X", "true"))
        .hasMessage("write this fact as config(NAME)");
    assertThatThrownBy(() -> HYBRID.capabilities().fact("config"))
        .hasMessage("write this fact as config(NAME)");
  }

  @Test
  void theValuesThatItHandsOutCompareAndPrint() {
    assertThat(HYBRID.list("cycles", Setup.DEFAULT).entries())
        .isNotEmpty()
        .isEqualTo(HYBRID.list("cycles", Setup.DEFAULT).entries());
    assertThat(HYBRID.capabilities().abilities())
        .doesNotHaveDuplicates()
        .isEqualTo(HYBRID.capabilities().abilities());
    assertThat(Setup.DEFAULT.onAllCpus().atParanoid(1)).hasToString("all CPUs, paranoid 1");
    assertThatThrownBy(() -> Request.of(GenericEvent.TASK_CLOCK.attr()).onEach(0, List.of()))
        .hasMessageContaining("at least one CPU");
  }

  @Test
  void aRecordedAttrIsDecodedOnAMachineThatLacksItsPmu() {
    StringBuilder text = new StringBuilder();
    Report.text(text)
        .printDecoded(
            HYBRID.check(Question.read(Fixtures.ROOT.resolve("docs/examples/trace.data"))));
    assertThat(text).startsWith("cs_etm/");
  }
}
