package org.pmucaps.input.perfdata;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.perfdata.EtmMetadata.Tracer;
import org.pmucaps.input.perfdata.TracePid.Register;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordingWriter;

/**
 * The files are left in target/coresight, where fixtures/lab/check-coresight has perf read them.
 */
class CoreSightTest {
  private static final long EL1 = 1 << 14;
  private static final long EL2 = 1 << 15;

  private static Attr tracer(long config) {
    return Attr.builder()
        .set(Field.TYPE, 11)
        .set(Field.SIZE, 112)
        .set(Field.CONFIG, config)
        .set(Field.SAMPLE_PERIOD, 1)
        .set(Field.SAMPLE_TYPE, 0x87)
        .set(Field.SAMPLE_ID_ALL)
        .build();
  }

  /**
   * Returns a block with ID registers that a decoder accepts, and {@code more} words after them.
   */
  private static List<Long> block(
      long version, Tracer tracer, long cpu, long configuration, List<Long> more) {
    List<Long> parameters = new ArrayList<>(List.of(configuration, 0x10 + 2 * cpu));
    parameters.addAll(
        switch (tracer) {
          case ETMV3 -> List.of(0x344008f2L, 0x410cf250L);
          case ETMV4, UNKNOWN -> List.of(0x28000ea1L, 0x4100f403L, 0x488L, 0L, 0xccL);
          case ETE -> List.of(0x2881cea1L, 0x4100fff0L, 0xd0001088L, 0L, 0L, 0x47705a13L);
        });
    parameters.addAll(more);
    long magic =
        switch (tracer) {
          case ETMV3 -> 0x3030303030303030L;
          case ETMV4 -> 0x4040404040404040L;
          case ETE -> 0x5050505050505050L;
          case UNKNOWN -> 0x6060606060606060L;
        };
    List<Long> words = new ArrayList<>(List.of(magic, cpu));
    if (version > 0) {
      words.add((long) parameters.size());
    }
    words.addAll(parameters);
    return words;
  }

  private static RecordingWriter writer(
      ByteOrder order, long config, long version, int cpus, List<Long> blocks) {
    List<Object> body = new ArrayList<>(List.of(3, 0, version, (11L << 32) | cpus, 0L));
    body.addAll(blocks);
    return new RecordingWriter(order, tracer(config))
        .feature(3, "host")
        .feature(4, "6.12.0")
        .feature(6, "aarch64")
        .record(70, body.toArray());
  }

  private static RecordingWriter twoCpus(
      ByteOrder order,
      long config,
      long version,
      Tracer tracer,
      long configuration,
      List<Long> more) {
    List<Long> blocks = block(version, tracer, 0, configuration, more);
    blocks.addAll(block(version, tracer, 1, configuration, more));
    return writer(order, config, version, 2, blocks);
  }

  private static Recording etmV4(long config, long configuration) {
    return PerfDataTest.read(
        twoCpus(ByteOrder.LITTLE_ENDIAN, config, 1, Tracer.ETMV4, configuration, List.of()).file());
  }

  private static Recording kept(String name, byte[] file) throws IOException {
    Path folder = Files.createDirectories(Fixtures.ROOT.resolve("caps-core/target/coresight"));
    return FileInput.recording(Files.write(folder.resolve(name + ".data"), file));
  }

