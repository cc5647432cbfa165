package org.pmucaps.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.syscall.CpuClass;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class ManyCpusTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "x86-6.1-icelake {cycles,cs}",
        "x86-6.1-icelake {task-clock,power/energy-pkg/}",
        "x86-6.1-zen2 amd_l3/event=1/",
        "x86-6.12-alderlake cpu_atom/cycles/",
        "arm64-6.12-biglittle r11",
        "arm64-6.12-biglittle armv8_cortex_a53/inst_retired/",
        "derived/amd-zen6 amd_umc_1/event=1/"
      })
  void aRequestOnManyCpusGetsTheWorstOfTheirVerdicts(String machine, String events) {
    Checker checker = Checks.on(machine, "cpus.possible=0-4", "cpus.online=0-1,3-4");
    Request request = Checks.request(checker, events);
    for (int mask = 1; mask < 1 << 6; mask++) {
      int chosen = mask;
      List<Integer> cpus =
          IntStream.range(0, 6).filter(i -> (chosen >> i & 1) != 0).boxed().toList();
      Prediction worst =
          cpus.stream()
              .map(cpu -> checker.check(request.on(-1, cpu)))
              .max(Comparator.comparingInt(Prediction::badness))
              .orElseThrow();
      assertThat(Checks.gist(checker.check(request.onEach(-1, cpus))))
          .isEqualTo(Checks.gist(worst));
    }
  }

  @ParameterizedTest
  @CsvSource({"x86-6.1-icelake", "x86-7.3-zen4", "arm64-6.12-vhe", "ppc64le-6.12-power10"})
  void oneRunStandsForTheOtherCpus(String machine) {
    Checker checker = Checks.on(machine);
    Request request = Checks.request(checker, "{cycles,instructions,cs}").on(-1, 0);
    CpuClass alike = new CpuClass(0);
    assertThat(Prediction.of(new Attempt(checker, request, 0, SessionView.NONE), alike).accepted())
        .isTrue();
    assertThat(alike.contains(1)).isTrue();
    assertThat(alike.contains(99)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"cpu == 5", "cpu % 6 == 5", "4 < cpu"})
  void aUsersRuleCanSingleOutACpu(String condition) {
    String toml =
        """
        format = 1
        [[rule]]
        id = "own.cpu"
        stage = "open.group"
        when = "CONDITION"
        errno = "EBUSY"
        message = "taken"
        why = "It is taken."
        source = "a vendor's patch"
        """;
    Checker checker =
        Checkers.of(
            Fixtures.host("x86-6.12-nopmu")
                .assuming("cpus.possible", "0-7")
                .assuming("cpus.online", "0-7"),
            Checks.rules("own.toml", toml.replace("CONDITION", condition)));
    Request request = Checks.request(checker, "cs").onEach(-1, CpuSet.parse("0-7").toList());
    assertThat(checker.check(request).refusingRule()).isEqualTo("own.cpu");
  }

  @Test
  void requestsShareTheListOfASet() {
    CpuSet cpus = CpuSet.parse("0-7");
    assertThat(Checks.request(Checks.on("x86-6.12-nopmu"), "cs").onEach(-1, cpus.toList()).cpus())
        .isSameAs(cpus.intersection(CpuSet.parse("0-9")).toList());
  }
}
