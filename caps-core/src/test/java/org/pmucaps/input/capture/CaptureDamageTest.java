package org.pmucaps.input.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.FileInput;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Recordings;
import org.pmucaps.testing.Trees;

class CaptureDamageTest {
  private static final String PMUS = SysfsPmu.DEVICES + "/";
  private static final String SERVER = "x86-6.12-sapphirerapids";
  private static final String NEW = CaptureWriter.write(Fixtures.host(SERVER));
  private static final String BARE = NEW.replaceAll("(?m)^#.*\n", "");
  private static final String RELEASED = "# pmucaps capture 1\n" + BARE;

  @ParameterizedTest
  @MethodSource("org.pmucaps.testing.Fixtures#recorded")
  void aCutGivesNoFalseRefusal(String machine) {
    List<String> lines = CaptureWriter.write(Fixtures.host(machine)).lines().toList();
    List<Recordings.Case> opened =
        new Recordings.Recording("verdicts", machine)
            .cases().stream().filter(asked -> asked.errno() == null).toList();
    int stride = 80;
    List<String> wrong = new ArrayList<>();
    for (int cut = 3; cut < lines.size(); cut++) {
      // Within a family of PMUs or a file, one cut is much like the next.
      if (!subject(lines.get(cut - 1)).equals(subject(lines.get(cut)))) {
        MachineSnapshot host = Trees.host(String.join("\n", lines.subList(0, cut)));
        Checker checker = Checkers.of(host);
        assertThat(host.warnings()).anyMatch(warning -> warning.contains("cut short"));
        for (int i = cut % stride; i < opened.size(); i += stride) {
          Verdict verdict = checker.check(opened.get(i).request());
          if (verdict.outcome() == Verdict.Outcome.REFUSED) {
            wrong.add(verdict.findings().get(0).rule() + " after " + subject(lines.get(cut - 1)));
          }
        }
      }
    }
    assertThat(wrong.stream().distinct()).isEmpty();
  }

