package org.pmucaps.drivers.arm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;

class CpuPmuTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          arm64-6.12-vhe                | cycles    | EL0 EL1 EL2
          arm64-6.12-vhe                | cycles:h  | nothing
          arm64-6.12-vhe                | cycles:k  | EL1 EL2
          arm64-6.12-vhe                | cycles:uh | EL0
          arm64-6.12-vhe                | cycles:H  | EL0 EL2
          arm64-6.12-vhe                | cycles:G  | EL0 EL1
          arm64-6.12-nvhe               | cycles:h  | EL2
          arm64-6.12-nvhe               | cycles:k  | EL1
          arm64-6.12-nvhe               | cycles:G  | EL0 EL1
          derived/arm64-attr-exclude-hv | cycles:h  | nothing
          """)
  void countsTheseExceptionLevels(String machine, String event, String levels) {
    assertThat(answer(Checks.on(machine), event).effects().get(0).counted())
        .map(level -> level.split(" ", -1)[0])
        .containsExactly(levels.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "arm64-6.12-vhe, 1",
    "derived/arm64-attr-exclude-hv, 1",
    "arm64-6.12-nvhe, 0",
    "derived/arm64-4.9-vhe, 0"
  })
  void excludeHvIsFixedWhereItIsIgnored(String machine, long inEffect) {
    assertThat(answer(Checks.on(machine), "cycles").effects().get(0).attr().get(Field.EXCLUDE_HV))
        .isEqualTo(inEffect);
  }

  @Test
  void cyclesAndInstructionsTakeTheirOwnCountersFirst() {
    assertThat(
            counters(
                Checks.on("derived/arm64-7.3-server"), "{cycles,instructions,cycles,instructions}"))
        .containsExactly("cycle counter", "instruction counter", "counter 0", "counter 1");
  }

  @Test
  void theWatchdogAndSmtEachKeepCyclesOffTheCycleCounter() {
    assertThat(counters(Checks.on("arm64-7.3-vhe", "watchdog.holds_counter=true"), "cycles"))
        .containsExactly("counter 0");
    assertThat(counters(Checks.on("arm64-7.3-vhe", "cpu.smt_active=true"), "cycles"))
        .containsExactly("counter 0");
    assertThat(counters(Checks.on("arm64-6.12-vhe", "cpu.smt_active=true"), "cycles"))
        .containsExactly("cycle counter");
  }

  @Test
  void aChainedEventTakesAnEvenCounterAndTheNext() {
    assertThat(counters(Checks.on("arm64-6.1-el1"), "{r8,armv8_pmuv3/event=8,long/,r8,r8}"))
        .containsExactly("counter 0", "counter 2", "counter 1", "counter 4");
  }

  @Test
  void withoutTheLogThePartGivesTheCountersOutsideAGuestAndBoundsThemInside() {
    assertThat(facts(Checks.on("derived/arm64-etm-lone-el2")))
        .extractingByKey(ArmCoreFacts.COUNTERS)
        .matches(count -> count.is(6));

    Checker maybeGuest = Checks.on("derived/arm64-etm-lone-el1");
    assertThat(answer(maybeGuest, "{cycles,r8}").outcome()).isEqualTo(Verdict.Outcome.ACCEPTED);
    assertThat(answer(maybeGuest, "{r8,r8,r8}").outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(answer(maybeGuest, "{r8,r8,r8,r8,r8,r8,r8}").outcome())
        .isEqualTo(Verdict.Outcome.REFUSED);
  }

  private static Prediction answer(Checker checker, String events) {
    return checker.check(Checks.request(checker, events));
  }

  private static Map<String, FactValue> facts(Checker checker) {
    return checker.describe(checker.machine().corePmus().get(0)).facts();
  }

  private static List<String> counters(Checker checker, String events) {
    Prediction answer = answer(checker, events);
    BoundPmu pmu = answer.opened().get(0).pmu();
    return Arrays.stream(Objects.requireNonNull(answer.place(pmu, answer.opened())))
        .mapToObj(pmu.driver()::counterName)
        .toList();
  }
}