  private static TracePid pid(Recording recording) {
    return TracePid.of(recording, null).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "v0-etmv3,          0, ETMV3,   0x4000, 0x4000, 0, CONTEXTIDR_EL1, 4.16",
    "v0-etmv4,          0, ETMV4,   0x4000, 0x40,   0, CONTEXTIDR_EL1, 4.16",
    "v0-etmv4-no-pid,   0, ETMV4,   0,      0x800,  0, NONE,           4.16",
    "v1-etmv3,          1, ETMV3,   0,      0x1000, 0, NONE,           5.13",
    "v1-etmv4,          1, ETMV4,   0x8000, 0x8080, 0, CONTEXTIDR_EL2, 5.13",
    "v1-etmv4-both,     1, ETMV4,   0xc000, 0x80c0, 1, CONTEXTIDR_EL2, 5.13",
    "v1-ete,            1, ETE,     0x4000, 0x40,   0, CONTEXTIDR_EL1, 5.15",
    "v1-etmv4-longer,   1, ETMV4,   0x4000, 0x40,   4, CONTEXTIDR_EL1, 5.13",
    "v1-unknown-tracer, 1, UNKNOWN, 0x4000, 0,      0, CONTEXTIDR_EL1,",
    "v2-etmv4,          2, ETMV4,   0x8000, 0x8080, 1, CONTEXTIDR_EL2, 6.4",
    "v2-ete,            2, ETE,     0x8000, 0x8080, 1, CONTEXTIDR_EL2, 6.4",
    "v2-ete-longer,     2, ETE,     0x8000, 0x8080, 3, CONTEXTIDR_EL2, 6.4",
    "v3-etmv4,          3, ETMV4,   0x8000, 0x8080, 1, CONTEXTIDR_EL2,"
  })
  void readsEachLayout(
      String name,
      long version,
      Tracer tracer,
      long config,
      long configuration,
      int more,
      Register register,
      String oldest)
      throws IOException {
    List<Long> extra = List.of(1L, 2L, 3L, 4L).subList(0, more);
    Recording recording =
        kept(
            name,
            twoCpus(ByteOrder.LITTLE_ENDIAN, config, version, tracer, configuration, extra).file());
    EtmMetadata etm = Objects.requireNonNull(recording.etm());

    assertThat(etm.version()).isEqualTo(version);
    assertThat(etm.fault()).isNull();
    assertThat(etm.blocks()).extracting(EtmMetadata.Block::cpu).containsExactly(0L, 1L);
    assertThat(etm.blocks()).extracting(EtmMetadata.Block::tracer).containsOnly(tracer);
    assertThat(pid(recording).register()).isEqualTo(register);
    assertThat(pid(recording).warnings()).isEmpty();
    assertThat(Readers.of(recording).oldest().map(Object::toString).orElse(null)).isEqualTo(oldest);
    assertThat(
            PerfDataTest.read(
                    twoCpus(ByteOrder.BIG_ENDIAN, config, version, tracer, configuration, extra)
                        .pipe())
                .etm())
        .isEqualTo(etm);
  }

  @ParameterizedTest
  @CsvSource({
    "ETMV4, 1, 0x8000, 0x8080, 0x8000, CONTEXTIDR_EL2",
    "ETMV4, 2, 0x4000, 0x40,   0,      CONTEXTIDR_EL1",
    "ETMV4, 3, 0,      0,      0x8000, NONE",
    "ETMV3, 2, 0x4000, 0x4000, 0x4000, CONTEXTIDR_EL1"
  })
  void tellsTheProposedWordByTheRecordsLength(
      Tracer tracer, int cpus, long config, long configuration, long word, Register register)
      throws IOException {
    List<Long> blocks = new ArrayList<>();
    for (int cpu = 0; cpu < cpus; cpu++) {
      blocks.addAll(block(0, tracer, cpu, configuration, List.of(word)));
    }
    Recording recording =
        kept(
            "v0-word-" + tracer.label() + "-" + cpus,
            writer(ByteOrder.LITTLE_ENDIAN, config, 0, cpus, blocks).file());

    assertThat(Objects.requireNonNull(recording.etm()).hasPidFormatWord()).isTrue();
    assertThat(pid(recording).register()).isEqualTo(register);
    assertThat(pid(recording).warnings()).isEmpty();
    assertThat(Readers.of(recording).oldest()).isEmpty();
  }

  @Test
  void blocksThatEndEarlyAreAFault() throws IOException {
    Recording recording =
        kept(
            "v1-short",
            writer(ByteOrder.LITTLE_ENDIAN, EL1, 1, 2, block(1, Tracer.ETMV4, 0, 0x40, List.of()))
                .file());

    assertThat(Objects.requireNonNull(recording.etm()).fault())
        .isEqualTo("it ends after 1 of 2 CPUs");
    assertThat(pid(recording).register()).isEqualTo(Register.CONTEXTIDR_EL1);
    assertThat(Readers.of(recording).oldest()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 5.12.19, REFUSES",
    "1, 5.13, READS",
    "1, 8.0, READS",
    "3, 7.3.8, REFUSES",
    "3, 7.4, UNKNOWN"
  })
  void answersForOneReader(long version, String perf, Readers.Answer answer) {
    Recording recording =
        PerfDataTest.read(
            twoCpus(ByteOrder.LITTLE_ENDIAN, EL2, version, Tracer.ETMV4, 0x8080, List.of()).file());

    assertThat(Readers.of(recording).answer(KernelRelease.parse(perf).orElseThrow()))
        .isEqualTo(answer);
  }

  @Test
  void fallsBackOnTheAttr() {
    RecordingWriter writer = new RecordingWriter(tracer(EL2)).feature(4, "5.4.0").record(9, 1L);
    assertThat(TracePid.of(PerfDataTest.read(writer.file()), null)).isEmpty();

    TracePid pid = pid(PerfDataTest.read(writer.feature(16, 1, 11, "cs_etm").file()));
    assertThat(pid.register()).isEqualTo(Register.CONTEXTIDR_EL2);
    assertThat(pid.evidence()).contains("config is 0x8000");
    assertThat(pid.warnings()).singleElement().asString().contains("from 5.12");
  }

  @Test
  void warnsWhenAttrAndMetadataOrTwoCpusDisagree() {
    List<Long> blocks = block(1, Tracer.ETMV4, 0, 0x40, List.of());
    blocks.addAll(block(1, Tracer.ETE, 1, 0x8080, List.of()));
    Recording mixed = PerfDataTest.read(writer(ByteOrder.LITTLE_ENDIAN, EL1, 1, 2, blocks).file());

    assertThat(pid(etmV4(EL2, 0)).register()).isEqualTo(Register.NONE);
    assertThat(pid(etmV4(EL2, 0)).warnings())
        .singleElement()
        .asString()
        .contains("does not carry bit 15");
    assertThat(pid(mixed).warnings())
        .singleElement()
        .asString()
        .startsWith("CPU 1's TRCCONFIGR is 0x8080");
  }

  @ParameterizedTest
  @CsvSource({
    "arm64-6.12-vhe,  0x4000, 0x40,   holds none of the host's",
    "arm64-6.12-vhe,  0x8000, 0x8080,",
    "arm64-6.12-nvhe, 0x8000, 0x8080, never starts",
    "arm64-6.12-nvhe, 0x4000, 0x40,",
    "x86-6.1-icelake, 0x4000, 0x40,   no cs_etm PMU"
  })
  void warnsWhenTheMachineDisagrees(
      String machine, long config, long configuration, String warning) {
    List<String> warnings =
        TracePid.of(etmV4(config, configuration), Fixtures.host(machine))
            .orElseThrow()
            .warnings()
            .stream()
            .filter(text -> !text.contains("but this was recorded on 6.12.0"))
            .toList();

    assertThat(warnings).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
  }
}