  private static String subject(String line) {
    return line.replaceFirst("^(" + PMUS + "[^/_]*|/proc/s|/sys/[a-z]*|[^:]*).*", "$1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"msr/tsc/", "cpu/slots/", "cpu/event=1,umask=2/", "cycles", "slots"})
  void whatIsPastTheCutIsUnknown(String event) {
    for (String capture : List.of(NEW, RELEASED, BARE)) {
      MachineSnapshot host = Trees.host(capture.substring(0, capture.indexOf("41\n")));

      assertThat(host.warnings()).anyMatch(warning -> warning.contains("cut short"));
      assertThat(host.requirePmu("cpu").events()).doesNotContainKey("cache-misses");
      assertThat(outcome(host, event)).isEqualTo(Verdict.Outcome.UNKNOWN);
      assertThat(outcome(Trees.host(CaptureWriter.write(host)), event))
          .isEqualTo(Verdict.Outcome.UNKNOWN);
    }
  }

  @Test
  void aCutPastThePmusLeavesThemCertain() {
    MachineSnapshot host = Trees.host(NEW.substring(0, NEW.indexOf("/proc/cpuinfo")));

    assertThat(outcome(host, "ibs_op//")).isEqualTo(Verdict.Outcome.REFUSED);
    assertThat(outcome(host, "msr/tsc/")).isEqualTo(Verdict.Outcome.ACCEPTED);
  }

  @Test
  void linesLostFromAmongThePmusAreNoticed() {
    MachineSnapshot host = Trees.host(NEW.replaceAll(".*/msr/.*\n", ""));

    assertThat(host.warnings()).singleElement().asString().contains("incomplete");
    assertThat(outcome(host, "msr/tsc/")).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(Trees.host(NEW.replaceAll("/var/log.*\n", "")).warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "cpu/.*, cycles:u, # unreadable $1",
    "cpu/.*, cpu/slots/, # unreadable $1",
    "cpu/format/umask, cpu/umask=1/, # unreadable $1",
    "cpu/caps/.*, cycles:pp, grep: $1: Permission denied",
    "msr/.*, msr/tsc/, grep: " + PMUS + "msr/: Permission denied",
    "msr/.*, tsc, grep: msr/type: Permission denied"
  })
  void anUnreadablePmuIsNotAbsent(String files, String event, String instead) {
    MachineSnapshot host =
        Trees.host(BARE.replaceAll("(" + PMUS + files.replace(".", "[^:]") + "):.*", instead));

    assertThat(outcome(host, event)).isEqualTo(Verdict.Outcome.UNKNOWN);
    assertThat(outcome(host, "cpu-clock")).isEqualTo(Verdict.Outcome.ACCEPTED);
  }

  @ParameterizedTest
  @CsvSource({"ppc64le-6.1-power9, cpu", "ppc64le-6.12-power10, cpu", "x86-6.1-zen2, ibs_op"})
  void whatAnUnreadablePmuWouldAllowIsNotRefused(String machine, String pmu) {
    String capture = FileInput.read(Fixtures.capture(machine));
    Checker checker =
        Checkers.of(
            Trees.host(capture.replaceAll("(" + PMUS + pmu + "/[^:]*):.*", "# unreadable $1")));

    assertThat(new Recordings.Recording("verdicts", machine).cases())
        .filteredOn(asked -> asked.errno() == null)
        .noneMatch(asked -> checker.check(asked.request()).outcome() == Verdict.Outcome.REFUSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(.{72})(?=.)", "(.{100})(?=.)", "(?=.{77})(.{1,76}) "})
  void nothingIsReadFromAWrappedLine(String line) {
    MachineSnapshot whole = Trees.host(RELEASED);
    String wrapped = RELEASED;
    for (int round = 0; round < 20; round++) {
      wrapped = wrapped.replaceAll("(?m)^" + line, "$1\n");
    }
    MachineSnapshot host = Trees.host(wrapped);

    assertThat(host.warnings()).anyMatch(warning -> warning.contains("wrapped"));
    host.files().forEach((path, lines) -> assertThat(lines).isSubsetOf(whole.lines(path)));
    for (SysfsPmu pmu : host.pmus().values()) {
      assertThat(whole.requirePmu(pmu.name()).files()).containsAllEntriesOf(pmu.files());
    }
    assertThat(outcome(host, "cpu/cache-misses/")).isNotEqualTo(Verdict.Outcome.REFUSED);
  }

  @Test
  void twoMachinesAreNotMerged() {
    String other = FileInput.read(Fixtures.capture("x86-6.12-alderlake"));

    assertThatThrownBy(() -> Trees.host(NEW + "# pmucaps capture 1\n" + other))
        .hasMessageStartingWith("capture, line " + (NEW.lines().count() + 1) + ": a second");
    assertThatThrownBy(() -> Trees.host(NEW.substring(0, 500) + NEW))
        .hasMessageContaining("a second capture");
    assertThatThrownBy(() -> Trees.host(BARE + other)).hasMessageContaining("two machines");
    assertThatThrownBy(() -> Trees.host(BARE + BARE.replaceAll("paranoid:.*", "paranoid:9")))
        .hasMessageContaining("differ in /proc/sys/kernel/perf_event_paranoid");
  }

  @Test
  void aCaptureThatIsQuotedAndRepeatedIsWhole() {
    String quoted = NEW.lines().map(line -> "> " + line + "\r\n").collect(Collectors.joining());

    assertThat(Trees.host("You wrote:\n" + quoted + "Mine is the same:\n" + NEW + "Thanks\n"))
        .isEqualTo(Trees.host(NEW));
    assertThat(Trees.host(NEW).warnings()).isEmpty();
  }

  private static Verdict.Outcome outcome(MachineSnapshot host, String event) {
    Checker checker = Checkers.of(host);
    return checker.check(Checks.request(checker, event)).outcome();
  }
}
