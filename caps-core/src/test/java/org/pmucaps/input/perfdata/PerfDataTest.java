package org.pmucaps.input.perfdata;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.perfdata.Recording.Entry;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.testing.RecordingWriter;
import org.pmucaps.text.Limits;

class PerfDataTest {
  private static final Attr CYCLES =
      Attr.builder()
          .set(Field.SIZE, 112)
          .set(Field.CONFIG, 8L << 32)
          .set(Field.PRECISE_IP, 2)
          .set(Field.EXCLUDE_KERNEL)
          .set(Field.SAMPLE_MAX_STACK, 127)
          .build();
  private static final Attr CLOCK = Attr.builder().set(Field.TYPE, 1).set(Field.SIZE, 112).build();

  private static RecordingWriter full(ByteOrder order) {
    return new RecordingWriter(order, CYCLES, CLOCK)
        .feature(3, "host")
        .feature(4, "6.6.0")
        .feature(5, "6.6")
        .feature(6, "ppc")
        .feature(7, 8, 4)
        .feature(11, 2, "perf", "record")
        .feature(12, 2, 112, CYCLES, 1, "cpu_atom/cycles/upp", 7L, CLOCK, 0, "cpu-clock")
        .feature(16, 2, 8, "cpu_atom", 1, "software")
        .feature(17, 1, "{anon_group}", 0, 2)
        .feature(28, 1, "branches", "32")
        .feature(30, 1, "cpu_atom", "2-3")
        .feature(31, 1, 1, "max_precise", "3", "cpu_atom")
        .record(9, 1L);
  }

  static Recording read(byte[] file) {
    return PerfData.read(new ByteArrayInputStream(file), "perf.data");
  }

  private static byte[] patched(byte[] file, int offset, long value) {
    return ByteBuffer.wrap(file.clone()).order(LITTLE_ENDIAN).putLong(offset, value).array();
  }

  private static void assertIsFull(Recording recording) {
    assertThat(recording.events())
        .containsExactly(
            new Entry(CYCLES, "cpu_atom/cycles/upp", 0), new Entry(CLOCK, "cpu-clock", 0));
    assertThat(recording.recorder())
        .isEqualTo(
            new Recording.Recorder(
                "perf 6.6", "ppc", "6.6.0", null, null, 4, List.of("perf", "record")));
    assertThat(recording.pmuTypes()).isEqualTo(Map.of("cpu_atom", 8L, "software", 1L));
    assertThat(recording.pmuCaps())
        .isEqualTo(Map.of("cpu", Map.of("branches", "32"), "cpu_atom", Map.of("max_precise", "3")));
    assertThat(recording.pmuCpus()).isEqualTo(Map.of("cpu_atom", "2-3"));
    assertThat(recording.pmuOf(CYCLES)).contains("cpu_atom");
    assertThat(recording.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"false, 64", "false, 32", "true, 64", "true, 32"})
  void readsEitherByteOrderWordSizeAndMode(boolean big, int wordBits) {
    ByteOrder order = big ? BIG_ENDIAN : LITTLE_ENDIAN;
    Recording file = read(full(order).file(wordBits));
    Recording pipe = read(full(order).pipe());

    assertIsFull(file);
    assertIsFull(pipe);
    assertThat(List.of(file.pipe(), pipe.pipe())).containsExactly(false, true);
    assertThat(file.order()).isEqualTo(order);
  }

  @Test
  void bigEndianFlagsRunFromTheTopOfTheirWord() {
    byte[] file = new RecordingWriter(BIG_ENDIAN, CLOCK).file();
    file[104 + 40] = (byte) 0x80;

    assertThat(read(file).events().get(0).attr()).isEqualTo(CLOCK.with(Field.DISABLED, 1));
  }

  @Test
  void readsTheLegacyMagicAndAHeaderWithoutFeatures() {
    byte[] file = patched(new RecordingWriter(CLOCK).record(9, 1L).file(), 8, 72);
    System.arraycopy("PERFFILE".getBytes(UTF_8), 0, file, 0, 8);

    assertThat(read(file).events()).containsExactly(new Entry(CLOCK, null, 0));
  }

