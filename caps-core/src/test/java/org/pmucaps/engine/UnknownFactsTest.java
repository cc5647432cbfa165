package org.pmucaps.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.model.Verdict.Outcome;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

/** How undecided conditions combine, on a made-up driver. */
class UnknownFactsTest {
  private static final String DRIVER =
      """
      format = 1
      [[driver]]
      name = "plain"
      pmus = ["pl*n"]
      context = "software"
      stages = ["plain.init"]
      [[fact]]
      name = "plain.new"
      about = "Made up."
      values = [true, false]
      [[fact]]
      name = "plain.counters"
      about = "Made up."
      values = [4, 8]
      """;

  @Test
  void aRefusalInEveryWayIsCertain() {
    Verdict verdict =
        check("plain/event=1/", rule("a", "plain.new", "EINVAL"), rule("b", "!plain.new", "EBUSY"));
    assertThat(verdict.errno()).contains(Errno.EINVAL);
    assertThat(verdict.possibleErrnos()).containsExactly(Errno.EBUSY);
    assertThat(verdict.missing()).extracting(Verdict.Missing::fact).containsExactly("plain.new");
  }

  @Test
  void aRefusalInOneWayIsUnknownAndNamesItsFact() {
    Verdict verdict = check("plain/event=6/", rule("a", "format.event > plain.counters", "EINVAL"));
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(verdict.missing())
        .singleElement()
        .satisfies(missing -> assertThat(missing.how()).contains("--assume 'plain.counters=4|8'"));
    assertThat(verdict.findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.severity()).isEqualTo(Finding.Severity.NOTE);
              assertThat(finding.message()).startsWith("may fail with EINVAL");
            });
  }

  @ParameterizedTest
  @CsvSource({"3, ACCEPTED", "9, REFUSED"})
  void aFactThatMakesNoDifferenceIsNotMissed(int event, Outcome outcome) {
    Verdict verdict =
        check("plain/event=" + event + "/", rule("a", "format.event > plain.counters", "EINVAL"));
    assertThat(verdict.outcome()).isEqualTo(outcome);
    assertThat(verdict.missing()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "process.nofile > 5 && format.event == 2; ACCEPTED",
        "process.nofile > 5 || format.event == 1; REFUSED",
        "process.nofile > 5 && format.event == 1; UNKNOWN",
        "!(process.nofile > 5); UNKNOWN",
        "known(process.nofile) && process.nofile > 5; ACCEPTED",
        "(process.nofile > 5 ? 1 : 2) == 1; UNKNOWN"
      })
  void anOperandThatDecidesOutweighsAnUnknownOne(String condition, Outcome outcome) {
    assertThat(check("plain/event=1/", rule("a", condition, "EINVAL")).outcome())
        .isEqualTo(outcome);
  }

  @Test
  void anUncertainWarningIsNotGiven() {
    Verdict verdict =
        check(
            "plain/event=1/",
            rule("a", "plain.new", "EINVAL")
                .replace("errno = \"EINVAL\"", "severity = \"warning\""));
    assertThat(verdict.accepted()).isTrue();
    assertThat(verdict.findings()).isEmpty();
    assertThat(verdict.missing()).extracting(Verdict.Missing::fact).containsExactly("plain.new");
  }

  @Test
  void aHiddenFieldIsUnknownAndNotZero() {
    Checker checker = Checks.on("x86-6.12-nopmu");
    Attr clock = Attr.builder().set(Field.TYPE, Attr.SOFTWARE).set(Field.SIZE, 128).build();
    Attr stack = clock.with(Field.SAMPLE_TYPE, 1 << 13);
    assertThat(
            checker
                .check(root(clock.toBuilder().unknown(Field.SAMPLE_STACK_USER).build()))
                .accepted())
        .isTrue();
    Verdict verdict =
        checker.check(root(stack.toBuilder().unknown(Field.SAMPLE_STACK_USER).build()));
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(verdict.missing())
        .extracting(Verdict.Missing::fact)
        .containsExactly("attr.sample_stack_user");
  }

  @ParameterizedTest
  @CsvSource({
    "6.1.176, false, config3=1, REFUSED",
    "6.1.176, true, config3=1, UNKNOWN",
    "6.6, true, config3=1, ACCEPTED",
    "5.10.203, false, read_format=LOST, REFUSED",
    "5.10.204, false, read_format=LOST, ACCEPTED",
    "5.10, false, read_format=LOST, UNKNOWN",
    "7.3.9, false, read_format=0x20, REFUSED",
    "7.4.0, false, read_format=0x20, UNKNOWN"
  })
  void aVersionDecidesOnlyWhereItIsKnownTo(
      String release, boolean backports, String setting, Outcome outcome) {
    Checker checker =
        Checks.on("x86-6.12-nopmu", "kernel.release=" + release, "kernel.backports=" + backports);
    assertThat(checker.check(Checks.request(checker, "task-clock", setting)).outcome())
        .isEqualTo(outcome);
  }

  @Test
  void aBranchFilterDoesNotRefuseWhereSampleTypeIsHidden() {
    Attr attr =
        Attr.builder()
            .set(Field.TYPE, Attr.SOFTWARE)
            .set(Field.SIZE, 128)
            .set(Field.BRANCH_SAMPLE_TYPE, 1 << 30)
            .unknown(Field.SAMPLE_TYPE)
            .build();
    Verdict verdict = Checks.on("x86-6.12-nopmu").check(root(attr));
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNKNOWN);
    assertThat(verdict.missing()).extracting(Verdict.Missing::fact).contains("attr.sample_type");
  }

  @Test
  void anEarlierRequestThatMayBeOpenMayHoldTheTracer() {
    Checker checker = Checks.on("arm64-6.12-vhe", "kernel.backports=true");
    Request undecided = Checks.request(checker, "cs_etm//", "defer_output");
    List<Prediction> verdicts =
        checker.check(
            new Session(
                List.of(
                    undecided, Checks.request(checker, "cs_etm//"), Checks.request(checker, "cs")),
                Session.Options.NONE));
    assertThat(verdicts)
        .extracting(Verdict::outcome)
        .containsExactly(Outcome.UNKNOWN, Outcome.UNKNOWN, Outcome.ACCEPTED);
    assertThat(verdicts.get(1).missing()).containsAll(SessionView.missing());
    assertThat(verdicts.get(2).missing()).doesNotContainAnyElementsOf(SessionView.missing());
  }

  @ParameterizedTest
  @CsvSource({
    "5.14.0-503.11.1.el9_5.x86_64, config3=1, ACCEPTED",
    "5.14.0-1000.el9.x86_64, read_format=LOST, ACCEPTED",
    "5.14.0-70.el9.x86_64, config3=1, REFUSED",
    "5.14.0-300.el9.x86_64, config3=1, UNKNOWN",
    "5.14.0-503.11.1.el9_5.x86_64, config4=1, REFUSED",
    "5.14.0-1000.el9.x86_64, config4=1, UNKNOWN",
    "4.18.0-553.el8_10.x86_64, build_id, ACCEPTED",
    "4.18.0-553.el8_10.x86_64, config3=1, REFUSED"
  })
  void aRhelBuildHasTheBackportsOfEarlierOnes(String uname, String setting, Outcome outcome) {
    Checker checker = kernel(uname, "#1 SMP");
    assertThat(checker.check(Checks.request(checker, "task-clock", setting)).outcome())
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({
    "6.8.0-45-generic, 2024, perfmon, 4, REFUSED",
    "6.8.0-100-generic, 2026, perfmon, 4, UNKNOWN",
    "6.8.0-100-generic, 2026, user, 4, REFUSED",
    "6.8.0-100-generic, 2026, user, 3, ACCEPTED",
    "4.15.0-213-generic, 2023, user, 3, UNKNOWN"
  })
  void ubuntusLockoutIsCertainOnlyWhereItsFormIs(
      String uname, int year, String caller, int level, Outcome outcome) {
    Checker checker = kernel(uname, "#1-Ubuntu SMP Fri Aug 30 12:02:04 UTC " + year);
    Request request =
        Checks.request(checker, "task-clock:u").by(Caller.of(caller)).atParanoid(level);
    assertThat(checker.check(request).outcome()).isEqualTo(outcome);
  }

  @Test
  void aMessageSaysThatAValueIsUnknown() {
    String rule = rule("a", "format.event == 1", "EINVAL").replace("\"m\"", "\"{process.nofile}\"");
    assertThat(check("plain/event=1/", rule).findings())
        .extracting(Finding::message)
        .containsExactly("<unknown>");
  }

  @Test
  void aDriverThatNoRuleKnowsStillGetsTheCoresChecks() {
    Checker checker = Checks.on("derived/core-vendor-pmus");
    assertThat(checker.check(Checks.request(checker, "plain/event=1/")).outcome())
        .isEqualTo(Outcome.UNKNOWN);
    assertThat(checker.check(Checks.request(checker, "plain/event=1/", "sigtrap")).errno())
        .contains(Errno.EINVAL);
  }

  @Test
  void everyProblemIsReportedWithTheKernelsFirst() {
    Checker checker = Checks.on("x86-6.12-nopmu");
    Request request =
        Checks.request(checker, "{task-clock,cs:D}", "0.sample_freq=1000000").by(Caller.USER);
    assertThat(checker.check(request).findings())
        .extracting(Finding::rule)
        .containsExactly("access.kernel-needs-perfmon", "rate.above-limit", "group.member-pinned");
  }

  private static Checker kernel(String uname, String build) {
    return Checkers.of(
        Trees.host(
            "/sys/bus/event_source/devices/software/type:1\n/proc/sys/kernel/osrelease:%s\n/proc/version:Linux version %s %s\n"
                .formatted(uname, uname, build)),
        RuleBook.bundled());
  }

  private static Request root(Attr attr) {
    return Request.of(attr).by(Caller.ROOT);
  }

  private static String rule(String name, String when, String errno) {
    return "[[rule]]\nid = \"plain.%s\"\nstage = \"plain.init\"\nwhen = \"%s\"\nerrno = \"%s\"\nmessage = \"m\"\n"
        .formatted(name, when, errno);
  }

  private static Verdict check(String events, String... rules) {
    RuleBook book = Checks.rules("plain.toml", DRIVER + String.join("", rules));
    Checker checker = Checkers.of(Fixtures.host("derived/core-vendor-pmus"), book);
    return checker.check(Checks.request(checker, events));
  }
}
