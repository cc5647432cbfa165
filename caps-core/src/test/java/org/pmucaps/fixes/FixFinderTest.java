package org.pmucaps.fixes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Checks;

class FixFinderTest {
  private static final String NO_PMU = "x86-6.12-nopmu";

  @Test
  void aLongListGetsTheFixesOfItsEvents() {
    Checker checker = Checks.on(NO_PMU);
    Request one = Checks.request(checker, "faults").by(Caller.USER);
    Session list = new Session(Collections.nCopies(5000, one), Session.Options.NONE);
    List<Fix> fixes = Prediction.worstOf(checker.check(list)).fixes();
    assertThat(fixes).hasSize(3).allSatisfy(fix -> assertThat(fix.requests()).hasSize(5000));
    assertThat(fixes.get(0).summary()).isEqualTo("count user space only");
  }

  @Test
  void offersTheLeastPrivilegeFirstAndSaysWhatIsLost() {
    List<Fix> fixes = fixes(Checks.on(NO_PMU), "task-clock", Caller.USER);
    assertThat(fixes)
        .extracting(Fix::grade)
        .containsExactly(Fix.Grade.LESS, Fix.Grade.SAME, Fix.Grade.SAME);
    assertThat(fixes.get(0).summary()).isEqualTo("count user space only");
    assertThat(fixes.get(0).commands()).isEmpty();
    assertThat(fixes.get(0).requests().get(0).attrs().get(0).has(Field.EXCLUDE_KERNEL)).isTrue();
    assertThat(fixes.get(1).requests().get(0).caller()).isEqualTo(Caller.of("perfmon"));
    assertThat(fixes.get(2).commands()).containsExactly("sudo sysctl kernel.perf_event_paranoid=1");
  }

  @Test
  void goesThroughSeveralFaults() {
    Fix fix =
        fixes(Checks.on(NO_PMU), "{task-clock,faults:D}", Caller.USER, "0.sample_freq=1000000")
            .get(0);
    assertThat(fix.summary()).contains("user space only", "100000 Hz", "leave pinned");
  }

  @Test
  void aSettingIsNamedWithItsNewValue() {
    assertThat(fixes(Checks.on(NO_PMU), "task-clock", Caller.ROOT, "sample_freq=200000"))
        .last()
        .satisfies(
            fix -> {
              assertThat(fix.grade()).isEqualTo(Fix.Grade.SAME);
              assertThat(fix.settings())
                  .isEqualTo(Map.of("kernel.perf_event_max_sample_rate", 200_000L));
              assertThat(fix.commands())
                  .containsExactly("sudo sysctl kernel.perf_event_max_sample_rate=200000");
            });
  }

  @Test
  void aContainerGetsItsCapabilityFromOutside() {
    assertThat(fixes(Checks.on("derived/container-docker"), "task-clock", Caller.USER))
        .anySatisfy(
            fix ->
                assertThat(String.join("\n", fix.commands()))
                    .contains(
                        "--cap-add=PERFMON",
                        "securityContext: {capabilities: {add: [\"PERFMON\"]}, seccompProfile"));
  }

  @Test
  void aFixForOneOfSeveralWarningsSaysWhich() {
    assertThat(fixes(Checks.on("arm64-6.12-vhe"), "cs_etm/contextid1,configid=7/u", Caller.ROOT))
        .extracting(Fix::summary)
        .anyMatch(
            summary ->
                summary.endsWith("answers etm.el1-context-at-el2, not etm.unknown-configuration"));
  }

  @Test
  void onlyPassesAreOfferedWhileGuestCountsAreWrong() {
    Checker checker = Checks.on("arm64-6.1-vhe");
    Request four = Checks.request(checker, "{r8,r8,r8,r8}:G");
    assertThat(checker.check(new Session(List.of(four, four), Session.Options.NONE)))
        .allSatisfy(
            verdict ->
                assertThat(verdict.fixes())
                    .singleElement()
                    .satisfies(fix -> assertThat(fix.summary()).contains("no counter rotates")));
  }

  @ParameterizedTest
  @CsvSource({"0-5, CPUs 0-3", "3-5, CPU 3"})
  void aFixNamesTheCpusThatItKeeps(String asked, String kept) {
    Checker checker = Checks.on(NO_PMU, "cpus.possible=0-3", "cpus.online=0-3");
    Request request = Checks.request(checker, "cs").onEach(-1, CpuSet.parse(asked).toList());
    assertThat(checker.check(request).fixes())
        .extracting(Fix::summary)
        .containsExactly("open it only on " + kept);
  }

