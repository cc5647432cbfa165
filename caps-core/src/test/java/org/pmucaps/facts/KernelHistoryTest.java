package org.pmucaps.facts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Trees;

class KernelHistoryTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          5.10.260,                      ,         arm64_watchpoint_bounds,       false
          5.10.261,                      ,         arm64_watchpoint_bounds,       true
          5.15.215,                      ,         callchain_is_privileged,       false
          5.15.216,                      ,         callchain_is_privileged,       unknown
          5.15.216,                      ,         intel_haswell_period,          false
          6.3.5,                         ,         clock_pmus,                    unknown
          4.18.0-240.22.1.el8_3.x86_64,  ,         cap_perfmon,                   false
          4.18.0-305.el8.x86_64,         ,         cap_perfmon,                   true
          4.18.0-513.18.2.el8_9.x86_64,  ,         group_read_limit,              false
          4.18.0-513.24.1.el8_9.x86_64,  ,         group_read_limit,              true
          4.18.0-553.66.1.el8_10.s390x,  ,         s390_refuses_callchains,       false
          4.18.0-553.99.1.el8_10.x86_64, ,         sigtrap,                       false
          4.18.0-553.99.1.el8_10.x86_64, ,         callchain_is_privileged,       unknown
          5.14.0-284.11.1.el9_2.x86_64,  ,         one_context,                   false
          5.14.0-330.el9.x86_64,         ,         one_context,                   unknown
          5.14.0-362.8.1.el9_3.x86_64,   ,         one_context,                   true
          5.14.0-611.5.1.el9_7.x86_64,   ,         config4,                       unknown
          6.12.0-55.9.1.el10_0.x86_64,   ,         aux_action,                    false
          5.4.0-169-generic,             5.4.257,  read_lost,                     false
          5.4.0-170-generic,             5.4.257,  read_lost,                     true
          5.15.0-168-generic,            5.15.193, ubuntu_admits_perfmon,         false
          5.15.0-170-generic,            5.15.196, ubuntu_admits_perfmon,         true
          5.15.0-185-generic,            5.15.200, intel_period_spares_frequency, false
          5.15.0-1090-aws,               5.15.185, intel_period_spares_frequency, false
          6.8.0-49-generic,              6.8.12,   intel_counter_masks,           false
          6.8.0-50-generic,              6.8.12,   intel_counter_masks,           true
          6.8.0-1008-aws,                6.8.1,    intel_counter_masks,           unknown
          6.8.0-59-generic,              6.8.12,   intel_period_spares_frequency, false
          6.8.0-135-generic,             6.8.12,   intel_period_spares_frequency, unknown
          6.8.0-135-generic,             6.8.12,   config4,                       false
          6.4.0-150600.8.26-azure,       ,         branch_counters,               unknown
          5.14.21-150500.13.5-rt,        ,         branch_counters,               unknown
          """)
  void aBuildGoesBeforeItsRelease(String uname, String signature, String name, String expected) {
    String capture = "/proc/sys/kernel/osrelease:" + uname + "\n";
    if (signature != null) {
      capture += "/proc/version_signature:Ubuntu " + uname + " " + signature + "\n";
    }
    assertThat(has(host(capture), name)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"150500.55.7, false", "150550.1, unknown", "150600.8.26, true"})
  void aRuleFileCanNameSusesBuilds(String build, String expected) {
    String rules =
        """
        format = 1
        [[behaviour]]
        name = "patched"
        about = "A patch."
        evidence = "its source"
        suse = ["6.4.0-150600"]
        suse_lacks = ["6.4.0-150500"]
        """;
    MachineSnapshot machine = host("/proc/sys/kernel/osrelease:6.4.0-" + build + "-azure\n");
    assertThat(has(machine.with(Checks.rules("own.toml", rules)), "patched")).isEqualTo(expected);
  }

  private static MachineSnapshot host(String lines) {
    return Trees.host("/sys/bus/event_source/devices/software/type:1\n" + lines);
  }

  private static String has(MachineSnapshot machine, String name) {
    FactValue value = KernelHistory.of(machine, "kernel." + name);
    return value.isKnown() ? value.value().toString() : "unknown";
  }
}
