package org.pmucaps.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.pmucaps.cli.Cli;
import org.pmucaps.cli.Executable;
import org.pmucaps.cli.Executable.Run;
import org.pmucaps.cli.commands.Commands;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.RecordedCommand;

/**
 * The native executables print what the JVM prints, byte for byte, and exit alike. {@code
 * -Dpmucaps.damaged} is the number of damaged inputs of each kind, and {@code -Dpmucaps.seed} draws
 * others.
 */
@EnabledIfSystemProperty(named = Executable.PROPERTY, matches = ".+")
class NativeComparisonTest {
  private static final int DAMAGED = Integer.getInteger("pmucaps.damaged", 40);
  private static final int LINES_OF_A_BATCH = 25;

  private final Damage damage = new Damage(Long.getLong("pmucaps.seed", 1));
  private final List<Run> runs = new ArrayList<>();
  @TempDir Path scratch;

  @Test
  void onTheRecordings() {
    for (String folder : List.of("verdicts", "distributions", "reports", "corners")) {
      for (String machine : Fixtures.names(folder, ".jsonl.gz")) {
        add(
            "check",
            "--machine",
            Fixtures.capture(machine),
            // Fixes take six times as long as verdicts, and the other folders have 20,000 requests.
            folder.equals("verdicts") ? "--no-fixes" : "--json",
            "--batch",
            Fixtures.FOLDER.resolve(folder + "/" + machine + ".jsonl.gz"));
      }
    }
    for (String machine : Fixtures.names("encodings", ".jsonl")) {
      add(
          "encode",
          "--machine",
          Fixtures.capture(machine),
          "--batch",
          Fixtures.FOLDER.resolve("encodings/" + machine + ".jsonl"));
    }
    compare();
  }

  @Test
  void onTheRecordedCommands() throws IOException {
    for (String machine : RecordedCommand.machines()) {
      for (RecordedCommand one : RecordedCommand.on(machine)) {
        if (one.works()) {
          add(
              "check",
              "--machine",
              one.capture(),
              "--paranoid",
              one.paranoid(),
              "--",
              one.command());
        } else {
          pipe(
              one.terminal().getBytes(UTF_8),
              "check",
              "--machine",
              one.capture(),
              "--paranoid",
              one.paranoid(),
              "--from",
              "-");
        }
      }
    }
    compare();
  }

  @Test
  void onTheCases() throws IOException {
    Path folder = Fixtures.FOLDER.resolve("cases");
    for (String line : Files.readAllLines(folder.resolve("cases.jsonl"))) {
      JsonObject one = JsonParser.parseString(line).getAsJsonObject();
      add(
          one.getAsJsonArray("args").asList().stream()
              .map(
                  word ->
                      word.getAsString()
                          .replace("fixtures/", Fixtures.FOLDER + "/")
                          .replace("CASES", folder.toString()))
              .toArray());
    }
    compare();
  }

  @Test
  void onMachines() {
    for (String machine : Fixtures.all()) {
      add(damage.pick(List.of("show", "list", "capture")), "--machine", Fixtures.capture(machine));
    }
    for (String machine : Bench.MACHINES) {
      Path capture = Fixtures.capture(machine);
      add("show", "--machine", capture, "--json");
      add("show", "--machine", capture, "--facts");
      add("show", "--machine", capture, "*");
      add("list", "--machine", capture, "--json");
      add("explain", "--machine", capture, "EINVAL");
      add(
          "plan",
          "--machine",
          capture,
          "-e",
          "cycles,instructions,branches,r1,r2,r3,r4,r5,r6,r7,r8,r11,task-clock");
      add("diff", capture, Fixtures.capture(damage.pick(Fixtures.all())), "-e", "cycles:pp");
    }
    add("fleet", Fixtures.FOLDER.resolve("sysfs"), "-e", "cycles:u");
    add("capture", "--script");
    add(
        "check",
        "--machine",
        Fixtures.capture("x86-6.12-guest"),
        "--",
        "simpleperf stat -e ,cpu-cycles true");
    compare();
  }

  @Test
  void onFilesOfEveryKind() throws IOException {
    Path tree = scratch.resolve("tree \u00e9");
    Path pmu = Files.createDirectories(tree.resolve("sys/devices/software"));
    Files.writeString(pmu.resolve("type"), "1\n");
    Path devices = Files.createDirectories(tree.resolve("sys/bus/event_source/devices"));
    Files.createSymbolicLink(devices.resolve("software"), Path.of("../../../devices/software"));
    Path dangling = Files.createSymbolicLink(devices.resolve("gone"), Path.of("/nowhere"));
    Path loop = Files.createSymbolicLink(devices.resolve("loop"), Path.of("loop"));
    Path fleet = Files.createDirectory(scratch.resolve("fleet"));
    Files.createSymbolicLink(fleet.resolve("again"), fleet);
    Files.createSymbolicLink(fleet.resolve("tree"), tree);
    Files.createSymbolicLink(fleet.resolve("gone"), dangling);
    for (Object path :
        List.of(
            tree,
            tree + "/sys/./../sys//",
            devices,
            dangling,
            loop,
            fleet,
            pmu.resolve("type/x"),
            "/dev/null",
            "")) {
      add("show", "--machine", path);
      add("inspect", path);
      add("list", "--machine", tree, "--vendor-events", path);
      add("fleet", path);
    }
    for (Object path : List.of(fleet, dangling.resolve("x"), "/dev/full")) {
      add("capture", "--machine", tree, "--output", path);
    }
    compare();
  }

