package org.pmucaps.input.perfcmd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.answers.Invocation;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class FallbacksTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86-6.12-nopmu   | root | perf record ls                    | task-clock in place of cycles
          x86-6.12-nopmu   | root | perf record -a                    | cpu-clock in place of cycles
          x86-6.12-nopmu   | user | perf record -e cycles ls          | task-clock in place of cycles and :u (user space only)
          x86-6.12-nopmu   | user | perf stat -e cs ls                | :u (user space only)
          arm64-6.12-vhe   | root | perf stat -e {r8,r8,r8,r8,r8,r8,r8,r8,r8}:W ls | each event of the weak group on its own
          x86-6.12-guest   | root | perf record ls                    | precise_ip 0
          arm64-5.10-vhe   | root | perf record -e cs ls              | no build_id (where the kernel lacks it)
          """)
  void endsWithWhatOpens(String machine, String caller, String command, String change) {
    PerfRun run = run(machine, caller, 2, command);
    assertThat(run.fallbacks()).containsEntry("1", "perf quietly carries on with " + change);
    assertThat(checker(machine).check(run.session())).allMatch(Verdict::accepted);
  }

  @Test
  void theHighestPrecisionThatOpensIsKept() {
    Checker checker = checker("arm64-6.12-vhe");
    // Arm ignores precise_ip and refuses exclude_idle; this makes it a PMU whose limit is 1.
    Function<Request, Verdict> upToOne =
        request -> {
          Event event = request.events().get(0);
          long excess = event.attr().get(Field.PRECISE_IP) > 1 ? 1 : 0;
          Event tried = event.with(event.attr().with(Field.EXCLUDE_IDLE, excess));
          return checker.check(request.withEvents(List.of(tried)));
        };
    PerfRun run =
        PerfCommand.parse(List.of("perf record ls"))
            .run(
                new PerfHost(
                    new EventEncoder(checker.machine()),
                    checker.machine(),
                    PerfVersion.NEWEST,
                    Caller.ROOT,
                    2,
                    false,
                    request -> upToOne.apply(request.by(Caller.ROOT))));
    assertThat(run.fallbacks()).containsEntry("1", "perf quietly carries on with precise_ip 1");
    assertThat(run.session().requests().get(0).attrs().get(0).get(Field.PRECISE_IP)).isEqualTo(1);
  }

  @Test
  void aFallbackThatChangesNothingIsNotShown() {
    PerfRun run = run("x86-6.12-nopmu", "user", 3, "perf stat -e cs ls");
    assertThat(run.fallbacks()).isEmpty();
  }

  @Test
  void perfStatDropsItsOwnDefaultsButNotTheUsersEvents() {
    PerfRun defaults = run("x86-6.12-nopmu", "root", 2, "perf stat ls");
    assertThat(defaults.session().requests()).hasSize(4);
    assertThat(defaults.skipped())
        .isNotEmpty()
        .allMatch(skipped -> !skipped.named() && skipped.verdict().errno().get() == Errno.ENOENT);

    PerfRun chosen = run("x86-6.12-nopmu", "root", 2, "perf stat -e cs,cycles ls");
    assertThat(checker("x86-6.12-nopmu").check(chosen.session()))
        .extracting(Verdict::accepted)
        .containsExactly(true, false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cs           | 2 | perf would carry on with :u (user space only)
          cycles:u     | 2 | perf record would carry on with task-clock in place of cycles
          cs:k         | 2 |
          cs           | 3 |
          instructions | 2 |
          """)
  void aPlainEventGetsANoteOnlyIfPerfWouldSucceed(String event, int paranoid, String note) {
    Checker checker = checker("x86-6.12-nopmu");
    Request request =
        Request.of(new EventEncoder(checker.machine()).encode(event).get(0))
            .by(Caller.USER)
            .atParanoid(paranoid);
    assertThat(Fallbacks.note(request, checker::check, PerfVersion.NEWEST))
        .isEqualTo(Optional.ofNullable(note));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86-7.3-icelake      | topdown-retiring                               | {slots,topdown-retiring}
          arm64-6.12-biglittle | {armv8_cortex_a72/r8/,armv8_cortex_a53/r8/} | armv8_cortex_a53/r8/,armv8_cortex_a72/r8/
          x86-6.1-icelake      | topdown-retiring                          |
          arm64-6.12-vhe       | {cycles:I,cs}                             |
          """)
  void aGroupThatPerfWouldRearrangeGetsANote(String machine, String events, String groups) {
    Checker checker = checker(machine);
    EventEncoder encoder = new EventEncoder(checker.machine());
    Request request = Request.of(encoder.encode(events).get(0)).by(Caller.ROOT);
    assertThat(checker.check(request).outcome()).isEqualTo(Verdict.Outcome.REFUSED);
    assertThat(new Regrouped(encoder, checker::check).note(request))
        .isEqualTo(
            Optional.ofNullable(groups).map("perf would carry on by regrouping, as "::concat));
  }

  private static PerfRun run(String machine, String caller, int paranoid, String command) {
    Checker checker = checker(machine);
    Invocation newest =
        new Invocation(
            PerfCommand.parse(List.of(command)),
            Caller.of(caller),
            paranoid,
            List.of(PerfVersion.NEWEST),
            false);
    return Checks.commands(checker).check(newest).run();
  }

  private static Checker checker(String machine) {
    return Checkers.of(Fixtures.host(machine));
  }
}
