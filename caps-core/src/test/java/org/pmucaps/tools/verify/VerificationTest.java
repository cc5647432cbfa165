package org.pmucaps.tools.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.MachineReader;
import org.pmucaps.files.Recorder;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.report.Printer;
import org.pmucaps.report.VerificationText;
import org.pmucaps.testing.Fixtures;

class VerificationTest {
  private static Checker root(String machine) {
    return Checkers.of(Fixtures.host(machine).with(Caller.ROOT));
  }

  private static List<FakeKernel.Call> calls(Checker checker, long seed, int count) {
    FakeKernel kernel = new FakeKernel(0);
    Verification.run(checker, kernel, seed, count, trial -> assertThat(kernel.open).isEmpty());
    return kernel.calls;
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86-6.12-alderlake", "arm64-6.12-biglittle", "ppc64le-6.12-power10"})
  void reachesEveryPmuAndNothingCanCountOrFire(String machine) {
    Checker checker = root(machine);
    List<FakeKernel.Call> calls = calls(checker, 1, 2000);
    List<Long> probes =
        checker.machine().pmus().values().stream()
            .filter(pmu -> pmu.name().endsWith("probe"))
            .map(SysfsPmu::type)
            .toList();

    assertThat(calls.stream().map(call -> call.attr().get(Field.TYPE)).distinct())
        .containsAll(checker.machine().pmus().values().stream().map(SysfsPmu::type).toList());
    assertThat(calls)
        .noneMatch(
            call ->
                (call.groupFd() == -1 || (call.flags() & 1) != 0)
                    && !call.attr().has(Field.DISABLED))
        .noneMatch(call -> call.pid() > 0 && call.pid() != FakeKernel.PID)
        .filteredOn(call -> probes.contains(call.attr().get(Field.TYPE)))
        .isNotEmpty()
        .noneMatch(call -> call.attr().has(Field.CONFIG1) || call.attr().has(Field.CONFIG2));
  }

  @Test
  void aSeedGivesTheSameRequests() {
    Checker checker = root("arm64-6.12-vhe");

    assertThat(calls(checker, 5, 50))
        .isEqualTo(calls(checker, 5, 50))
        .isNotEqualTo(calls(checker, 6, 50));
  }

  @Test
  void groupsEveryMismatchByItsCause() {
    Checker checker = root("x86-6.12-nopmu");
    Verification result = Verification.run(checker, new FakeKernel(22), 1, 400, trial -> {});
    StringBuilder text = new StringBuilder();
    new VerificationText(checker, new Printer(text, false)).print(result, List.of());
    Cause commonest = result.causes().get(0);

    assertThat(result.causes().stream().mapToInt(Cause::requests).sum())
        .isEqualTo(result.count(Trial.Outcome.MISMATCH))
        .isGreaterThan(result.mismatches().size());
    assertThat(commonest.example().predicted().request().events()).hasSize(1);
    assertThat(text)
        .startsWith(
            commonest.requests()
                + " mismatches: predicted to open, but the kernel answered EINVAL\n")
        .contains("predicted ENOENT [")
        .contains("answered EINVAL at another event");
    assertThat(text.toString().lines().filter(line -> line.startsWith("  = attr")))
        .hasSameSizeAs(result.causes());
  }

  @Test
  void recordsAllButTransientAnswers(@TempDir Path folder) {
    Checker checker = root("x86-6.12-nopmu");
    Recorder recorder = new Recorder(folder.resolve("new"));
    Verification result =
        Verification.run(checker, new FakeKernel(24, 24, 24, 24, 22), 3, 40, recorder::add);
    List<Path> files = recorder.finish(checker.machine(), 3);

    assertThat(result.count(Trial.Outcome.TRANSIENT)).isOne();
    assertThat(result.mismatches()).isNotEmpty().hasSize(result.count(Trial.Outcome.MISMATCH));
    assertThat(folder.resolve("new").toFile().list())
        .containsExactlyInAnyOrder(
            "x86-6.12.117-privileged-3.txt", "x86-6.12.117-privileged-3.jsonl.gz");
    assertThat(MachineReader.read(files.get(0)).pmus()).isEqualTo(checker.machine().pmus());
    assertThat(FileInput.read(files.get(1)).lines())
        .hasSize(39)
        .allMatch(line -> line.contains("\"caller\":\"root\",\"paranoid\":3,"))
        .allMatch(line -> line.endsWith("\"kernel\":{\"errno\":\"EINVAL\",\"event\":0}}"));
  }
}
