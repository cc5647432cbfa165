package org.pmucaps.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.files.MachineReader;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Golden;
import org.pmucaps.testing.Recordings;
import org.pmucaps.testing.Recordings.Case;
import org.pmucaps.testing.Recordings.Recording;
import org.pmucaps.testing.Trees;

/** Replays what real kernels answered. */
class RecordingsTest {
  private static final String AS_USER = "(?!/var/log/dmesg|/sys/kernel/tracing).*";
  private static final String PMU_FOLDERS = "/sys/bus/event_source/.*";

  static List<Recording> all() {
    return Recordings.all();
  }

  static List<Recording> drawnAtRandom() {
    return Stream.of("verdicts", "distributions")
        .flatMap(folder -> Recordings.in(folder).stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("all")
  void predictsTheKernel(Recording recording) {
    replay(recording, recording.checker(), 1);
  }

  @ParameterizedTest
  @MethodSource("drawnAtRandom")
  void staysHonestWithoutRoot(Recording recording) throws IOException {
    replay(recording, withOnly(AS_USER, recording), 0.85);
  }

  @ParameterizedTest
  @MethodSource("drawnAtRandom")
  void staysHonestWithThePmuFoldersAlone(Recording recording) throws IOException {
    replay(recording, withOnly(PMU_FOLDERS, recording), 0.25);
  }

  @ParameterizedTest
  @MethodSource("drawnAtRandom")
  void aTreeGivesTheAnswersOfItsCapture(Recording recording) {
    Checker tree = Checkers.of(MachineReader.read(Trees.of(recording.machine())));
    Checker capture = Checks.on(recording.machine());
    assertThat(recording.cases())
        .allSatisfy(
            one ->
                assertThat(Checks.gist(tree.check(one.request())))
                    .isEqualTo(Checks.gist(capture.check(one.request()))));
  }

  @ParameterizedTest
  @MethodSource("all")
  void oneRunSaysWhatTwoDo(Recording recording) {
    Checker checker = recording.checker();
    Function<Verdict, List<Object>> whole =
        verdict ->
            List.of(Checks.gist(verdict), verdict.findings(), verdict.missing(), verdict.effects());
    assertThat(recording.cases())
        .allSatisfy(
            one ->
                assertThat(whole.apply(checker.checkAndExplain(one.request())))
                    .isEqualTo(whole.apply(checker.check(one.request()))));
  }

  @Test
  void theListOfExercisedRulesIsCurrent() {
    Set<String> ids = new TreeSet<>();
    for (Recording recording : Recordings.all()) {
      Checker checker = recording.checker();
      for (Case one : recording.cases()) {
        Prediction answer = checker.check(one.request());
        if (one.isExact(answer) && (one.errno() != null || Boolean.FALSE.equals(one.runs()))) {
          ids.add(one.errno() != null ? answer.refusingRule() : "group.never-runs");
        }
      }
    }
    Golden.check(
        Fixtures.ROOT.resolve("caps-core/src/main/resources/org/pmucaps/rules/exercised.txt"),
        String.join("\n", ids) + "\n");
  }

  private static Checker withOnly(String kept, Recording recording) throws IOException {
    return Checkers.of(
        Trees.host(
            Files.readAllLines(Fixtures.capture(recording.machine())).stream()
                .filter(Pattern.compile(kept).asMatchPredicate())
                .collect(Collectors.joining("\n"))));
  }

  private static void replay(Recording recording, Checker checker, double leastShareExact) {
    List<String> contradicted = new ArrayList<>();
    int exact = 0;
    for (Case one : recording.cases()) {
      Verdict verdict = checker.check(one.request());
      exact += one.isExact(verdict) ? 1 : 0;
      if (!one.allows(verdict)) {
        contradicted.add(
            one.request().id()
                + ": the kernel says "
                + one.errno()
                + " at "
                + one.event()
                + ", runs "
                + one.runs()
                + "; pmucaps "
                + Checks.gist(verdict));
      }
    }
    assertThat(contradicted).as("contradicted on %s", recording).isEmpty();
    assertThat((double) exact / recording.cases().size())
        .as("share exact on %s", recording)
        .isGreaterThanOrEqualTo(leastShareExact);
  }
}