  @Test
  void onUsage() {
    add();
    add("--help");
    for (Commands.Entry command : Commands.ALL) {
      add(command.name(), "--help");
      add(command.name(), "--jsno");
    }
    List<String> words =
        List.of(
            "-e",
            "cycles",
            "--json",
            "--json=true",
            "--json=",
            "--json=x",
            "--cpu",
            "--cpu=1",
            "--pid",
            "-1",
            "-ve",
            "--",
            "-",
            "--set",
            "size=\u0663",
            "@x",
            "",
            "'a'");
    for (int i = 0; i < DAMAGED; i++) {
      add(
          damage.pick(List.of("check", "plan", "encode", "list", "explain")),
          "--machine",
          Fixtures.capture("x86-6.12-guest"),
          damage.pick(words),
          damage.pick(words),
          damage.pick(words));
    }
    compare();
  }

  @ParameterizedTest
  @EnumSource(names = "RULES", mode = EnumSource.Mode.EXCLUDE)
  void onDamagedInput(Target kind) throws IOException {
    List<byte[]> seeds = Seeds.all(kind);
    for (int i = 0; i < DAMAGED; i++) {
      byte[] seed = damage.pick(seeds);
      Path machine = Fixtures.capture(damage.pick(Bench.MACHINES));
      switch (kind) {
        case CAPTURES ->
            pipe(
                damage.saved(seed),
                damage.pick(List.of("show", "list", "capture")),
                "--machine",
                "-");
        case EVENTS -> pipe(batch(seeds, true), "check", "--machine", machine, "--batch", "-");
        case REQUESTS ->
            pipe(batch(seeds, false), "check", "--machine", machine, "--batch", "-", "--effects");
        case PASTES -> pipe(damage.saved(seed), "decode", "--machine", machine, "--from", "-");
        case PERFDATA ->
            add("inspect", Files.write(scratch.resolve(i + ".data"), damage.saved(seed)));
        case VENDOR, METRICS -> {
          Path file =
              Files.write(
                  scratch.resolve(i + (seed[0] == '[' || seed[0] == '{' ? ".json" : ".csv")),
                  damage.saved(seed));
          Path intel = Fixtures.capture("x86-6.12-alderlake");
          if (kind == Target.VENDOR) {
            add("list", "--machine", intel, "--vendor-events", file);
          } else {
            add("plan", "--machine", intel, "--vendor-events", file, "-M", "all");
          }
        }
        case COMMANDS ->
            add(
                "check",
                "--machine",
                machine,
                "--summary",
                "--",
                text(damage.edited(Bench.afterChoice(seed))).replace("\0", ""));
        default -> {
          byte[] terminal = damage.saved(Bench.afterChoice(seed));
          pipe(terminal, "check", "--machine", machine, "--from", "-");
          add("explain", "--machine", machine, "--", text(terminal).replace("\0", ""));
        }
      }
    }
    compare();
  }

  @Test
  void butRuleFilesNeedTheJar() throws Exception {
    String rules = Cli.ROOT.resolve("docs/examples/rules").toString();
    for (Executable executable : Executable.all()) {
      for (List<String> words :
          List.of(List.of("test-rules", rules), List.of("explain", "--rules", rules, "EINVAL"))) {
        Cli.Result result = executable.run(List.of(new Run(new byte[0], words)), scratch).get(0);
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("pmucaps.jar");
      }
    }
  }

  private byte[] batch(List<byte[]> seeds, boolean areEvents) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    for (int i = 0; i < LINES_OF_A_BATCH; i++) {
      byte[] line = damage.edited(Bench.afterChoice(damage.pick(seeds)));
      JsonObject request = new JsonObject();
      request.addProperty("events", text(line));
      lines.writeBytes(areEvents ? request.toString().getBytes(UTF_8) : line);
      lines.write('\n');
    }
    return lines.toByteArray();
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  private void add(Object... words) {
    pipe(new byte[0], words);
  }

  private void pipe(byte[] input, Object... words) {
    runs.add(new Run(input, Stream.of(words).map(Object::toString).toList()));
  }

  private void compare() {
    assertThat(runs).isNotEmpty();
    int shares = Runtime.getRuntime().availableProcessors();
    List<String> differences =
        IntStream.range(0, shares)
            .parallel()
            .mapToObj(
                first ->
                    IntStream.iterate(first, i -> i < runs.size(), i -> i + shares)
                        .mapToObj(runs::get)
                        .toList())
            .flatMap(this::differences)
            .toList();
    assertThat(differences.stream().limit(10))
        .as("%d differences in %d runs", differences.size(), runs.size())
        .isEmpty();
  }

  private Stream<String> differences(List<Run> share) {
    List<Cli.Result> expected =
        share.stream().map(run -> Cli.run(Cli.plain(), run.input(), run.arguments())).toList();
    List<String> differences = new ArrayList<>();
    for (Executable executable : Executable.all()) {
      try {
        List<Cli.Result> actual = executable.run(share, scratch);
        for (int i = 0; i < share.size(); i++) {
          if (!actual.get(i).equals(expected.get(i))) {
            Path kept = Files.createTempFile(Path.of("target"), "different", ".in");
            differences.add(
                executable.command()
                    + " "
                    + share.get(i).arguments()
                    + " < "
                    + Files.write(kept, share.get(i).input())
                    + firstDifference(expected.get(i).toString(), actual.get(i).toString()));
          }
        }
      } catch (IOException | InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }
    return differences.stream();
  }

  private static String firstDifference(String expected, String actual) {
    int start = Math.max(0, Arrays.mismatch(expected.toCharArray(), actual.toCharArray()) - 100);
    return "\n     JVM: "
        + expected.substring(start, Math.min(start + 300, expected.length()))
        + "\n  native: "
        + actual.substring(start, Math.min(start + 300, actual.length()))
        + "\n";
  }
}
