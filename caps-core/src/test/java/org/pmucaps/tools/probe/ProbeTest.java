package org.pmucaps.tools.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.facts.KernelIdentity;
import org.pmucaps.facts.Probed;
import org.pmucaps.input.capture.CaptureKey;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.input.capture.CaptureWriter;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Recordings;
import org.pmucaps.tools.overview.Overview;
import org.pmucaps.tools.verify.Reply;

/** The trials meet a simulated kernel, and what they find is scored on a real one's answers. */
class ProbeTest {
  private static final String GUEST = "x86-6.12-guest";

  @ParameterizedTest
  @ValueSource(
      strings = {
        GUEST,
        "x86-5.10-skylake",
        "x86-6.12-alderlake",
        "x86-7.3-zen4",
        "arm64-6.1-el1",
        "arm64-7.3-a64fx"
      })
  void rootMakesAnUnknownVendorsKernelExact(String name) {
    MachineSnapshot before = relabelled(name).with(Caller.ROOT);
    SimulatedKernel kernel = new SimulatedKernel(truth(name, Caller.ROOT));
    MachineSnapshot after = probe(before, kernel);

    assertThat(exactShare(name, before)).isLessThan(0.99);
    assertThat(exactShare(name, after)).isGreaterThanOrEqualTo(0.995);
    assertThat(kernel.groups).as("events left open").isEmpty();
    assertThat(kernel.caller).isEqualTo(Caller.ROOT);
    assertThat(kernel.calls)
        .hasSizeLessThan(1000)
        .noneMatch(call -> call.pid() > 0)
        .noneMatch(call -> call.attrs().get(0).get(Field.TYPE) == Attr.TRACEPOINT);
  }

  @ParameterizedTest
  @ValueSource(strings = {GUEST, "x86-6.1-zen2", "arm64-6.1-el1"})
  void aPlainUserSettlesWhatItMayTry(String name) {
    String level = "sysctl.perf_event_paranoid";
    MachineSnapshot before = relabelled(name).with(Caller.USER).assuming(level, "2");
    MachineSnapshot after =
        probe(before, new SimulatedKernel(truth(name, Caller.USER).assuming(Map.of(level, "2"))));

    assertThat(exactShare(name, after)).isGreaterThan(exactShare(name, before));
    assertThat(Checkers.of(after).fact("kernel.lockout_level").isKnown()).isFalse();
  }

  @Test
  void aBackportOverrulesTheRelease() {
    String everything = "/proc/self/status:CapBnd:\t000001ffffffffff\n";
    MachineSnapshot before =
        read(CaptureWriter.write(relabelled(GUEST, "4.18.0-1.acme")) + everything)
            .with(Caller.ROOT);
    Checker after = Checkers.of(probe(before, new SimulatedKernel(truth(GUEST, Caller.ROOT))));

    assertThat(Checkers.of(before).fact("kernel.sigtrap").is(false)).isTrue();
    assertThat(after.fact("kernel.sigtrap").is(true)).isTrue();
    assertThat(after.fact("kernel.backports").is(true)).isTrue();
    assertThat(exactShare(GUEST, after.machine())).isGreaterThanOrEqualTo(0.995);
  }

  @ParameterizedTest
  @ValueSource(strings = {"EILSEQ", "EMFILE", "EBUSY"})
  void anAnswerThatFitsNoValueOrMayPassSettlesNothing(Errno errno) {
    SimulatedKernel kernel =
        new SimulatedKernel(truth(GUEST, Caller.ROOT)) {
          @Override
          Errno answer(Request request) {
            return errno;
          }
        };

    assertThat(Probed.names(probe(relabelled(GUEST).with(Caller.ROOT), kernel))).isEmpty();
    assertThat(kernel.calls).isNotEmpty();
  }

  @Test
  void oneAnswerThatFitsNoValueOutweighsThoseThatDo() {
    SimulatedKernel kernel =
        new SimulatedKernel(truth(GUEST, Caller.ROOT)) {
          private Request first;

          @Override
          Errno answer(Request request) {
            Errno errno = super.answer(request);
            if (first == null && errno == null && request.attrs().get(0).has(Field.SIGTRAP)) {
              first = request;
            }
            return request.equals(first) ? Errno.EILSEQ : errno;
          }
        };

    assertThat(Probed.names(probe(relabelled(GUEST).with(Caller.ROOT), kernel)))
        .contains("x86.counters@cpu")
        .doesNotContain("kernel.sigtrap");
  }

  @Test
  void aDriverThatNoRuleKnowsMayRefuseAnyMember() {
    MachineSnapshot host = Fixtures.host("derived/core-vendor-pmus").with(Caller.ROOT);
    Checker checker = Checkers.of(host);
    List<RunResult> runs =
        checker.everyRun(Checks.request(checker, "{plain/event=1/,plain/event=2/}"), 256);
    Reply second = new Reply(Errno.EINVAL.number(), 1);
    List<RunResult> atFirst = runs.stream().filter(run -> run.event() == 0).toList();

    assertThat(new Experiment(atFirst, fact -> true).lesson(second)).isEmpty();
    assertThat(new Experiment(atFirst, fact -> !fact.startsWith("driver.")).lesson(second))
        .isPresent();
  }

