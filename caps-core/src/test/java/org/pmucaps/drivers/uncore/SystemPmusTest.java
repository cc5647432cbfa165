package org.pmucaps.drivers.uncore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;
import org.pmucaps.rules.Table;
import org.pmucaps.testing.Checks;

/** Drivers in the short form answer as their event_init and the perf core do between them. */
class SystemPmusTest {
  /** An answer is an errno, or "runs", "never" or "unknown". The group is one event, repeated. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          # machine | event | any CPU's task | one CPU's task | sampling | largest group | one more
          servers | nvidia_scf_pmu_0/event=1/ | EINVAL | EINVAL | EOPNOTSUPP | 1 | unknown
          servers | ampere_mcu_pmu_0/cycles/ | EINVAL | EINVAL | EOPNOTSUPP | 1 | EINVAL
          servers | nvidia_pcie_pmu_0_rc_0/cycles/ | EINVAL | EINVAL | EOPNOTSUPP | 1 | EINVAL
          servers | nvidia_pcie_tgt_pmu_0_rc_0/cycles/ | EINVAL | EINVAL | EOPNOTSUPP | 1 | unknown
          servers | nvidia_nvclink_pmu_0/event=1/ | EINVAL | EINVAL | EOPNOTSUPP | 32 | EINVAL
          servers | nvidia_cmem_latency_pmu_0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 32 | EINVAL
          servers | arm_dmc620_10008c000/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 1 | EINVAL
          servers | ali_drw_21000/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 1 | EINVAL
          servers | mac_iod0_mac0_ch0/event=1/ | EINVAL | EINVAL | EINVAL | 8 | EINVAL
          servers | l3cache_0_0/event=1/ | EINVAL | EINVAL | EINVAL | 8 | EINVAL
          servers | l2cache_0/event=1/ | EOPNOTSUPP | EINVAL | EOPNOTSUPP | 1 | EINVAL
          servers | l3c0/l3c_eventid=1/ | EINVAL | EINVAL | EINVAL | 4 | never
          servers | uncore_l3c_0/event=1/ | EINVAL | EINVAL | EINVAL | 4 | EINVAL
          servers | uncore_ccpi2_0/event=1/ | EINVAL | EINVAL | EINVAL | 8 | EINVAL
          servers | mrvl_ddr_pmu_87e1c0000000/event=1/ | EOPNOTSUPP | EINVAL | EOPNOTSUPP | 8 | never
          servers | mrvl_pcie_rc_pmu_8e0000005000/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 40 | runs
          servers | tad/event=1/ | EINVAL | EINVAL | EOPNOTSUPP | 1 | EINVAL
          servers | dwc_rootport_3018/eventid=0x22/ | EINVAL | EINVAL | EINVAL | 1 | never
          servers | cxl_pmu_mem0.0/clock_ticks/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 1 | runs
          kunpeng | hisi_sccl1_l3c0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_sccl3_l3c0_0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | never
          kunpeng | hisi_sccl3_hha0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_sccl1_ddrc0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 1 | never
          kunpeng | hisi_sccl3_ddrc0_0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_sicl0_pa0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_sicl0_h60pa0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_sicl0_cpa0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 8 | EINVAL
          kunpeng | hisi_scl3_mn0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 4 | EINVAL
          kunpeng | hisi_scl3_noc0_0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 4 | EINVAL
          kunpeng | hisi_pcie0_core0/port=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 9 | runs
          kunpeng | hns3_pmu_sicl_0/config=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 9 | runs
          boards | imx8_ddr0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 3 | never
          boards | imx9_ddr0/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 10 | never
          boards | meson_ddr_bw/event=1/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 9 | runs
          boards | CCI_400/config=0xff/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 1 | never
          boards | ccn/cycles/ | EOPNOTSUPP | EINVAL | EOPNOTSUPP | 1 | never
          boards | arm_ni_0_cd_0/cycles/ | EINVAL | EINVAL | EINVAL | 1 | EINVAL
          starlink | starfive_starlink_pmu/cycles/ | EOPNOTSUPP | EOPNOTSUPP | EOPNOTSUPP | 17 | EINVAL
          """)
  void eachAnswersTheCommonRequests(
      String machine,
      String event,
      String task,
      String taskOnCpu,
      String sampling,
      long largest,
      String oneMore) {
    Checker checker = Checks.on("derived/system-" + machine);
    assertThat(
            List.of(
                answer(checker, event, 1, 0, -1, "disabled"),
                answer(checker, event, 1, 0, 0, "disabled"),
                answer(checker, event, 1, -1, 0, "sample_period=1000"),
                answer(checker, event, 1, -1, 0, "exclude_guest"),
                answer(checker, event, largest, -1, 0, "0.disabled"),
                answer(checker, event, largest + 1, -1, 0, "0.disabled")))
        .containsExactly(
            task,
            taskOnCpu,
            sampling,
            machine.equals("starlink") ? "runs" : "EINVAL",
            "runs",
            oneMore);
  }

  @ParameterizedTest
  @CsvSource({"5.10.200, EINVAL", "6.1.100, runs", "6.3.1, unknown", "6.12.20, EINVAL"})
  void kunpengLetExcludeFlagsPassForAWhile(String release, String expected) {
    Checker checker = Checks.on("derived/system-kunpeng", "kernel.release=" + release);
    assertThat(answer(checker, "hisi_sccl1_l3c0/event=1/", 1, -1, 0, "exclude_guest"))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "ali_drw_21000, 17, 2",
    "arm_dmc620_10008c000, 5, 3",
    "uncore_dmc_0, 9, 3",
    "mrvl_ddr_pmu_87e1c0000000, 8, 1",
    "nvidia_scf_pmu_0, 7, 2"
  })
  void aPlanFillsTheCounters(String pmu, int events, int passes) {
    Checker checker = Checks.on("derived/system-servers", "system.counters@nvidia_scf_pmu_0=6");
    String list =
        IntStream.rangeClosed(1, events)
            .mapToObj(code -> pmu + "/event=" + code + "/")
            .collect(Collectors.joining(","));
    List<Request> requests = Checks.requests(checker, new Table("test", Map.of("events", list)));
    Plan plan = Planner.plan(checker, Session.of(requests.toArray(Request[]::new)));
    assertThat(plan.passes()).hasSize(passes);
    assertThat(plan.seats().stream().map(seat -> seat.pass() + seat.counter()))
        .hasSize(events)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          checks = ["task EBUSY"]                             | no rule has the stage system.task.ebusy
          checks = ["smapling"]                               | system.sampling
          checks = []; stages = ["a.b"]                       | the short form has checks
          context = "system"; pools = [{ size = 1 }]          | the short form has checks
          checks = ["fit"]; pools = [{ first = 1 }]           | size is missing
          checks = ["fit"]; pools = [{ sise = 1 }]            | unknown key 'sise'
          checks = ["fit"]; pools = [{ size = "attr.pinned" }] | size, column 1
          """)
  void aFaultInTheShortFormIsReportedAsItLoads(String keys, String message) {
    String file = "format = 1\n[[driver]]\nname = \"mine\"\npmus = [\"mine\"]\n";
    assertThatThrownBy(
            () ->
                Checkers.vocabulary(Checks.rules("mine", file + keys.replace("; ", "\n"))).check())
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void starlinkTakesWhatNoOtherPmuDoes() {
    Checker checker = Checks.on("derived/system-starlink");
    assertThat(answer(checker, "cycles", 1, 0, -1, "disabled")).isEqualTo("EOPNOTSUPP");
    assertThat(answer(checker, "cycles", 1, -1, 0, "disabled")).isEqualTo("runs");
  }

  private static String answer(
      Checker checker, String event, long repeat, long pid, long cpu, String setting) {
    Map<String, Object> keys =
        Map.of(
            "events", "{" + event + "}",
            "repeat", repeat,
            "pid", pid,
            "cpu", cpu,
            "set", List.of("0.disabled", setting));
    Verdict verdict = checker.check(Checks.requests(checker, new Table("test", keys)).get(0));
    return verdict.accepted()
        ? verdict.neverRuns() ? "never" : "runs"
        : verdict.outcome() == Verdict.Outcome.UNKNOWN
            ? "unknown"
            : verdict.errno().orElseThrow().name();
  }
}
