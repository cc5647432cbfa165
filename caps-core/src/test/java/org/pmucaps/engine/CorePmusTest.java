package org.pmucaps.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

/** Machines with two core PMUs. */
class CorePmusTest {
  @Test
  void aTypeThatNamesNoPmuReachesTheBigCoresFirst() {
    Checker checker = Checks.on("x86-6.12-alderlake");
    Verdict verdict =
        checker.check(
            Checks.request(checker, "{cs,cs}", "type=0", "config=0", "0.config=0x100000000000001"));
    assertThat(verdict.accepted()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "armv8_cortex_a53/inst_retired/, 100000, EOPNOTSUPP",
    "armv8_cortex_a53/inst_retired/, 0,",
    "armv8_cortex_a72/inst_retired/, 100000,"
  })
  void anArmPmuWithoutAnInterruptOnlyCounts(String event, long period, Errno errno)
      throws IOException {
    String warning = "armv8-pmu pmu: hw perfevents: no irqs for PMU, sampling events not supported";
    String capture =
        Files.readString(Fixtures.capture("arm64-6.12-biglittle"))
            .replaceFirst(".*enabled with armv8_cortex_a53", "/var/log/dmesg:" + warning + "\n$0");
    Checker checker = Checkers.of(Trees.host(capture));
    Verdict verdict = checker.check(Checks.request(checker, event, "sample_period=" + period));
    assertThat(verdict.errno().orElse(null)).isEqualTo(errno);
  }
}
