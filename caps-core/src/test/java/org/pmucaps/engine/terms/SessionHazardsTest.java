package org.pmucaps.engine.terms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class SessionHazardsTest {
  private static final String NO_PMU = "x86-6.12-nopmu";
  private static final Session.Options BPF = new Session.Options(0, 0, true);

  private static Session session(
      Checker checker, String events, Caller caller, Session.Options options) {
    Session plain = Targets.DEFAULT.session(new EventEncoder(checker.machine()), List.of(events));
    return new Session(
        plain.requests().stream().map(request -> request.by(caller).atParanoid(2)).toList(),
        options);
  }

  private static List<String> rules(Verdict verdict) {
    return verdict.findings().stream().map(Finding::rule).toList();
  }

  @Test
  void aFindingAboutTheSessionIsOnEachRequestThatItConcerns() {
    Checker checker = Checks.on("arm64-6.12-vhe");
    List<Prediction> verdicts =
        checker.check(
            session(checker, "cs,r1,r2,r3,r4,r5,r8,r10", Caller.ROOT, Session.Options.NONE));
    assertThat(rules(verdicts.get(0))).isEmpty();
    assertThat(verdicts.subList(1, 8))
        .allSatisfy(
            verdict -> {
              assertThat(rules(verdict)).contains("count.multiplexed-without-times");
              assertThat(
                      verdict
                          .fixes()
                          .get(0)
                          .requests()
                          .get(0)
                          .attrs()
                          .get(0)
                          .get(Field.READ_FORMAT))
                  .isEqualTo(3);
            });
  }

  @Test
  void anUnknownNumberOfCountersIsMissedOnlyWhereItDecides() {
    MachineSnapshot host = Fixtures.host("x86-6.1-zen2");
    NavigableMap<String, List<String>> files = new TreeMap<>(host.files());
    files.remove(MachinePaths.LOG);
    files.remove(MachinePaths.CPUINFO);
    Checker checker =
        Checkers.of(
            host.withFiles(files)
                .assuming("cpu.vendor", "amd")
                .assuming("cpu.family", "23")
                .assuming("cpu.model", "49"));
    Verdict few =
        checker.check(session(checker, "rc0,rc2", Caller.ROOT, Session.Options.NONE)).get(0);
    Verdict many =
        checker
            .check(session(checker, "rc0,".repeat(70) + "rc2", Caller.ROOT, Session.Options.NONE))
            .get(0);
    assertThat(few.missing()).isEmpty();
    assertThat(rules(few)).isEmpty();
    assertThat(rules(many)).containsExactly("count.multiplexed-without-times");
  }

  @ParameterizedTest
  @CsvSource({
    "x86-6.12-alderlake, '{cpu_core/cycles/,cs}'",
    "arm64-6.12-biglittle, armv8_cortex_a53/inst_retired/"
  })
  void oneKindOfCoreIsMendedByEveryKind(String machine, String events) {
    Checker checker = Checks.on(machine);
    Fix fix =
        checker
            .check(session(checker, events, Caller.ROOT, Session.Options.NONE))
            .get(0)
            .fixes()
            .get(0);
    assertThat(fix.requests())
        .extracting(request -> checker.check(request).effects().get(0).pmu())
        .containsExactlyElementsOf(
            checker.machine().corePmus().stream().map(SysfsPmu::name).toList());
  }

  @Test
  void descriptorsAreEventsTimesCpus() {
    Checker checker =
        Checks.on(
            NO_PMU,
            "cpus.online=0-511",
            "cpus.possible=0-511",
            "process.nofile=1024",
            "process.nofile_hard=1024");
    List<Integer> cpus = CpuSet.parse("0-511").toList();
    assertThat(rules(checker.check(Checks.request(checker, "cs").onEach(-1, cpus)))).isEmpty();
    Verdict two = checker.check(Checks.request(checker, "{cs,faults}").onEach(-1, cpus));
    assertThat(rules(two)).containsExactly("descriptors.over-hard-limit");
    assertThat(two.fixes().get(0).commands())
        .containsExactly("sudo prlimit --pid $$ --nofile=1088");
  }

  @Test
  void theFixForLockedMemoryIsJustEnough() {
    Checker checker = Checks.on(NO_PMU, "process.memlock=65536");
    Verdict verdict =
        checker
            .check(
                session(checker, "task-clock:u", Caller.USER, new Session.Options(512, 0, false)))
            .get(0);
    // 513 pages over two CPUs.
    assertThat(verdict.fixes().get(0).settings())
        .isEqualTo(Map.of("kernel.perf_event_mlock_kb", 257L * 4));
  }

  @Test
  void oneFixMeetsAllThatBpfLacks() {
    Checker checker = Checks.on(NO_PMU, "bpf.fs_mounted=false");
    Verdict verdict =
        checker.check(session(checker, "{cs,faults,migrations}", Caller.USER, BPF)).get(0);
    assertThat(verdict.fixes())
        .singleElement()
        .satisfies(
            fix -> {
              assertThat(fix.requests())
                  .hasSize(3)
                  .allMatch(request -> Caller.of("sys_admin").equals(request.caller()));
              assertThat(fix.commands()).contains("sudo mount -t bpf bpf /sys/fs/bpf");
            });
  }

  @Test
  void identicalBpfCountersShareTheirEvents() {
    Checker checker = Checks.on(NO_PMU);
    assertThat(
            Planner.plan(checker, session(checker, "cs,cs,faults", Caller.ROOT, BPF)).descriptors())
        .isEqualTo(2 * 2);
    assertThat(
            Planner.plan(
                    checker, session(checker, "cs:b,cs:b,cs", Caller.ROOT, Session.Options.NONE))
                .descriptors())
        .isEqualTo(2 + 1);
  }

  @Test
  void aPlanDoesNotWarnOfTheMultiplexingThatItEnds() {
    Checker checker = Checks.on("arm64-6.12-vhe");
    Plan plan =
        Planner.plan(
            checker, session(checker, "r8,".repeat(9) + "r8", Caller.ROOT, Session.Options.NONE));
    assertThat(plan.passes()).hasSize(2);
    assertThat(plan.findings()).isEmpty();
  }

  @Test
  void theLogGivesALoweredRateUnlessItHasBeenSetBack() {
    MachineSnapshot host = Fixtures.host(NO_PMU);
    NavigableMap<String, List<String>> files = new TreeMap<>(host.files());
    files.put(
        MachinePaths.LOG,
        List.of(
            "[ 99.1] perf: interrupt took too long (4000 > 3900), lowering kernel.perf_event_max_sample_rate to 50000"));
    assertThat(Checkers.of(host.withFiles(new TreeMap<>(files))).fact("rate.lowered_to").number())
        .isZero();
    files.remove(MachinePaths.SYSCTL + "perf_event_max_sample_rate");
    assertThat(Checkers.of(host.withFiles(files)).fact("rate.lowered_to").number())
        .isEqualTo(50_000);
  }
}