  @ParameterizedTest
  @CsvSource({"x86-6.12-sapphirerapids", "x86-7.3-zen4"})
  void aPreciseEventIsOfferedSamplesBeforeACount(String machine) {
    assertThat(fixes(Checks.on(machine), "cycles:pp", Caller.ROOT))
        .extracting(fix -> fix.requests().get(0).attrs().get(0))
        .extracting(attr -> attr.get(Field.PRECISE_IP) + " at " + attr.get(Field.SAMPLE_FREQ))
        .containsExactly("2 at 4000", "0 at 0");
  }

  @Test
  void aFixForOneKindOfCoreDoesNotMissItsTwin() {
    Checker checker = Checks.on("x86-6.12-alderlake");
    Session both =
        Targets.DEFAULT
            .by(Caller.USER, 2)
            .session(new EventEncoder(checker.machine()), List.of("cycles"));
    assertThat(checker.check(both))
        .extracting(verdict -> verdict.fixes().get(0).summary())
        .containsExactly("count user space only", "count user space only");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cycles", "{cycles,instructions}"})
  void withoutExtendedTypesAGenericEventIsOneAndItsFixHasEachCore(String events) {
    Checker checker = Checks.on("arm64-6.12-biglittle", "kernel.release=5.15.100");
    EventEncoder encoder = new EventEncoder(checker.machine());
    Targets root = Targets.DEFAULT.by(Caller.ROOT, 2);
    assertThat(checker.check(root.session(encoder, List.of(events))))
        .singleElement()
        .satisfies(
            verdict ->
                assertThat(verdict.fixes().get(0).requests())
                    .extracting(request -> EventNames.of(request.events().get(0)))
                    .containsExactly(
                        "armv8_cortex_a53/event=0x11/", "armv8_cortex_a72/event=0x11/"));
    assertThat(checker.check(root.onCpus(null, true).session(encoder, List.of(events))))
        .extracting(verdict -> verdict.effects().get(0).pmu())
        .containsExactly("armv8_cortex_a53", "armv8_cortex_a72");
  }

  @Test
  void aStandInIsGradedOther() {
    Fix fix = fixes(Checks.on(NO_PMU), "cycles", Caller.ROOT).get(0);
    assertThat(fix.grade()).isEqualTo(Fix.Grade.OTHER);
    assertThat(fix.requests().get(0).attrs().get(0).get(Field.TYPE)).isEqualTo(Attr.SOFTWARE);
  }

  @Test
  void aGroupIsCutWhereBothHalvesRun() {
    Fix fix =
        fixes(
                Checks.on("arm64-6.12-vhe"),
                "{r1,r2,r3,r4,r5,r6,r7,r8,r9}",
                Caller.ROOT,
                "0.disabled")
            .get(0);
    assertThat(fix.requests()).extracting(request -> request.events().size()).containsExactly(6, 3);
    assertThat(fix.requests().get(1).attrs().get(0).has(Field.DISABLED)).isTrue();
  }

  @Test
  void groupsThatExcludeEachOtherAreSaidToNeedTheirOwnRuns() {
    assertThat(fixes(Checks.on("arm64-6.12-vhe"), "{cs_etm//,cs_etm/cycacc/}", Caller.ROOT))
        .extracting(Fix::summary)
        .anyMatch(summary -> summary.contains("a run of its own"));
  }

  @Test
  void bitsWithNoNameAreDroppedThoughNoRuleCanNameThem() {
    Fix fix = fixes(Checks.on(NO_PMU), "task-clock", Caller.ROOT, "@46=1", "inherit").get(0);
    assertThat(fix.summary()).isEqualTo("drop the bits that have no name");
    assertThat(fix.requests().get(0).attrs().get(0).has(Field.INHERIT)).isTrue();
  }

  @Test
  void aRequestWithNoFaultGetsNoFix() {
    assertThat(fixes(Checks.on(NO_PMU), "task-clock", Caller.ROOT)).isEmpty();
  }

  private static List<Fix> fixes(
      Checker checker, String events, Caller caller, String... settings) {
    return checker.check(Checks.request(checker, events, settings).by(caller)).fixes();
  }
}
