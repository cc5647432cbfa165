package org.pmucaps.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Recordings;
import org.pmucaps.testing.Recordings.Case;
import org.pmucaps.testing.Recordings.Recording;
import org.pmucaps.testing.Trees;

/** What must hold of any request, tried on seeded samples of the recorded ones. */
class PropertiesTest {
  private static final int SAMPLE = 400;
  private static final int THREADS = 8;

  static List<Recording> recordings() {
    return Stream.concat(Recordings.in("verdicts").stream(), Recordings.in("targets").stream())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void everyFixIsAcceptedOnceItsCommandsHaveRun(Recording recording) {
    Checker checker = recording.checker();
    List<Fix> fixes =
        sample(recording).stream()
            .flatMap(request -> checker.check(request).fixes().stream())
            .toList();
    assertThat(fixes)
        .hasSizeGreaterThan(50)
        .allSatisfy(
            fix -> {
              Map<String, String> changed = new HashMap<>();
              fix.settings()
                  .forEach(
                      (name, value) ->
                          changed.put(name.replace("kernel.", "sysctl."), value.toString()));
              assertThat(fix.summary()).isNotBlank();
              assertThat(fix.requests())
                  .isNotEmpty()
                  .allSatisfy(
                      request -> {
                        Verdict verdict = checker.assuming(changed).check(request);
                        assertThat(verdict.accepted() && !verdict.neverRuns())
                            .as("%s: %s", fix, Checks.gist(verdict))
                            .isTrue();
                      });
            });
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void losingFilesNeverTurnsAcceptedIntoRefused(Recording recording) throws IOException {
    Checker whole = Checks.on(recording.machine());
    List<Request> accepted =
        sample(recording).stream().filter(request -> whole.check(request).accepted()).toList();
    List<String> lines = Files.readAllLines(Fixtures.capture(recording.machine()));
    Random random = new Random(recording.machine().hashCode());
    for (double loss : new double[] {0.2, 0.4, 0.6, 0.8}) {
      Map<String, Boolean> lost = new HashMap<>();
      String capture =
          lines.stream()
              .filter(
                  line ->
                      line.startsWith(SysfsPmu.DEVICES)
                          || !lost.computeIfAbsent(
                              line.split(":", 2)[0], path -> random.nextDouble() < loss))
              .collect(Collectors.joining("\n"));
      Checker partial = Checkers.of(Trees.host(capture));
      assertThat(accepted)
          .isNotEmpty()
          .allSatisfy(
              request -> {
                Verdict verdict = partial.check(request);
                assertThat(verdict.outcome())
                    .as(() -> request.id() + " " + verdict.findings())
                    .isNotEqualTo(Verdict.Outcome.REFUSED);
              });
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void morePrivilegeNeverTurnsAcceptedIntoEacces(Recording recording) {
    Checker checker = recording.checker();
    Random random = new Random(recording.machine().hashCode());
    assertThat(sample(recording))
        .filteredOn(request -> checker.check(request).accepted())
        .isNotEmpty()
        .allSatisfy(
            request -> {
              Request stronger =
                  request
                      .by(request.caller().plus(new Caller(random.nextLong())))
                      .atParanoid(Math.max(-1, request.paranoid() - random.nextInt(3)));
              assertThat(checker.check(stronger).errno()).isNotEqualTo(Optional.of(Errno.EACCES));
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arm64-6.12-biglittle",
        "x86-6.12-alderlake",
        "x86-7.3-zen4",
        "ppc64le-6.12-power10"
      })
  void threadsThatShareAMachineAgreeWithOne(String machine) throws Exception {
    List<Request> requests = sample(new Recording("verdicts", machine));
    // Fresh checkers, so that the threads race to bind the rules.
    List<String> alone = everything(Checkers.of(Fixtures.host(machine)), requests);
    Checker shared = Checkers.of(Fixtures.host(machine));
    Callable<List<String>> work = () -> everything(shared, requests);
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      for (Future<List<String>> result : pool.invokeAll(Collections.nCopies(THREADS, work))) {
        assertThat(result.get()).isEqualTo(alone);
      }
    } finally {
      pool.shutdown();
    }
  }

  private static List<String> everything(Checker checker, List<Request> requests) {
    return requests.stream()
        .map(checker::check)
        .map(verdict -> Checks.gist(verdict) + verdict.findings() + verdict.fixes())
        .toList();
  }

  private static List<Request> sample(Recording recording) {
    List<Request> requests =
        new ArrayList<>(recording.cases().stream().map(Case::request).toList());
    Collections.shuffle(requests, new Random(7));
    return requests.subList(0, Math.min(SAMPLE, requests.size()));
  }
}
