package org.pmucaps.facts;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

class MachineFactTest {
  @ParameterizedTest
  @CsvSource({
    "arm64-5.10-vhe, arch, arm64",
    "arm64-5.10-vhe, kernel.el, 2",
    "arm64-6.1-el1, kernel.el, 1",
    "arm64-6.12-nvhe, kernel.el, 1",
    "arm64-6.12-vhe, watchdog.holds_counter, false",
    "x86-6.1-icelake, watchdog.holds_counter, true",
    "x86-7.3-zen4, watchdog.holds_counter, true",
    "ppc64le-6.1-power9, watchdog.holds_counter, false",
    "ppc64le-6.12-power10, page_size, 4096",
    "ppc64le-6.1-power9, page_size, 65536",
    "x86-6.1-icelake, kernel.release, 6.1.176",
    "x86-6.1-icelake, kernel.distribution, debian",
    "x86-6.1-icelake, cpu.model, 106",
    "x86-5.10-skylake, kernel.bits, 64",
    "x86-6.12-guest, cpu.guest, true",
    "x86-7.3-zen4, cpu.vendor, amd"
  })
  void recordedMachines(String machine, String fact, String value) {
    assertThat(value(Fixtures.host(machine), fact)).isEqualTo(value);
  }

  /** In these lines, @ stands for the devices folder, ~ for /proc/sys/kernel and ; for a break. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          kernel.release      | 6.8     | ~/osrelease:6.8.0-45-generic
          kernel.release      | 6.8.12  | ~/osrelease:6.8.0-45-generic;/proc/version_signature:Ubuntu 6.8.0-45.45-generic 6.8.12
          kernel.distribution | ubuntu  | ~/osrelease:6.8.0-45-generic
          kernel.distribution | other   | /proc/version:Linux version 6.9.1 (gcc (Debian 12.2.0-14)) #1 SMP
          kernel.backports    | true    | ~/osrelease:5.14.0-503.el9_5.x86_64
          kernel.backports    | true    | ~/osrelease:5.10.198-android13-4-g1
          kernel.backports    | false   | ~/osrelease:6.9.1-1.el9.elrepo.x86_64
          arch                | arm64   | @/armv8_pmuv3_0/type:8
          kernel.el           | unknown | /var/log/dmesg:CPU: All CPU(s) started at EL2
          kernel.el           | 2       | /var/log/dmesg:kvm [1]: VHE+NV2 mode initialized successfully
          kernel.el           | 1       | /var/log/dmesg:kvm [1]: Protected hVHE mode initialized successfully
          kernel.el           | 2       | @/armv8_pmuv3/cpus:0;@/armv8_pmuv3/attr/exclude_hv:1
          kernel.el           | 1       | @/cs_etm/format/pid:config:14
          kernel.el           | unknown | @/cs_etm/format/contextid:config:14
          kernel.el           | 2       | /proc/interrupts: 11: 27 30 GICv3  26 Level arch_timer
          watchdog.holds_counter | unknown | @/cpu/type:4;~/nmi_watchdog:1
          process.seccomp     | false   | ~/arch:x86_64
          process.nofile_hard | 4096    | /proc/self/limits:Max open files  1024  4096  files
          process.memlock     | 9223372036854775807 | /proc/self/limits:Max locked memory unlimited unlimited bytes
          process.pid_namespace | true  | /proc/self/ns/pid:pid:[4026532201]
          lockdown            | integrity | /sys/kernel/security/lockdown:none [integrity] confidentiality
          sysctl.perf_event_paranoid | unknown | ~/perf_event_paranoid:high
          """)
  void factsFollowFromTheirFiles(String fact, String value, String lines) {
    assertThat(value(host(lines), fact)).isEqualTo(value);
  }

  @Test
  void everyFactNamesItsEvidenceEvenOnABareMachine() {
    MachineSnapshot bare = host("");

    assertThat(MachineFact.values())
        .allSatisfy(fact -> assertThat(fact.on(bare).evidence()).isNotBlank());
  }

  @Test
  void rootInAUserNamespaceIsNotRoot() {
    String status = "/proc/self/status:CapEff:\t000001ffffffffff;/proc/self/uid_map:";

    assertThat(host(status + "0 0 4294967295").caller()).isEqualTo(Caller.ROOT);
    assertThat(host(status + "0 1000 1").caller()).isEqualTo(Caller.USER);
  }

  @Test
  void aMissingConfigLineProvesNothing() {
    MachineSnapshot host =
        host("/boot/config-6.1:CONFIG_A_B=m;/boot/config-6.1:# CONFIG_C is not set");

    assertThat(KernelConfig.option(host, "CONFIG_A_B").is(true)).isTrue();
    assertThat(KernelConfig.option(host, "CONFIG_C").is(false)).isTrue();
    assertThat(KernelConfig.option(host, "CONFIG_A").isKnown()).isFalse();
  }

  private static MachineSnapshot host(String lines) {
    return Trees.host(
        ("@/software/type:1;" + lines)
            .replace("@", SysfsPmu.DEVICES)
            .replace("~", "/proc/sys/kernel")
            .replace(';', '\n'));
  }

  private static String value(MachineSnapshot host, String name) {
    FactValue fact =
        Stream.of(MachineFact.values())
            .filter(source -> source.id().equals(name))
            .findFirst()
            .orElseThrow()
            .on(host);
    return fact.isKnown() ? fact.value().toString() : "unknown";
  }
}