  @Test
  void aUsersBehaviourNeedsNoJavaAndAFactOfTheRequestIsLeftAlone() {
    RuleBook book =
        Checks.rules(
            "acme.toml",
            """
            format = 1
            [[behaviour]]
            name = "acme_limit"
            about = "It limits the watermark."
            present = []
            absent = []
            evidence = "acme"
            [[fact]]
            name = "acme.has_event"
            about = "Whether it has the event that is asked for."
            values = [true, false]
            [[rule]]
            id = "acme.watermark"
            stage = "open.access"
            when = "attr.wakeup_events == 77 && kernel.acme_limit || attr.wakeup_events == 78 && !acme.has_event"
            errno = "ERANGE"
            message = "too high"
            fires = [{ machine = "acme", set = ["wakeup_events=77"] }, { machine = "acme", set = ["wakeup_events=78"] }]
            """);
    MachineSnapshot host = Fixtures.host(GUEST).with(Caller.ROOT);
    Checker truth = Checkers.of(host.assuming("kernel.acme_limit", "true"), book);
    MachineSnapshot after = Probe.run(Checkers.of(host, book), new SimulatedKernel(truth));

    assertThat(after.lines(MachinePaths.PROBED)).contains("kernel.acme_limit=true");
    assertThat(Probed.names(after)).doesNotContain("acme.has_event");
  }

  @Test
  void aProbedFactIsEvidenceUntilAnAssumptionReplacesIt() {
    Checker checker = Checkers.of(read(withLines("x86.counters@cpu=2", "kernel.sigtrap=false")));

    assertThat(Overview.facts(checker).get("x86.counters@cpu").evidence()).contains("--probe");
    assertThat(
            checker
                .check(Checks.request(checker, "task-clock", "sigtrap=1"))
                .findings()
                .get(0)
                .evidence())
        .anyMatch(line -> line.contains("--probe"));
    assertThat(checker.assuming(Map.of("x86.counters", "6")).fact("x86.counters@cpu").is(6))
        .isTrue();
    Checker upgraded = checker.assuming(Map.of("kernel.release", "6.18.1"));
    assertThat(upgraded.fact("kernel.sigtrap").is(true)).isTrue();
    assertThat(upgraded.fact("x86.counters@cpu").isKnown()).isFalse();
  }

  @Test
  void whatThisReleaseDoesNotKnowIsPassedOverAndKept() {
    String text = withLines("kernel.later=true", "x86.counters@cpu=999", "x86.counters@gone=4");
    Checker checker = Checkers.of(read(text));

    assertThat(checker.machine().warnings()).isEmpty();
    assertThat(checker.fact("x86.counters@cpu").isKnown()).isFalse();
    assertThat(Overview.facts(checker)).doesNotContainKeys("kernel.later", "x86.counters@gone");
    assertThat(CaptureWriter.write(checker.machine())).isEqualTo(text);
  }

  @Test
  void aCutDoesNotTurnSeveralValuesIntoOne() {
    String text = withLines("x86.counters@cpu=4,6");
    String cut = text.substring(0, text.lastIndexOf(",6"));

    assertThat(Checkers.of(read(text)).valuesOf("x86.counters@cpu")).containsOnly(4L, 6L);
    assertThat(Probed.names(read(cut))).isEmpty();
  }

  @Test
  void aFleetTellsProbedFactsApart() {
    assertThat(CaptureKey.of(withLines("x86.counters@cpu=4").getBytes(UTF_8), "a", Set.of()))
        .isNotEqualTo(
            CaptureKey.of(withLines("x86.counters@cpu=6").getBytes(UTF_8), "b", Set.of()));
  }

  private static Checker truth(String name, Caller caller) {
    return Checkers.of(Fixtures.host(name).with(caller));
  }

  private static MachineSnapshot probe(MachineSnapshot machine, SimulatedKernel kernel) {
    return read(CaptureWriter.write(Probe.run(Checkers.of(machine), kernel)));
  }

  /** Returns the share of recorded answers that are predicted exactly. None may be contradicted. */
  private static double exactShare(String name, MachineSnapshot machine) {
    Checker checker = Checkers.of(machine);
    List<Recordings.Case> cases = new Recordings.Recording("verdicts", name).cases();
    assertThat(cases).allMatch(one -> one.allows(checker.check(one.request())));
    return cases.stream().filter(one -> one.isExact(checker.check(one.request()))).count()
        / (double) cases.size();
  }

  /** Keeps the branch, and hides the patch level and the maker, as vendors' releases do. */
  private static MachineSnapshot relabelled(String name) {
    return relabelled(name, name.split("-", -1)[1] + ".0-1.acme");
  }

  private static MachineSnapshot relabelled(String name, String release) {
    MachineSnapshot host = Fixtures.host(name);
    return read(
        CaptureWriter.write(host)
            .replaceAll("(?m)^(/var/log/dmesg|/proc/version):.*\n", "")
            .replace(KernelIdentity.uname(host), release)
            .replace("# end\n", "/proc/version:Linux version " + release + " #1 SMP\n# end\n"));
  }

  private static String withLines(String... facts) {
    String lines = "# probed " + String.join("\n# probed ", facts);
    return CaptureWriter.write(relabelled(GUEST)).replace("# end\n", lines + "\n# end\n");
  }

  private static MachineSnapshot read(String capture) {
    return CaptureReader.read(new ByteArrayInputStream(capture.getBytes(UTF_8)), "capture");
  }
}
