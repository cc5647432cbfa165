package org.pmucaps.tools.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Fixtures;

class ProberTest {
  private static final MachineSnapshot HOST = Fixtures.host("x86-6.12-nopmu").with(Caller.ROOT);
  private static final Checker ROOT = Checkers.of(HOST);
  private static final Attr CLOCK = Attr.builder().set(Field.TYPE, Attr.SOFTWARE).build();
  private static final Attr CYCLES = Attr.builder().build();

  @ParameterizedTest
  @CsvSource({
    "0,        AGREES,    1, false",
    "22,       MISMATCH,  2, false",
    "200,      MISMATCH,  2, false", // an errno that no rule knows
    "16 16 0,  AGREES,    3, true", // EBUSY while a tracer is freed
    "16,       MISMATCH,  4, true",
    "24,       TRANSIENT, 4, true", // EMFILE
    "22 2 22 2, TRANSIENT, 4, false"
  })
  void asksAgainBeforeItReportsAMismatch(
      String errnos, Trial.Outcome outcome, int calls, boolean waits) {
    FakeKernel kernel =
        new FakeKernel(Arrays.stream(errnos.split(" ")).mapToInt(Integer::parseInt).toArray());

    assertThat(new Prober(ROOT, kernel).probe(Request.of(CLOCK)).outcome()).isEqualTo(outcome);
    assertThat(kernel.calls).hasSize(calls);
    assertThat(kernel.paused > 0).isEqualTo(waits);
    assertThat(kernel.open).isEmpty();
  }

  @Test
  void aRefusalMustComeAtThePredictedEvent() {
    Request group = Request.of(CLOCK, CYCLES);

    assertThat(new Prober(ROOT, new FakeKernel(0, 2)).probe(group).outcome())
        .isEqualTo(Trial.Outcome.AGREES);
    assertThat(new Prober(ROOT, new FakeKernel(2)).probe(group).outcome())
        .isEqualTo(Trial.Outcome.MISMATCH);
  }

  @ParameterizedTest
  @CsvSource({"2, AGREES", "22, MISMATCH"})
  void anUndecidedCheckMayGiveThatErrnoToAnEarlierEvent(int errno, Trial.Outcome outcome) {
    Checker riscv = Checkers.of(Fixtures.host("riscv64-6.12-sbi").with(Caller.ROOT));
    Attr upToFirmware = CYCLES.with(Field.CONFIG, 2);
    Attr invalid = CYCLES.with(Field.TYPE, Attr.RAW).with(Field.CONFIG, 1L << 62);

    Trial trial = new Prober(riscv, new FakeKernel(errno)).probe(Request.of(upToFirmware, invalid));

    assertThat(trial.predicted().event()).hasValue(1);
    assertThat(trial.outcome()).isEqualTo(outcome);
  }

  @Test
  void aSessionIsOpenTogetherOnEveryCpuAndOnNoOtherProcess() {
    FakeKernel kernel = new FakeKernel(0);
    new Prober(ROOT, kernel)
        .probe(Session.of(Request.of(CLOCK, CLOCK).onEach(77, List.of(0, 1)), Request.of(CLOCK)));

    assertThat(kernel.calls).extracting(FakeKernel.Call::groupFd).containsExactly(-1, 3, -1, 5, -1);
    assertThat(kernel.calls).extracting(FakeKernel.Call::pid).containsOnly(FakeKernel.PID, 0);
    assertThat(kernel.mostOpen).isEqualTo(5);
    assertThat(kernel.open).isEmpty();
  }

  @Test
  void aCgroupIsADescriptor() {
    TreeMap<String, List<String>> files = new TreeMap<>(HOST.files());
    files.put(MachinePaths.MOUNTS, List.of("cgroup2 /sys/fs/cgroup cgroup2 rw 0 0"));
    FakeKernel kernel = new FakeKernel(0);
    new Prober(ROOT.on(HOST.withFiles(files)), kernel)
        .probe(Request.of(CLOCK).on(9, 0).targeting(Request.Target.CGROUP));

    assertThat(kernel.calls)
        .containsExactly(new FakeKernel.Call(CLOCK.with(Field.DISABLED, 1), 3, 0, -1, 4));
    assertThat(kernel.open).isEmpty();
  }

  @Test
  void refusesWhatCannotBeTriedBeforeItOpensAnything() {
    Request fine = Request.of(CLOCK);
    Attr probe =
        CLOCK.with(Field.TYPE, HOST.pmu("kprobe").orElseThrow().type()).with(Field.SIZE, 128);
    FakeKernel kernel = new FakeKernel(0);
    for (Request request :
        List.of(
            fine.by(Caller.USER),
            fine.atParanoid(-1),
            fine.on(5, -1).targeting(Request.Target.OTHER_USER),
            fine.on(5, 0).targeting(Request.Target.CGROUP),
            Request.of(CLOCK.toBuilder().unknown(Field.SIGTRAP).build()),
            Request.of(probe.with(Field.KPROBE_FUNC, 0x1000)),
            Request.of(CLOCK, probe.with(Field.KPROBE_ADDR, 0x1000)))) {
      assertThatThrownBy(() -> new Prober(ROOT, kernel).probe(Session.of(fine, request)))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("cannot be tried live");
    }
    assertThat(kernel.calls).isEmpty();
  }

  @Test
  void theKernelSettlesAnUnknownVerdict() {
    Checker sandboxed =
        ROOT.on(
            HOST.with(Caller.USER)
                .assuming("process.seccomp", "true")
                .assuming("sysctl.perf_event_paranoid", "1"));
    Verdict unknown = sandboxed.check(Request.of(CLOCK));
    Verdict opened = live(sandboxed, unknown, 0);
    Verdict refused = live(sandboxed, unknown, 1);

    assertThat(unknown.outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(opened.accepted()).isTrue();
    assertThat(opened.missing()).isEmpty();
    assertThat(opened.findings()).extracting(Finding::rule).containsExactly("live.answer");
    assertThat(refused.errno()).contains(Errno.EPERM);
    assertThat(live(sandboxed, unknown, 24).outcome()).isEqualTo(Verdict.Outcome.UNKNOWN);
  }

  @Test
  void theKernelOverrulesAPrediction() {
    Verdict overruled = live(ROOT, ROOT.check(Request.of(CYCLES)), 0);

    assertThat(overruled.accepted()).isTrue();
    assertThat(overruled.findings()).extracting(Finding::rule).containsExactly("live.mismatch");
    assertThat(overruled.fixes()).isEmpty();
  }

  private static Verdict live(Checker checker, Verdict verdict, int errno) {
    return LiveVerdict.settle(
            List.of(verdict), Session.Options.NONE, new Prober(checker, new FakeKernel(errno)))
        .get(0);
  }
}
