package org.pmucaps.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;
import org.pmucaps.text.Limits;

class TreeReaderTest {
  private static final String SMALL =
      """
      /sys/bus/event_source/devices/cpu/type:4
      /sys/bus/event_source/devices/cpu/format/event:config:0-7
      /sys/bus/event_source/devices/i915_0000:03:00.0/type:12
      /proc/sys/kernel/osrelease:6.12.9
      """;

  private final Path root = Trees.inMemory(SMALL);
  private final Path cpu = root.resolve("sys/devices/cpu");

  @ParameterizedTest
  @MethodSource("org.pmucaps.testing.Fixtures#all")
  void aTreeEqualsItsCapture(String machine) {
    MachineSnapshot captured = Fixtures.host(machine);
    MachineSnapshot read = MachineReader.read(Trees.of(machine));

    assertThat(read.pmus()).isEqualTo(captured.pmus());
    assertThat(read.files()).isEqualTo(captured.files());
    assertThat(read.caller()).isEqualTo(captured.caller());
    assertThat(read.warnings()).isEqualTo(captured.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {".", "sys", "sys/bus/event_source/devices", "sys/devices"})
  void aTreeMayStartAtAnyLevel(String level) {
    assertThat(MachineReader.read(root.resolve(level)).pmus()).isEqualTo(Trees.host(SMALL).pmus());
  }

  @Test
  void anAbsoluteLinkMeansTheTreesOwnRoot() throws IOException {
    Path link = root.resolve("sys/bus/event_source/devices/cpu");
    Files.delete(link);
    Trees.link(link, "/sys/devices/cpu");

    assertThat(MachineReader.read(root)).isEqualTo(Trees.host(SMALL));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/home/outside", "../../../../../outside"})
  void noLinkLeadsOutOfTheTree(String target) throws IOException {
    Path outside = Files.createDirectories(root.resolveSibling("outside"));
    Files.writeString(outside.resolve("type"), "9\n");
    Trees.link(root.resolve("sys/bus/event_source/devices/stray"), target);
    Trees.link(root.resolve("proc/version"), "/home/outside/type");

    MachineSnapshot host = MachineReader.read(root);

    assertThat(host.pmus()).doesNotContainKey("stray");
    assertThat(host.files()).doesNotContainKey("/proc/version");
    assertThat(host.warnings()).singleElement().asString().contains("devices/stray");
  }

  @Test
  void noLinkLeadsOutOfAPmusFolder() throws IOException {
    Trees.link(cpu.resolve("alias"), "../../../proc/sys/kernel/osrelease");
    Trees.link(cpu.resolve("cpu0"), "../i915_0000:03:00.0");
    Trees.link(cpu.resolve("format/code"), "event");

    MachineSnapshot host = MachineReader.read(root);

    assertThat(host.pmus().get("cpu").files())
        .containsOnlyKeys("type", "format/event", "format/code");
    assertThat(host.warnings()).singleElement().asString().contains("cpu/alias");
  }

  @Test
  void loopsAndOversizedFilesCostAWarningEach() throws IOException {
    Trees.link(root.resolve("sys/bus/event_source/devices/loop"), "loop");
    Trees.link(cpu.resolve("cpumask"), "cpumask");
    Files.writeString(cpu.resolve("alias"), "x".repeat(Limits.SYSFS_VALUE_BYTES + 1));
    Files.createDirectories(cpu.resolve("a/".repeat(Limits.PMU_FOLDER_DEPTH + 1)));

    MachineSnapshot host = MachineReader.read(root);

    assertThat(host.pmus()).isEqualTo(Trees.host(SMALL).pmus());
    assertThat(host.warnings())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("cpu/a/a", "deeper than the limit"),
            warning -> assertThat(warning).contains("cpu/alias", "limit of 64 KiB"),
            warning -> assertThat(warning).contains("cpu/cpumask", "links loop"),
            warning -> assertThat(warning).contains("devices/loop", "links loop"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFifoIsNeverOpened(@TempDir Path folder) throws Exception {
    Trees.layOut(SMALL, folder);
    ProcessBuilder mkfifo =
        new ProcessBuilder(
            "mkfifo",
            "sys/devices/cpu/cpumask",
            "sys/bus/event_source/devices/pipe",
            "proc/cpuinfo");
    assertThat(mkfifo.directory(folder.toFile()).start().waitFor()).isZero();

    MachineSnapshot host = MachineReader.read(folder);

    assertThat(host.pmus()).isEqualTo(Trees.host(SMALL).pmus());
    assertThat(host.warnings()).hasSize(3);
  }

  @Test
  void danglingLinksAreToldHowToCopy() throws IOException {
    Path copy = Files.createDirectories(root.resolveSibling("devices"));
    Trees.link(copy.resolve("cpu"), "../../../devices/cpu");

    assertThatThrownBy(() -> MachineReader.read(copy))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("cp -r", "grep -rs .");
  }

  @Test
  void aFolderWithoutPmusIsToldWhatWasExpected() {
    assertThatThrownBy(() -> MachineReader.read(root.resolve("proc")))
        .hasMessageContainingAll("proc holds no PMU", "a file named type");
  }

  @Test
  void theConfigurationMayComeFromProc() throws IOException {
    try (GZIPOutputStream out =
        new GZIPOutputStream(Files.newOutputStream(root.resolve("proc/config.gz")))) {
      out.write("CONFIG_CGROUP_PERF=y\n".getBytes(UTF_8));
    }

    assertThat(KernelConfig.option(MachineReader.read(root), "CONFIG_CGROUP_PERF").is(true))
        .isTrue();
  }

  @Test
  void anotherProcessReplacesTheCaller() {
    Path running =
        Trees.inMemory(
            """
            /proc/7/status:CapEff:\t0000004000000000
            /proc/7/status:Seccomp:\t2
            /proc/7/uid_map:         0          0 4294967295
            """);
    Tree tree = new Tree(running, "/", false);
    MachineSnapshot contained = Trees.host(SMALL + "/proc/self/ns/user:user:[4026532001]\n");

    MachineSnapshot host = MachineReader.asProcess(contained, 7, tree);

    assertThat(host.caller()).isEqualTo(Caller.of("perfmon"));
    assertThat(MachineFact.PROCESS_SECCOMP.on(host).is(true)).isTrue();
    assertThatThrownBy(() -> MachineReader.asProcess(contained, 8, tree))
        .hasMessageContaining("/proc/8/status");
  }
}
