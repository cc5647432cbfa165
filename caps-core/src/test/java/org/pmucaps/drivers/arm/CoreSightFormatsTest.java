package org.pmucaps.drivers.arm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.testing.Checks;

class CoreSightFormatsTest {
  @ParameterizedTest
  @CsvSource({
    "derived/arm64-etm-fixed-el1, 14",
    "derived/arm64-etm-proposed-el1, 14",
    "derived/arm64-etm-proposed-el2, 15",
    "derived/arm64-etm-lone-el1, 14",
    "derived/arm64-etm-lone-el2, 15",
    "arm64-6.12-nvhe, 14",
    "arm64-6.12-vhe, 15",
    "arm64-7.3-vhe, 15"
  })
  void pidSelectsTheRegisterThatHoldsThePid(String machine, int bit) {
    Checker checker = Checks.on(machine);
    Request request = Checks.request(checker, "cs_etm/pid/u").on(-1, 0);

    assertThat(request.events().get(0).attr().get(Field.CONFIG)).isEqualTo(1L << bit);
    assertThat(checker.check(request).accepted()).isTrue();
    assertThat(tracingFindings(checker, request)).isSubsetOf("etm.no-sink-to-map");
  }

  @Test
  void theOldLayoutAtEl2HasNoWayToThePidAndSaysSo() {
    Checker checker = Checks.on("derived/arm64-etm-fixed-el2");

    assertThat(tracingFindings(checker, Checks.request(checker, "cs_etm/pid/u")))
        .containsExactly("etm.no-pids-at-el2");
  }

  @ParameterizedTest
  @CsvSource({
    "derived/arm64-etm-proposed-el2",
    "derived/arm64-etm-lone-el2",
    "derived/arm64-7.3-server",
    "derived/arm64-pmus-only",
    "arm64-6.12-vhe"
  })
  void bothRegistersTogetherFollowAGuestFromItsHost(String machine) {
    Checker checker = Checks.on(machine);

    assertThat(
            checker.check(Checks.request(checker, "cs_etm/config=0xc000/u").on(-1, 0)).findings())
        .noneMatch(finding -> finding.severity() != Finding.Severity.NOTE);
  }

  @Test
  void notesNameEachRegisterAndTheTermsThatVary() {
    assertThat(notes("arm64-6.12-vhe"))
        .hasEntrySatisfying(
            "contextid", note -> assertThat(note).contains("CONTEXTIDR_EL2, the PID", "varies"))
        .hasEntrySatisfying(
            "contextid1",
            note -> assertThat(note).contains("CONTEXTIDR_EL1").doesNotContain("varies"));
    assertThat(notes("derived/arm64-etm-proposed-el1"))
        .hasEntrySatisfying(
            "pid", note -> assertThat(note).contains("CONTEXTIDR_EL1, the PID", "varies"))
        .hasEntrySatisfying("contextid", note -> assertThat(note).doesNotContain("varies"));
  }

  private static Map<String, String> notes(String machine) {
    Checker checker = Checks.on(machine);
    return checker.describe(checker.machine().pmu("cs_etm").orElseThrow()).formatNotes();
  }

  private static List<String> tracingFindings(Checker checker, Request request) {
    return checker.check(request).findings().stream()
        .map(Finding::rule)
        .filter(rule -> rule.startsWith("etm."))
        .toList();
  }
}
