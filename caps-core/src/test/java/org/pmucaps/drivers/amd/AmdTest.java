package org.pmucaps.drivers.amd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.FactValue;
import org.pmucaps.rules.Table;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Trees;

class AmdTest {
  private static final String CORE =
      """
      /sys/bus/event_source/devices/cpu/type:4
      /sys/bus/event_source/devices/cpu/format/event:config:0-7,32-35
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86-7.3-zen4           | {r3,rc0,r3}           | ACCEPTED - at -1
          x86-7.3-zen4           | {r3,r3,r3}            | ACCEPTED - at -1, never runs
          x86-7.3-zen4           | {r3,r3,r3,rc0}        | REFUSED EINVAL at 3
          x86-7.3-zen4           | {r3,r3,r100000003}    | ACCEPTED - at -1
          derived/amd-family-15h | cycles                | ACCEPTED - at -1
          derived/amd-family-15h | LLC-loads             | ACCEPTED - at -1
          x86-7.3-zen4           | LLC-loads             | REFUSED ENOENT at 0
          derived/amd-family-15h | r3                    | UNKNOWN - at -1
          derived/amd-family-15h | {cycles,instructions} | UNKNOWN - at -1
          """)
  void placesCoreEvents(String machine, String events, String expected) {
    assertThat(answer(machine, events)).isEqualTo(expected);
  }

  @Test
  void givesBranchSamplingTheFirstCounterAlone() {
    String[] branches = {
      "sample_period=4096", "sample_type=BRANCH_STACK", "branch_sample_type=ANY"
    };
    assertThat(answer("derived/amd-zen3-brs", "rc4", branches)).isEqualTo("ACCEPTED - at -1");
    assertThat(answer("derived/amd-zen3-brs", "{rc4,rc4}", branches))
        .isEqualTo("REFUSED EINVAL at 1");
  }

  @Test
  void needsNoSoftwareFilterWhereIbsHasItsOwn() {
    assertThat(answer("derived/amd-zen6", "cycles:pu", "sample_period=4096"))
        .isEqualTo("ACCEPTED - at -1");
    assertThat(answer("x86-7.3-zen4", "cycles:pu", "sample_period=4096"))
        .isEqualTo("REFUSED EINVAL at 0");
  }

  @ParameterizedTest
  @CsvSource({
    "23, fpu perfctr_core, 6",
    "23, fpu hypervisor, 4",
    "24, fpu perfctr_core hypervisor, 6",
    "25, fpu perfctr_core perfmon_v2, 6",
    "25, fpu perfctr_core perfmon_v2 hypervisor,",
    "27, fpu perfctr_core perfmon_v2,"
  })
  void countsCountersWithoutTheLog(int family, String flags, Long expected) {
    Checker checker =
        Checkers.of(
            Trees.host(
                CORE
                    + "/proc/sys/kernel/arch:x86_64\n"
                    + ("/proc/cpuinfo:cpu family\t: " + family + "\n")
                    + ("/proc/cpuinfo:flags\t: " + flags + "\n")));
    FactValue counters = fact(checker, "cpu", "x86.counters");
    assertThat(counters.isKnown() ? counters.value() : null).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "x86-6.1-zen2, amd_df, 4",
    "x86-7.3-zen4, amd_df, 16",
    "derived/amd-zen6, amd_umc_1, 4",
    "derived/amd-zen3-brs, amd_iommu_0, 8"
  })
  void readsTheUncoresCountersFromTheLog(String machine, String pmu, long expected) {
    FactValue counters = fact(Checks.on(machine), pmu, "amd.uncore_counters");
    assertThat(counters.origin()).isEqualTo(FactValue.Origin.READ);
    assertThat(counters.number()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"amd_df, 4, 63", "amd_umc_0, 1, 63", "amd_iommu_0, 1, 64"})
  void allowsEveryCountThatTheHardwareCanReport(String pmu, long least, long most) {
    Checker checker = Checkers.of(Trees.host(folder(pmu, 10, "0")));
    assertThat(fact(checker, pmu, "amd.uncore_counters").values())
        .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(least, most).boxed().toList());
  }

  @ParameterizedTest
  @CsvSource({"2, 4, 8", "3, 2, 6", "2, 8, 12", "20, 4, 64"})
  void countsTheIommuCountersThatTheDriverCanBook(int banks, int each, long expected) {
    String log =
        "/var/log/dmesg:perf/amd_iommu: Detected AMD IOMMU #0 (%d banks, %d counters/bank).";
    Checker checker =
        Checkers.of(Trees.host(folder("amd_iommu_0", 10, "0") + log.formatted(banks, each)));
    assertThat(fact(checker, "amd_iommu_0", "amd.uncore_counters").number()).isEqualTo(expected);
  }

  @ParameterizedTest(name = "the fabric is read by {0}, and CPU 1 is in socket {1}")
  @CsvSource({"0, 0, ACCEPTED - at -1", "0-1, 1, REFUSED ENODEV at 0", "0-1, 0, UNKNOWN - at -1"})
  void reachesAMemoryControllerOnlyFromItsNode(String fabric, int socket, String expected) {
    Checker checker =
        Checkers.of(
            Trees.host(
                folder("amd_umc_0", 10, "0")
                    + folder("amd_df", 11, fabric)
                    + """
                    /proc/sys/kernel/arch:x86_64
                    /proc/sys/kernel/osrelease:7.3.4
                    /sys/kernel/security/lsm:capability
                    /sys/devices/system/cpu/online:0-1
                    /sys/devices/system/cpu/possible:0-1
                    /proc/cpuinfo:processor\t: 0
                    /proc/cpuinfo:physical id\t: 0
                    /proc/cpuinfo:processor\t: 1
                    """
                    + ("/proc/cpuinfo:physical id\t: " + socket + "\n")));
    Table request = new Table("test", Map.of("events", "amd_umc_0/config=1/", "cpu", 1L));
    assertThat(Checks.gist(checker.check(Checks.requests(checker, request).get(0))))
        .isEqualTo(expected);
  }

  private static String folder(String pmu, int type, String cpumask) {
    String path = "/sys/bus/event_source/devices/" + pmu;
    return path + "/type:" + type + "\n" + path + "/cpumask:" + cpumask + "\n";
  }

  private static FactValue fact(Checker checker, String pmu, String name) {
    return checker.bound(checker.machine().pmu(pmu).orElseThrow()).binding().fact(name).fact();
  }

  private static String answer(String machine, String events, String... settings) {
    Checker checker = Checks.on(machine);
    return Checks.gist(checker.check(Checks.request(checker, events, settings)));
  }
}
