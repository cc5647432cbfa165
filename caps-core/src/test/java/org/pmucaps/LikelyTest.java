package org.pmucaps;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Fixtures;

/** What is said beside an unknown answer. */
class LikelyTest {
  private static final Setup USER = Setup.DEFAULT.by(Caller.USER).atParanoid(2);

  /** An Arm server as a plain user captures it: the log, which has its counters, is closed. */
  private static final Preflight NO_LOG =
      keeping("arm64-6.12-vhe", "(?!/var/log/dmesg|/sys/kernel/tracing).*");

  @ParameterizedTest
  @CsvSource({"4, ACCEPTED, probably opens", "12, REFUSED, probably refused"})
  void theTextLeadsWithWhatIsLikelyAndNamesOneFact(int size, Verdict.Outcome likely, String words) {
    Answer answer =
        NO_LOG.check(Question.events("{r8" + ",r8".repeat(size - 1) + "}:u").with(USER));
    StringBuilder text = new StringBuilder();
    Report.text(text).print(answer);
    StringBuilder json = new StringBuilder();
    Report.json(json).printSummary(answer);

    assertThat(answer.verdict().likely()).contains(likely);
    assertThat(text.toString())
        .startsWith("unknown, " + words)
        .containsOnlyOnce("= missing: ")
        .contains("= missing: arm.counters");
    assertThat(json.toString()).contains("\"likely\":\"" + likely.name().toLowerCase(Locale.ROOT));
  }

  @Test
  void nothingIsLikelyWhereCommonKernelsDisagree() {
    Preflight undated = keeping("x86-6.12-nopmu", "/sys/bus/event_source/.*");
    Attr clock = undated.encode("task-clock:u").requests().get(0).attrs().get(0);
    Verdict verdict =
        undated.check(
            Request.of(clock.with(Field.CONFIG3, 1).with(Field.SIZE, 136))
                .by(Caller.ROOT)
                .atParanoid(2));

    assertThat(verdict.outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(verdict.likely()).isEmpty();
  }

  @Test
  void aTracepointWithNoKnownIdIsStillDeniedWhereEveryEventIs() {
    Question question = Question.events("sched:sched_switch:u");

    assertThat(NO_LOG.check(question.with(USER.atParanoid(3))).verdict().errno())
        .contains(Errno.EACCES);
    assertThat(NO_LOG.check(question.with(USER)).outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
  }

  @Test
  void aPlanSaysThatItDoesNotKnowTheCounters() {
    Question question = Question.events("r8:u,r9:u,r10:u").with(USER);
    Plan unsure = NO_LOG.plan(NO_LOG.check(question));
    Preflight told = NO_LOG.assuming("arm.counters", "7");

    assertThat(unsure.fewest()).isFalse();
    assertThat(unsure.findings()).map(Finding::rule).contains("plan.counters-unknown");
    assertThat(told.plan(told.check(question)).findings())
        .map(Finding::rule)
        .doesNotContain("plan.counters-unknown");
  }

  @Test
  void aFixThatProbablyWorksIsOfferedAsSuch() {
    Answer answer =
        NO_LOG.check(Question.perfCommand("perf stat -a -e '{r8,r8,r8}' sleep 1").with(USER));

    assertThat(answer.commandFor(answer.fixes().get(0)))
        .contains("sudo perf stat -a -e '{r8,r8,r8}' sleep 1");
    assertThat(answer.fixes().get(0).summary())
        .endsWith("that probably works, but arm.counters is not known");
  }

  private static Preflight keeping(String machine, String lines) {
    String capture = FileInput.read(Fixtures.FOLDER.resolve("sysfs/" + machine + ".txt"));
    return Preflight.of(
        Machine.parse(
            capture
                .lines()
                .filter(line -> line.matches(lines))
                .collect(Collectors.joining("\n", "", "\n"))));
  }
}
