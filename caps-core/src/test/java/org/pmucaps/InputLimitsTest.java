package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.pmucaps.files.FileInput;
import org.pmucaps.files.VendorEvents;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordingWriter;
import org.pmucaps.testing.Trees;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;

/** The limits that no reader's own test reaches. */
class InputLimitsTest {
  private static final String PMU = SysfsPmu.DEVICES + "/box/";
  private static final Attr ATTR = Attr.builder().build();

  @Test
  void text() {
    byte[] line = ("x".repeat(1 << 16) + "\n").getBytes(UTF_8);

    assertRefused(() -> TextInput.read(joined(257, i -> line), "text"), "limit of 16 MiB");
    assertRefused(() -> Machine.read(joined(1025, i -> line)), "limit of 64 MiB");
    byte[] blank = "\n".repeat(Limits.CAPTURE_LINES + 1).getBytes(UTF_8);
    assertRefused(() -> Machine.read(new ByteArrayInputStream(blank)), "at most 4000000 lines");
  }

  @Test
  void gzipExpansionIsCountedOverAllMembers() throws IOException {
    byte[] member = gzip(("x".repeat(1 << 16) + "\n").repeat(16));
    byte[] file = joined(20, i -> member).readAllBytes();

    assertRefused(() -> Machine.read(new ByteArrayInputStream(file)), "times its gzipped size");
  }

  @Test
  void aRunOfEmptyGzipMembersIsReadUpToItsLimit() throws IOException {
    byte[] empty = gzip("");
    byte[] last = gzip("text");
    byte[] some = joined(1_000, i -> i < 999 ? empty : last).readAllBytes();
    byte[] many = joined(50_000, i -> i < 49_999 ? empty : last).readAllBytes();

    assertThat(TextInput.read(new ByteArrayInputStream(some), "file")).isEqualTo("text\n");
    assertRefused(
        () -> TextInput.read(new ByteArrayInputStream(many), "file"), "the limit of 32 KiB");
    assertRefused(
        () -> PerfData.read(new ByteArrayInputStream(many), "file"), "the limit of 32 KiB");
  }

  @Test
  void aMachinesMemory() {
    String value = "x".repeat(Limits.SYSFS_VALUE_BYTES);

    assertRefused(
        () -> Machine.read(joined(400, i -> (PMU + i + ":" + value + "\n").getBytes(UTF_8))),
        "past the limit of 48 MiB in memory");
  }

  @Test
  void oneFileOfAMachineCostsAWarningThatNamesTheLimit() {
    String capture =
        PMU + "type:9\n" + PMU + "cpumask:0-65536\n" + PMU + "alias:" + "x".repeat(65_537);

    assertThat(Trees.host(capture).warnings())
        .containsExactly(
            PMU + "alias: it is larger than the limit of 64 KiB",
            PMU + "cpumask: CPU 65536 is past the limit of 65535");
    assertThat(CpuSet.parse("0-65535").size()).isEqualTo(65_536);
  }

  @Test
  void warningsPastTheLimitAreCounted() {
    InputStream capture = joined(150, i -> (PMU + "format/f" + i + ":bad\n").getBytes(UTF_8));

    assertThat(Machine.read(capture).warnings())
        .hasSize(Limits.MACHINE_WARNINGS + 1)
        .endsWith("and 51 more");
  }

  @Test
  void severalEventListsShareOneLimit() {
    EventEncoder encoder = new EventEncoder(Fixtures.host("x86-6.12-nopmu"));
    String half = "cs" + ",cs".repeat(Limits.SESSION_EVENTS / 2);

    assertRefused(() -> Targets.DEFAULT.session(encoder, List.of(half, half)), "65536");
  }

  @Test
  void eventsTimesCpus() {
    EventEncoder encoder = new EventEncoder(Fixtures.host("x86-6.12-nopmu"));
    Targets wide =
        new Targets(null, CpuSet.parse("0-8191"), false, false, false, null, null, Map.of());

    assertRefused(
        () -> wide.session(encoder, List.of("{cs" + ",cs".repeat(256) + "}")), "more opens than");
  }

  @Test
  void rivalsInAPlan() {
    Preflight preflight =
        Preflight.of(Machine.read(Fixtures.capture("x86-6.1-icelake")).withCaller(Caller.ROOT));

    assertRefused(
        () -> preflight.plan("cycles" + ",cycles".repeat(Limits.PLAN_RIVALS)),
        "compete for the counters of cpu than the limit of 1024");
  }

  @Test
  void vendorsFiles(@TempDir Path folder) throws IOException {
    for (int i = 0; i <= Limits.VENDOR_FILES; i++) {
      Files.createFile(folder.resolve(i + ".json"));
    }

    assertRefused(
        () -> VendorEvents.load(folder, Fixtures.host("x86-6.1-icelake")), "over 1000 JSON files");
  }

  @Test
  void perfDataListsAndRecords() {
    int items = Limits.PERF_DATA_ITEMS + 1;
    byte[] words = new RecordingWriter(ATTR).feature(11, items, new byte[4 * items]).file();
    RecordingWriter records = new RecordingWriter(ATTR);
    IntStream.rangeClosed(0, Limits.PERF_DATA_RECORDS).forEach(i -> records.record(3));

    assertRefused(
        () -> PerfData.read(new ByteArrayInputStream(words), "file"),
        "command words, over the limit");
    assertThat(PerfData.read(new ByteArrayInputStream(records.pipe()), "pipe").warnings())
        .anyMatch(warning -> warning.contains("only the first 500000 records"));
  }

  @Test
  void aPerfDataSection(@TempDir Path folder) throws IOException {
    byte[] section = new byte[Limits.PERF_DATA_SECTION_BYTES + 1];
    Path file =
        Files.write(
            folder.resolve("perf.data"),
            new RecordingWriter(ATTR).feature(11, (Object) section).file());

    assertRefused(() -> FileInput.recording(file), "section is larger than the limit of 16 MiB");
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static InputStream joined(int count, IntFunction<byte[]> part) {
    return new SequenceInputStream(
        Collections.enumeration(
            IntStream.range(0, count).mapToObj(part).map(ByteArrayInputStream::new).toList()));
  }

  private static void assertRefused(ThrowingCallable reading, String message) {
    assertThatThrownBy(reading).isInstanceOf(InputException.class).hasMessageContaining(message);
  }
}
