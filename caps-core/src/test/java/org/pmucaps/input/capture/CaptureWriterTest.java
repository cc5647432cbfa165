package org.pmucaps.input.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.MachineReader;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;
import org.pmucaps.text.TextInput;

class CaptureWriterTest {
  private static final String PRIVATE =
      """
      /sys/bus/event_source/devices/cs_etm/sinks/tmc_etr0:0x6f1b2c3d
      /sys/bus/event_source/devices/cs_etm/id:123e4567-e89b-12d3-a456-426614174000
      /proc/sys/kernel/hostname:secret
      /proc/version:Linux version 6.6.1 (me@secret) (gcc 13) #1 SMP
      /proc/cmdline:root=UUID=secret nosmt password=secret nmi_watchdog=0
      /proc/cpuinfo:Serial\t\t: secret
      /proc/self/status:Name:\tsecret
      /proc/self/status:Seccomp:\t2
      /proc/mounts:secret:/home /home nfs rw 0 0
      /var/log/dmesg:[    0.0] Kernel command line: arm_pmu.key=secret
      /proc/modules:secret_pmu 4096 0 - Live 0x0
      /proc/modules:rapl 20480 1 secret, Live 0x0
      /proc/modules:arm_spe_pmu 20480 0 - Live 0x0
      /sys/firmware/acpi:present
      /sys/kernel/tracing/dynamic_events:p:mine/secret /opt/app:0x10
      /sys/kernel/tracing/events/mine/secret/id:9001
      /sys/kernel/tracing/events/probe_secret/main/id:9002
      /var/log/dmesg:[    5.2] systemd[1]: Mounting /home/secret/perf/data...
      /var/log/dmesg:[    5.3] nfs: server secret-perf: not responding
      /var/log/dmesg:[    5.4] iperf: segfault at 0 in /secret/iperf3
      /var/log/dmesg:[    5.5] [UFW BLOCK] IN=br-perf: MAC=secret
      /var/log/dmesg:[    5.6] RIP: 0010:x86_pmu_stop+0x4e/0x120 RSP: secret
      /var/log/dmesg:[    5.7] wlan0: associated to VHE-secret PMU
      /var/log/dmesg:[    5.8] perf: secret says Performance Events: none
      /var/log/dmesg:[    5.9] ... secret
      /var/log/dmesg:Dec 25 10:00:00 secret kernel: Hypervisor detected: KVM
      /var/log/dmesg:[    9.0] perf: interrupt took too long, lowering kernel.perf_event_max_sample_rate to 500
      """;

  /** Those that facts read and no fixture has, and those that say why a PMU is missing. */
  private static final String MESSAGES =
      """
      arm_spe_pmu arm,spe-v1: profiling buffer inaccessible. Try passing "kpti=off" on the kernel command line
      arm_spe_pmu arm,spe-v1: profiling buffer owned by higher exception level
      armv8-pmu pmu: hw perfevents: no irqs for PMU, sampling events not supported
      armv8-pmu: probe of pmu failed with error -22
      hw perfevents: /pmu: failed to probe PMU!
      No ACPI PMU IRQ for CPU3
      ACPI: SPE must be homogeneous
      coresight-etm4x 7040000.etm: probe with driver coresight-etm4x failed with error -22
      arm_trbe: TRBE is owned in higher exception level on cpu 0
      CPU features: detected: Kernel page table isolation (KPTI)
      CPU features: detected: VHE for hypervisor only
      kvm [1]: Protected nVHE mode initialized successfully
      kvm [1]: HYP mode not available
      Performance Events: unsupported p6 CPU model 207 no PMU driver, software events only.
      PMU not available due to virtualization, using software events only.
      [Firmware Bug]: the BIOS has corrupted hw-PMU resources (MSR 38d is 330)
      core: PMU erratum BJ122, BV98, HSD29 workaround disabled, HT off
      NMI watchdog: enabled on all CPUs, permanently consumes one hw-PMU counter.
      RAPL PMU: Initialization failed (-19), disabled
      perf: IBS APIC setup failed on cpu #1
      perf/amd_iommu: Detected AMD IOMMU #0 (2 banks, 4 counters/bank).
      pt: ToPA output is not supported on this CPU
      riscv-pmu-sbi: SBI PMU extension doesn't provide any counters
      cpum_sf: Sampling facility support for perf is not available: reason=0004
      Booting paravirtualized kernel on Xen HVM
      Machine model: Raspberry Pi 5 Model B Rev 1.0
      ACPI: Interpreter disabled.
      """;

