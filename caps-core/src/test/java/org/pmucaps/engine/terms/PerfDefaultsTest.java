package org.pmucaps.engine.terms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

/** What perf sends unasked must raise no warning on a healthy machine with one kind of core. */
class PerfDefaultsTest {
  static Stream<String> machines() {
    return Fixtures.recorded().stream().filter(name -> Fixtures.host(name).corePmus().size() <= 1);
  }

  @ParameterizedTest
  @MethodSource("machines")
  void raiseNoWarning(String machine) {
    Checker checker = Checks.on(machine);
    List<String> raised = new ArrayList<>();
    for (String command : List.of("perf stat", "perf stat -a", "perf record", "perf record -a")) {
      for (Caller caller : List.of(Caller.ROOT, Caller.USER)) {
        Session session =
            Checks.commands(checker)
                .check(Checks.invocation(checker, command + " true", caller, 2))
                .run()
                .session();
        boolean allowed = caller.equals(Caller.ROOT) || !command.endsWith("-a");
        List<Prediction> verdicts = checker.check(session);
        assertThat(
                verdicts.stream().anyMatch(verdict -> verdict.outcome() != Verdict.Outcome.REFUSED))
            .as("%s may open for %s", command, caller)
            .isEqualTo(allowed);
        verdicts.stream()
            .filter(verdict -> verdict.outcome() != Verdict.Outcome.REFUSED)
            .flatMap(verdict -> verdict.findings().stream())
            .filter(
                finding ->
                    finding.severity() == Finding.Severity.WARNING
                        || (allowed && finding.severity() == Finding.Severity.ERROR))
            .forEach(finding -> raised.add(command + " by " + caller + ": " + finding.rule()));
      }
    }
    assertThat(raised).isEmpty();
  }
}