  @ParameterizedTest
  @CsvSource({"0, 2.6.31", "80, 3.4", "128, 5.13", "136, 6.3", "144, 6.19", "176,", "256,"})
  void anAttrOfAnySizeIsReadAndDecidesWhichPerfCan(int size, String oldest) {
    Attr attr = CLOCK.toBuilder().set(Field.SIZE, size).extra(Math.max(size, 64) - 8, 1).build();
    Recording recording = read(new RecordingWriter(attr, attr).record(9, 1L).file());

    assertThat(recording.events()).extracting(Entry::attr).containsExactly(attr, attr);
    assertThat(Readers.of(recording).oldest().map(Object::toString).orElse(null)).isEqualTo(oldest);
  }

  @Test
  void compressionLeavesTheHeadersReadable() {
    Recording old = read(full(LITTLE_ENDIAN).feature(27, 0, 1, 1, 4, 4096).record(81, 1L).file());
    Recording aligned =
        read(full(LITTLE_ENDIAN).feature(27, 0, 1, 1, 4, 4096).record(83, 1L, 1L).pipe());

    assertIsFull(old);
    assertThat(Readers.of(old).oldest().orElseThrow()).hasToString("5.2");
    assertThat(Readers.of(aligned).oldest().orElseThrow()).hasToString("6.16");
  }

  @Test
  void aRecordThatAnOlderPerfLacksRulesItOut() {
    Recording stat = read(full(LITTLE_ENDIAN).feature(27, 0, 0, 0, 0, 0).record(82).pipe());

    assertThat(stat.compressed()).isFalse();
    assertThat(Readers.of(stat).oldest().orElseThrow()).hasToString("6.0");
  }

  @Test
  void skipsWhatFollowsARecordOutsideItsSize() {
    Recording recording =
        read(
            new RecordingWriter(CLOCK)
                .record(66, 16, 0)
                .raw(new byte[16])
                .record(71, 24L, 0L, 0L, 0, 0, 0, 0)
                .raw(new byte[24])
                .record(70, 1, 0)
                .pipe());

    assertThat(recording.trace()).isEqualTo("intel_pt");
    assertThat(recording.warnings()).isEmpty();
  }

  @Test
  void simpleperfCountsTracingDataInsideItsRecord() {
    Recording recording =
        read(new RecordingWriter(CLOCK).record(66, 12, 0, 0L, 0L).record(70, 1, 0).file());

    assertThat(recording.trace()).isEqualTo("intel_pt");
    assertThat(recording.warnings()).isEmpty();
  }

  @Test
  void perfReadsTracepointsFromAFileOnlyWithTheSectionOfTheirFormats() {
    RecordingWriter writer =
        new RecordingWriter(CLOCK.with(Field.TYPE, Attr.TRACEPOINT)).record(66, 8, 0, 0L);

    assertThat(Readers.of(read(writer.file())).oldest()).isEmpty();
    assertThat(Readers.of(read(writer.pipe())).oldest()).isPresent();
    assertThat(Readers.of(read(writer.feature(1, 0L).file())).oldest()).isPresent();
  }

  @Test
  void takesNamesFromSimpleperf() {
    byte[] info =
        "simpleperf_version\0one\0event_type_info\0cpu-clock:u,1,0\nother,1,1\0".getBytes(UTF_8);
    Recording recording =
        read(new RecordingWriter(CLOCK).feature(129, (Object) info).record(9, 1L).file());

    assertThat(recording.recorder().tool()).isEqualTo("simpleperf one");
    assertThat(recording.events().get(0).name()).isEqualTo("cpu-clock:u");
  }

  @Test
  void seeksPastTenGigabytes(@TempDir Path folder) throws IOException {
    RecordingWriter writer = full(LITTLE_ENDIAN);
    for (int i = 0; i < 5_000; i++) {
      writer.record(9, 1L);
    }
    long gap = 10L << 30; // zeros, which would be a warning if they were read as records
    try (FileChannel file = FileChannel.open(folder.resolve("data"), CREATE_NEW, WRITE, SPARSE)) {
      int start = file.write(ByteBuffer.wrap(writer.start(Long.SIZE, gap)));
      file.write(ByteBuffer.wrap(writer.end(gap)), start + gap);
    }

    assertIsFull(FileInput.recording(folder));
  }