  @Test
  void nothingPrivateIsWritten() {
    assertThat(CaptureWriter.write(Trees.host(PRIVATE)))
        .doesNotContain("secret", "123e4567")
        .contains(
            "sinks/tmc_etr0:0x6f1b2c3d",
            "/proc/cmdline:nosmt nmi_watchdog=0\n",
            "Seccomp",
            "/proc/modules:arm_spe_pmu\n/proc/modules:rapl\n",
            "/sys/firmware/acpi:present",
            "dmesg:Hypervisor detected: KVM",
            "took too long");
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(
      strings = {
        "",
        "[    0.5] ",
        "<6>[    0.5][    T1] ",
        "[0.5] kernel: ",
        "[Fri Dec  4 10:00:00 2026] "
      })
  void theKernelsOwnMessagesAreKept(String start, @TempDir Path tree) throws Exception {
    String log = MESSAGES.replaceAll("(?m)^", "/var/log/dmesg:" + start);
    Trees.layOut(PRIVATE + log, tree);

    assertThat(script(CaptureScript.text(), tree))
        .contains(log)
        .isEqualTo(CaptureWriter.write(MachineReader.read(tree)));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void probesGoInWhenAskedFor(@TempDir Path tree) throws Exception {
    Trees.layOut(PRIVATE, tree);
    Files.createDirectories(tree.resolve("sys/firmware/devicetree"));

    assertThat(script(CaptureScript.textWithProbes(), tree))
        .contains("mine/secret/id:9001", "probe_secret/main/id:9002", "devicetree:present")
        .isEqualTo(CaptureWriter.write(MachineReader.read(tree), true));
  }

  @Test
  void aProbeThatIsLeftOutMayStillExist() {
    MachineSnapshot host = Trees.host(PRIVATE + CaptureReader.COMPLETE + 2);

    assertThat(Tracepoints.isComplete(Trees.host(CaptureWriter.write(host, true)))).isTrue();
    assertThat(Tracepoints.isComplete(Trees.host(CaptureWriter.write(host)))).isFalse();
  }

  @ParameterizedTest
  @MethodSource("org.pmucaps.testing.Fixtures#all")
  void aCaptureKeepsWhatTheFactsAndDriversNeed(String machine) {
    MachineSnapshot host = Fixtures.host(machine);
    MachineSnapshot again = Trees.host(CaptureWriter.write(host));

    assertThat(again.pmus()).isEqualTo(host.pmus());
    assertThat(CpuInfo.fieldByCpu(again, "core id")).isEqualTo(CpuInfo.fieldByCpu(host, "core id"));
    assertThat(again.log()).isEqualTo(host.log());
    assertThat(Tracepoints.all(again)).isEqualTo(Tracepoints.all(host));
    for (MachineFact fact : MachineFact.values()) {
      assertThat(fact.on(again).values()).as(fact.id()).isEqualTo(fact.on(host).values());
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theScriptSaysWhichPmuItCouldNotRead(@TempDir Path tree) throws Exception {
    Trees.layOut(PRIVATE, tree);
    Trees.link(tree.resolve("sys/bus/event_source/devices/cpu"), "../../../devices/gone");

    assertThat(script(CaptureScript.text(), tree))
        .contains("# unreadable /sys/bus/event_source/devices/cpu\n")
        .isEqualTo(CaptureWriter.write(MachineReader.read(tree)));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void theScriptCapturesAKernelWithoutPerf(@TempDir Path tree) throws Exception {
    Trees.layOut(
        "/proc/sys/kernel/osrelease:6.1\n/boot/config-6.1:# CONFIG_PERF_EVENTS is not set", tree);
    Files.delete(tree.resolve("sys/bus/event_source/devices"));
    String capture = script(CaptureScript.text(), tree);

    assertThat(capture).isEqualTo(CaptureWriter.write(MachineReader.read(tree)));
    assertThat(Trees.host(capture).mayLackPmus()).isFalse();
  }

  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @ValueSource(strings = {"arm64-6.12-vhe", "x86-6.12-guest", "ppc64le-6.12-power10"})
  void theScriptWritesTheSameCapture(String machine, @TempDir Path tree) throws Exception {
    Trees.layOut(
        PRIVATE.replaceAll("/proc/cmdline.*\n", "") + FileInput.read(Fixtures.capture(machine)),
        tree);

    assertThat(script(CaptureScript.text(), tree))
        .isEqualTo(CaptureWriter.write(MachineReader.read(tree)));
  }

  private static String script(String text, Path tree) throws Exception {
    Process shell = new ProcessBuilder("sh", "-s", tree.toString()).start();
    try (OutputStream script = shell.getOutputStream()) {
      script.write(text.getBytes(UTF_8));
    }
    String capture = TextInput.read(shell.getInputStream(), "sh");
    assertThat(shell.waitFor()).isZero();
    return capture;
  }
}
