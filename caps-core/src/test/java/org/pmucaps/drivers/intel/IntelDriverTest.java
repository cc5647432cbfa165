package org.pmucaps.drivers.intel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class IntelDriverTest {
  private static final String PERIOD = "sample_period=100000";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          haswell             | {r81d0,r01d1}                       | ACCEPTED - at -1
          haswell             | {r81d0,r01d1,r0151}                 | ACCEPTED - at -1, never runs
          haswell             | {r0151,r0151,r0151,r0151,r0151}     | REFUSED EINVAL at 4
          broadwell           | {r0151,r0151,r0151,r0151,r0151}     | ACCEPTED - at -1
          broadwell           | {r08a3,r0ca3}                       | REFUSED EINVAL at 1
          silvermont          | {r0151,r0151,r0151}                 | REFUSED EINVAL at 2
          silvermont          | L1-dcache-loads                     | REFUSED ENOENT at 0
          sapphirerapids-5.10 | L1-dcache-loads                     | REFUSED ENOENT at 0
          sapphirerapids-5.10 | {cycles,instructions}               | ACCEPTED - at -1
          sandybridge         | cycles                              | ACCEPTED - at -1
          sandybridge         | stalled-cycles-backend              | REFUSED ENOENT at 0
          sandybridge         | L1-dcache-loads                     | UNKNOWN - at -1
          sandybridge         | {r0148,r0148}                       | UNKNOWN - at -1
          alderlake-6.1       | {cpu_core/r00c0/,cpu_atom/r00c0/}   | ACCEPTED - at -1, never runs
          pantherlake         | {cpu_atom/r0500/,cpu_atom/r0500/}   | REFUSED EINVAL at 1
          pantherlake         | {cpu_atom/r0500/,cpu_atom/r0700/}   | ACCEPTED - at -1
          pantherlake         | cpu_atom/event=0xc0,acr_mask=1/     | UNKNOWN - at -1
          """)
  void answersWithoutTheKernelsLog(String machine, String events, String expected) {
    assertThat(answer(Checks.on("derived/intel-" + machine), events)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          silvermont    | {r00c4:p,r00c5:p}                 | REFUSED EINVAL at 1
          goldmont      | {r00c4:p,r00c5:p}                 | REFUSED EINVAL at 1
          goldmont_plus | {r00c4:p,r00c5:p}                 | ACCEPTED - at -1
          goldmont_plus | {r00c0:ppp,r00c5:ppp}             | REFUSED EINVAL at 1
          tremont       | {r00c0:ppp,r00c5:ppp}             | ACCEPTED - at -1
          tremont       | {r00c4:ppp,r00c5:ppp}             | REFUSED EINVAL at 1
          crestmont     | {r00c4:ppp,r00c5:ppp}             | ACCEPTED - at -1
          crestmont     | {r00c4:ppp,r00c5:ppp,r00c5:ppp}   | REFUSED EINVAL at 2
          redwood_cove  | r01cd:ppp                         | REFUSED EINVAL at 0
          """)
  void givesEachCoreItsOwnCountersForPreciseEvents(String core, String events, String expected) {
    assertThat(answer(as(core), events, PERIOD)).isEqualTo(expected);
  }

  @Test
  void keepsInstructionLatencyOffTheEvenlyDistributedCounters() {
    String weight = "sample_type=WEIGHT";
    assertThat(answer(as("redwood_cove"), "instructions:ppp", PERIOD, weight))
        .isEqualTo("REFUSED EINVAL at 0");
    assertThat(answer(as("golden_cove"), "instructions:ppp", PERIOD, weight))
        .isEqualTo("ACCEPTED - at -1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5.15.20 | 143 | cpu/r01c6,config1=8/    | REFUSED EINVAL at 0
          5.15.90 | 143 | cpu/r01c6,config1=8/    | ACCEPTED - at -1
          6.8.12  | 143 | cpu/r02c6,config1=0x10/ | ACCEPTED - at -1
          6.8.12  | 173 | cpu/r02c6,config1=0x10/ | REFUSED EINVAL at 0
          6.4.0   | 173 | cpu/r02c6,config1=0x10/ | UNKNOWN - at -1
          """)
  void takesTheFrontendEventsOfTheKernelAndTheModel(
      String release, int model, String events, String expected) {
    Checker checker =
        Checks.on("x86-6.12-sapphirerapids", "kernel.release=" + release, "cpu.model=" + model);
    assertThat(answer(checker, events)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "0001000f000000ff, 0-1, REFUSED EINVAL at 0",
    "000100070000003f, 0-1, ACCEPTED - at -1",
    "000100070000003f, 0, UNKNOWN - at -1"
  })
  void tellsFromTheSlotsCounterWhetherAnUnknownCoreKeepsItsMetrics(
      String mask, String online, String expected) {
    MachineSnapshot host = Fixtures.host("derived/intel-sapphirerapids-5.10");
    NavigableMap<String, List<String>> files = new TreeMap<>(host.files());
    files.put(
        MachinePaths.LOG,
        List.of("Performance Events: Intel PMU driver.", "... event mask: " + mask));
    Checker checker = Checkers.of(host.withFiles(files).assuming("cpus.online", online));
    assertThat(answer(checker, "r8000")).isEqualTo(expected);
  }

  @Test
  void leavesItToCpuidHowManyPreciseEventsArchitecturalPebsTakes() {
    Checker checker = Checks.on("derived/intel-pantherlake", "intel.architectural_pebs=true");
    assertThat(answer(checker, "cpu_core/r00c4/p", PERIOD)).isEqualTo("ACCEPTED - at -1");
    assertThat(answer(checker, "{cpu_core/r00c4/p,cpu_core/r00c5/p}", PERIOD))
        .isEqualTo("UNKNOWN - at -1");
  }

  @Test
  void doesNotRefuseTheAnyFlagThatAnOldCoresDriverMayIgnore() {
    Checker checker = Checks.on("derived/intel-sandybridge", "intel.any_thread=false");
    assertThat(answer(checker, "r20003c")).isEqualTo("UNKNOWN - at -1");
  }

  @Test
  void sharesFourOffmoduleRegisters() {
    String four =
        "cpu/r012a,config1=1/,cpu/r012a,config1=2/,cpu/r012a,config1=3/,cpu/r042a,config1=4/";
    assertThat(answer(as("panther_cove"), "{" + four + ",cpu/r082a,config1=1/}"))
        .isEqualTo("ACCEPTED - at -1");
    assertThat(answer(as("panther_cove"), "{" + four + ",cpu/r082a,config1=5/}"))
        .isEqualTo("REFUSED EINVAL at 4");
  }

  @ParameterizedTest
  @MethodSource("cores")
  void hasWellFormedTablesFor(String core) {
    String expected = core.startsWith("architectural") ? "REFUSED ENOENT at 1" : "ACCEPTED - at -1";
    assertThat(answer(as(core), "{cycles,branch-loads}")).isEqualTo(expected);
  }

  static Stream<Object> cores() {
    return RuleBook.bundled().table("intel.cores").values().values().stream().distinct();
  }

  private static Checker as(String core) {
    return Checks.on("x86-7.3-icelake", "intel.core=" + core);
  }

  private static String answer(Checker checker, String events, String... settings) {
    return Checks.gist(checker.check(Checks.request(checker, events, settings)));
  }
}
