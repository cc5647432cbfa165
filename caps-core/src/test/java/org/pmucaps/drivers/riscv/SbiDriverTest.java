package org.pmucaps.drivers.riscv;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;

class SbiDriverTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {cycles,instructions}      | true  | false
          r8000000000000005          | true  | false
          rc000000000000005          | false | false
          {cycles,cycles}            | false | false
          {cycles,instructions,r1}   | false | false
          {cycles,instructions,r1,r2}| false | true
          """)
  void isSureOnlyOfWhatTheFirmwareCannotChange(String events, boolean runs, boolean neverRuns) {
    Checker checker =
        Checks.on(
            "riscv64-6.12-sbi",
            "riscv.hardware_counters=3",
            "riscv.firmware_maps_event=true",
            "watchdog.holds_counter=false");
    Prediction answer = checker.check(Checks.request(checker, events));
    assertThat(answer.outcome()).isEqualTo(Verdict.Outcome.ACCEPTED);
    assertThat(answer.works()).isEqualTo(runs);
    assertThat(answer.neverRuns()).isEqualTo(neverRuns);
  }
}
