package org.pmucaps.input.capture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.files.MachineReader;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.testing.Trees;
import org.pmucaps.text.Limits;

class CaptureReaderTest {
  private static final String PMUS = SysfsPmu.DEVICES + "/";
  private static final String FILES =
      """
      @cpu/type:4
      @cpu/format/event:config:0-7,32-35
      @cpu/attr/exclude_hv:1
      @cpu/power/control:auto
      @i915_0000:03:00.0/type:12
      @i915_0000:03:00.0/format/id:config4:0-20
      @i915_0000:03:00.0/events/busy:id=?
      @i915_0000:03:00.0/events/busy.unit:MiB/s
      @i915_0000:03:00.0/events/busy.scale:2.5e-10
      @i915_0000:03:00.0/events/busy.per-pkg:1
      """;
  private static final String CLEAN = FILES.replace("@", PMUS);

  @Test
  void readsEveryKindOfFile() {
    MachineSnapshot host = Trees.host(CLEAN);

    assertThat(host.pmus().get("cpu").formats().get("event").mask()).isEqualTo(0xf000000ffL);
    assertThat(host.pmus().get("cpu").fixed()).isEqualTo(Map.of(Field.EXCLUDE_HV, 1L));
    assertThat(host.pmus().get("i915_0000:03:00.0").events().values())
        .containsExactly(new Alias("busy", "id=?", "2.5e-10", "MiB/s", true, false));
    assertThat(host.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "./",
        "devices/",
        "/sys/devices/",
        "/sys/devices/pci0000:00/0000:00:02.0/",
        "bus/event_source/devices/",
        "/mnt/copy/sys/bus/event_source/devices/",
        "    " + PMUS,
        "> " + PMUS,
        "\u001b[35m\u001b[K" + PMUS
      })
  void anyPrefixGivesTheSameMachine(String prefix) {
    assertThat(Trees.host(FILES.replace("@", prefix))).isEqualTo(Trees.host(CLEAN));
  }

  @Test
  void whatSurroundsAPasteIsPassedOver() {
    String paste =
        "My PMUs, see https://example.org/a:b\n```console\nme@box:~/src$ grep -r . "
            + PMUS
            + "*/\n"
            + CLEAN.replace("\n", " \0 \n\n")
            + CLEAN
            + "grep: "
            + PMUS
            + "cpu/power/async: Input/output error\n/sys/devices/virtual/net/lo/type:772\n```\n";

    assertThat(Trees.host(paste)).isEqualTo(Trees.host(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "format/a|config:9-3",
        "format/a|config:64",
        "format/a|config9:0",
        "cpumask|0-99999",
        "cpus|all",
        "attr/nothing|1",
        "attr/pinned|2",
        "events/a|umask=1",
        "type|5"
      })
  void oneBadFileCostsOneWarning(String file, String text) {
    MachineSnapshot host = Trees.host(CLEAN + PMUS + "cpu/" + file + ":" + text);

    assertThat(host.warnings()).singleElement().asString().startsWith(PMUS + "cpu/" + file + ": ");
    assertThat(host.pmus().get("cpu").formats()).containsOnlyKeys("event");
  }

  @Test
  void aPathCannotLeaveItsFolder() {
    MachineSnapshot host = Trees.host(CLEAN + PMUS + "../type:9");

    assertThat(host.pmus()).doesNotContainKey("..");
    assertThat(host.warnings()).singleElement().asString().startsWith("capture, line 11");
  }

  @Test
  void tracepointsAreCompleteOnlyWithEveryLine() {
    String capture =
        CLEAN + "/sys/kernel/debug/tracing/events/irq/entry/id:7\n" + CaptureReader.COMPLETE;

    assertThat(Tracepoints.all(Trees.host(capture + 1))).isEqualTo(Map.of("irq:entry", 7L));
    assertThat(Tracepoints.name(Trees.host(capture + 1), 7)).hasValue("irq:entry");
    assertThat(Tracepoints.isComplete(Trees.host(capture + 1))).isTrue();
    assertThat(Tracepoints.isComplete(Trees.host(capture + 2))).isFalse();
  }

  @Test
  void aKernelWithoutPerfIsAMachineWithNoPmu() {
    String capture =
        "/proc/sys/kernel/osrelease:6.1\n/boot/config-6.1:# CONFIG_PERF_EVENTS is not set";

    assertThat(Trees.host(capture).pmus()).isEmpty();
    assertThat(Trees.host(capture).mayLackPmus()).isFalse();
    assertThat(MachineReader.read(Trees.inMemory(capture)).pmus()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"cpu/rdpmc, false", "cpu/format/umask, true", "msr, true"})
  void onlyFilesThatDescribeAPmuAreMissed(String file, boolean missed) {
    assertThat(Trees.host(CLEAN + "# unreadable " + PMUS + file).mayLackPmus()).isEqualTo(missed);
  }

  @Test
  void whatIsNoCaptureIsRefusedWithItsCause() {
    String release = "/proc/sys/kernel/osrelease:";

    assertThatThrownBy(() -> Trees.host("")).hasMessageStartingWith("capture is empty");
    assertThatThrownBy(() -> Trees.host("a/b:c")).hasMessageStartingWith("capture holds no PMU");
    assertThatThrownBy(() -> Trees.host("# pmucaps capture 2\n" + CLEAN))
        .hasMessageContaining("version 2");
    assertThatThrownBy(() -> Trees.host(CLEAN + release + "6.1\n" + release + "6.6"))
        .hasMessageContaining("two kernels");
  }

  @Test
  void theLargestRealMachineFitsAndALargerOneIsRefused() {
    String cpus = ("/proc/cpuinfo:flags\t: " + "fpu ".repeat(20) + "\n").repeat(8192 * 27);

    assertThat(Trees.host(pmus(2000, 50) + cpus).pmus()).hasSize(2000);
    assertThatThrownBy(() -> Trees.host(pmus(Limits.PMUS + 1, 0)))
        .hasMessageContaining("more PMUs than the limit");
  }

  private static String pmus(int count, int formats) {
    StringBuilder text = new StringBuilder();
    for (int pmu = 0; pmu < count; pmu++) {
      text.append(PMUS + "box_" + pmu + "/type:" + pmu + "\n");
      for (int format = 0; format < formats; format++) {
        text.append(PMUS + "box_" + pmu + "/format/term" + format + ":config:0-7\n");
      }
    }
    return text.toString();
  }
}