  @Test
  void readsAGzippedFile(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(full(LITTLE_ENDIAN).file());
    }

    assertIsFull(
        FileInput.recording(Files.write(folder.resolve("perf.data.gz"), zipped.toByteArray())));
  }

  @Test
  void aFileCutAnywhereGivesItsEventsOrAnErrorAndSaysWhereItEnds() {
    byte[] file = full(LITTLE_ENDIAN).file();
    int firstAttrEnd = 104 + 128;
    for (int length = 8; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      if (length < firstAttrEnd) {
        assertThatThrownBy(() -> read(cut)).hasMessageContaining("ends at byte " + length);
      } else {
        assertThat(read(cut).events().get(0).attr()).isEqualTo(CYCLES);
        assertThat(read(cut).warnings().get(0)).contains("ends at byte " + length);
      }
    }
  }

  @Test
  void aCutPipeAndAnUnfinishedFileGiveTheirEvents() {
    byte[] pipe = full(LITTLE_ENDIAN).pipe();
    Recording cut = read(Arrays.copyOf(pipe, pipe.length - 3));
    Recording killed = read(patched(full(LITTLE_ENDIAN).start(Long.SIZE, 0), 48, 0));

    assertThat(cut.recorder().arch()).isEqualTo("ppc");
    assertThat(cut.warnings())
        .singleElement()
        .asString()
        .endsWith("end at byte " + (pipe.length - 3));
    assertThat(Readers.of(killed).oldest()).isEmpty();
    assertThat(killed.events()).hasSize(2);
    assertThat(killed.warnings()).singleElement().asString().contains("did not finish");
  }

  @Test
  void aDamagedSectionCostsOnlyItself() {
    Recording recording = read(full(LITTLE_ENDIAN).feature(11, -1, "perf").file());

    assertThat(recording.pmuTypes()).hasSize(2);
    assertThat(recording.warnings())
        .singleElement()
        .asString()
        .contains("CMDLINE section is damaged");
  }

  @Test
  void refusesWhatIsPastALimitOrNoRecording() {
    Attr[] many = new Attr[Limits.PERF_DATA_EVENTS + 1];
    Arrays.fill(many, CLOCK);
    byte[] pmus =
        full(LITTLE_ENDIAN).feature(16, Limits.PMUS + 1, new byte[8 * Limits.PMUS]).file();

    assertThatThrownBy(() -> read(new RecordingWriter(many).file()))
        .hasMessageContaining("events, over the limit");
    assertThatThrownBy(() -> read(pmus)).hasMessageContaining("PMUs, over the limit");
    assertThatThrownBy(() -> read(new RecordingWriter(CLOCK.with(Field.SIZE, 2_000)).file()))
        .hasMessageContaining("bytes in an attr, over the limit");
    assertThatThrownBy(() -> read("hello".getBytes(UTF_8)))
        .hasMessageContaining("expected a perf.data file");
  }

  @Test
  void damageAnywhereGivesARecordingOrAnInputException() {
    Random random = new Random(1);
    long[] nasty = {0, -1, 1, 16, Long.MAX_VALUE, Long.MIN_VALUE, Integer.MAX_VALUE, 1L << 32};
    int refused = 0;
    RecordingWriter writer =
        full(LITTLE_ENDIAN).record(70, 3, 0, 1L, 1L, 0L, 0x4040404040404040L, 0L, 1L, 64L);
    for (byte[] file : List.of(writer.file(), writer.pipe())) {
      for (int offset = 8; offset + 8 <= file.length; offset += 4) {
        for (long value : new long[] {nasty[offset / 4 % 8], nasty[random.nextInt(8)], -1}) {
          try {
            assertThat(Readers.of(read(patched(file, offset, value))).needs()).isNotEmpty();
          } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("perf.data");
            refused++;
          }
        }
      }
    }
    assertThat(refused).isPositive();
  }
}
