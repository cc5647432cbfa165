package org.pmucaps.drivers.power;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.testing.Checks;

class PowerTest {
  private static final String POWER9 = "ppc64le-6.1-power9";
  private static final String POWER10 = "ppc64le-6.12-power10";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ppc64le-6.12-power10 | {cycles,instructions,cycles} | PMC6 PMC5 PMC1
          ppc64le-6.12-power10 | {r4080,r100fc,r400f0,r4080}  | PMC2 PMC1 PMC4 PMC3
          ppc64le-6.1-power9   | {r3e054,r300f0}              | PMC4 PMC3
          ppc64le-6.1-power9   | {r46080,r16080}              | PMC4 PMC1
          """)
  void placesEvents(String machine, String events, String expected) {
    Prediction answer = answer(Checks.on(machine), events);
    BoundPmu pmu = answer.opened().get(0).pmu();
    int[] counters = Objects.requireNonNull(answer.place(pmu, answer.opened()));
    assertThat(Arrays.stream(counters).mapToObj(pmu.driver()::counterName))
        .containsExactly(expected.split(" ", -1));
  }

  @Test
  void leavesTheWatchdogItsCounter() {
    String six = "{cycles,instructions,r4080,r4080,r4080,r4080}";
    assertThat(answer(Checks.on(POWER10), six).works()).isTrue();
    Checker watched = Checks.on(POWER10, "watchdog.holds_counter=true");
    assertThat(answer(watched, six).neverRuns()).isTrue();
    assertThat(answer(watched, "{cycles,instructions}").works()).isTrue();
  }

  @Test
  void comparesThresholdsAsTheRegisterHoldsThem() {
    Checker checker = Checks.on(POWER10);
    String events = "{r34340401e0,r34340101e0}";
    assertThat(Checks.gist(answer(checker, events, "0.config1=256", "1.config1=259")))
        .isEqualTo("ACCEPTED - at -1");
    assertThat(Checks.gist(answer(checker, events, "0.config1=256", "1.config1=260")))
        .isEqualTo("REFUSED EINVAL at 1");
  }

  @Test
  void wantsTheSelectingCacheEventFirst() {
    assertThat(Checks.gist(answer(Checks.on(POWER9), "{r16080,r46080}")))
        .isEqualTo("REFUSED EINVAL at 0");
  }

  @Test
  void overlooksAnAlternativeOnOldKernels() {
    Checker old = Checks.on(POWER9, "kernel.release=5.10.50");
    assertThat(Checks.gist(answer(old, "{r3e054,r300f0}"))).isEqualTo("REFUSED EINVAL at 1");
  }

  private static Prediction answer(Checker checker, String events, String... settings) {
    return checker.check(Checks.request(checker, events, settings));
  }
}
