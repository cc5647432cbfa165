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
      /var/log/dmesg:[    9.0] perf: interrupt took too long, lowering kernel.perf_event_max_sample_rate to 500
      """;

  @Test
  void nothingPrivateIsWritten() {
    assertThat(CaptureWriter.write(Trees.host(PRIVATE)))
        .doesNotContain("secret", "123e4567")
        .contains(
            "sinks/tmc_etr0:0x6f1b2c3d",
            "/proc/cmdline:nosmt nmi_watchdog=0\n",
            "Seccomp",
            "took too long");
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
