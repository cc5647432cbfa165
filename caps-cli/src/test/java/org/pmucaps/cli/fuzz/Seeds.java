package org.pmucaps.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordedCommand;
import org.pmucaps.testing.RecordingWriter;

/** The inputs that fuzzing starts from: fixtures, and the samples in resources/fuzz/TARGET. */
final class Seeds {
  private static final Path SAMPLES = Fixtures.ROOT.resolve("caps-cli/src/test/resources/fuzz");
  private static final int LINES_OF_A_FIXTURE = 12;

  private Seeds() {}

  /** Returns a target's samples, among which are the inputs that it once failed on. */
  static List<Path> samples(Target target) throws IOException {
    Path folder = SAMPLES.resolve(target.toString());
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static List<byte[]> all(Target target) throws IOException {
    List<byte[]> seeds = new ArrayList<>();
    for (Path sample : samples(target)) {
      seeds.add(Files.readAllBytes(sample));
    }
    if (target == Target.PERFDATA) {
      seeds.addAll(recordings());
    }
    fromFixtures(target).forEach(text -> seeds.add(text.getBytes(UTF_8)));
    return seeds;
  }

  private static Stream<String> fromFixtures(Target target) {
    return switch (target) {
      case CAPTURES ->
          Fixtures.all().stream()
              .filter(name -> name.startsWith("derived/"))
              .map(name -> FileInput.read(Fixtures.capture(name)));
      case EVENTS ->
          ofEachMachine("encodings/%s.jsonl")
              .map(line -> line.charAt(0) + eventOf(line.substring(1)));
      case REQUESTS -> ofEachMachine("verdicts/%s.jsonl.gz");
      case COMMANDS ->
          lines("perf-commands/commands.txt")
              .map(line -> line.split(" ", 2))
              .map(words -> Math.max(0, Bench.MACHINES.indexOf(words[0])) + words[1]);
      case MESSAGES ->
          Stream.of("x86-6.1-icelake", "x86-7.3-zen4")
              .flatMap(machine -> RecordedCommand.on(machine).stream())
              .filter(recorded -> !recorded.works() && !recorded.output().contains("Usage:"))
              .collect(
                  Collectors.toMap(
                      recorded -> recorded.output().replaceAll("\\W", "").substring(0, 20),
                      RecordedCommand::terminal,
                      (first, later) -> first,
                      TreeMap::new))
              .values()
              .stream()
              .map(terminal -> "0" + terminal);
      case RULES ->
          Stream.of("core/entry", "core/software", "x86/devices", "x86/devices-kernels")
              .map(name -> FileInput.read(Fixtures.ROOT.resolve("rules/" + name + ".toml")));
      case PASTES, PERFDATA, VENDOR, METRICS -> Stream.empty();
    };
  }

  /** Returns the first lines of each machine's file, after the digit that chooses the machine. */
  private static Stream<String> ofEachMachine(String file) {
    return Bench.MACHINES.stream()
        .filter(machine -> Files.exists(Fixtures.FOLDER.resolve(file.formatted(machine))))
        .flatMap(
            machine ->
                lines(file.formatted(machine))
                    .limit(LINES_OF_A_FIXTURE)
                    .map(line -> Bench.MACHINES.indexOf(machine) + line));
  }

  private static Stream<String> lines(String file) {
    return FileInput.read(Fixtures.FOLDER.resolve(file)).lines();
  }

  private static String eventOf(String encoding) {
    return JsonParser.parseString(encoding).getAsJsonObject().get("event").getAsString();
  }

  /** Returns a CoreSight trace with every header that is read, in each layout. */
  private static List<byte[]> recordings() {
    Attr trace = Attr.builder().set(Field.TYPE, 11).set(Field.SIZE, 112).build();
    Attr clock = trace.with(Field.TYPE, 1);
    long etmV4 = 0x4040404040404040L;
    List<byte[]> files = new ArrayList<>();
    for (ByteOrder order : List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN)) {
      RecordingWriter writer =
          new RecordingWriter(order, trace.with(Field.CONFIG, 1 << 14), clock)
              .feature(4, "6.12.0")
              .feature(5, "6.12")
              .feature(6, "aarch64")
              .feature(7, 8, 4)
              .feature(11, 2, "perf", "record")
              .feature(12, 2, 112, trace, 1, "cs_etm//u", 7L, clock, 0, "cpu-clock")
              .feature(16, 2, 11, "cs_etm", 1, "software")
              .feature(17, 1, "{anon_group}", 0, 2)
              .feature(28, 1, "branches", "32")
              .feature(30, 1, "cpu_atom", "2-3")
              .feature(31, 1, 1, "max_precise", "3", "cpu_atom")
              .record(
                  70, 3, 0, 1L, (11L << 32) | 1, 0L, etmV4, 0L, 7L, 64L, 16L, 0L, 0L, 0L, 0L, 0L)
              .record(9, 1L);
      files.addAll(List.of(writer.file(64), writer.file(32), writer.pipe()));
    }
    return files;
  }
}
