package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.SafeText;

/** A capture's names and values stay text in everything that is printed. */
class HostileNamesTest {
  /** Sets a terminal's title, turns the text round, and leaves a shell's quotes and a C comment. */
  private static final String NAME = "=x\033]0;t\007\u009b\u202e';$(id)\"*";

  private static final String SHOWN = SafeText.terminal(NAME);

  @TempDir static Path folder;
  private static String capture;

  @BeforeAll
  static void writeCapture() throws IOException {
    StringBuilder text =
        new StringBuilder(Files.readString(Cli.ROOT.resolve(Cli.machine("x86-6.12-nopmu"))));
    for (String line :
        List.of(
            "box@/type:90",
            "box@/format/event:config:0-7",
            "box@/events/plain:event=1",
            "box@/attr/exclude_hv:1",
            "tame/type:91",
            "tame/alias:@",
            "tame/format/f@:config:0-7",
            "tame/format/bad@:@",
            "tame/caps/c@:@",
            "tame/events/e@:config=1",
            "tame/events/odd:@=1",
            "tame/events/unit:config=2",
            "tame/events/unit.unit:@")) {
      text.append(SysfsPmu.DEVICES + "/" + line.replace("@", NAME) + "\n");
    }
    text.append("/sys/kernel/tracing/events/sys" + NAME + "/point/id:9999\n");
    capture = Files.writeString(folder.resolve("hostile.txt"), text).toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show",
        "show box*",
        "show tame",
        "show --json",
        "show tame --json",
        "list",
        "list --json",
        "check -e plain,odd,tame/unit/,tame/nothing/,sys*:*",
        "check -e plain,odd --json --effects",
        "plan -e plain,unit --caller root",
        "plan -e plain,unit --caller root --json",
        "encode plain",
        "encode plain --as c",
        "decode -e plain,91:3"
      })
  void noControlCharacterIsPrinted(String command) {
    assertIsText(run(command.split(" ")));
  }

  private static void assertIsText(Cli.Result result) {
    String printed = result.out() + result.err();

    assertThat(printed).isEqualTo(SafeText.terminalLines(printed)).doesNotContain("a bug");
    assertThat(result.out()).isNotEmpty();
  }

  @Test
  void anEventStringToPasteHasNumbersForNamesThatAreNotSyntax() {
    assertThat(
            run(
                    "check",
                    "-e",
                    "{plain,cs:D}",
                    "--caller",
                    "root",
                    "--assume",
                    "driver.accepts=true",
                    "--assume",
                    "driver.context=software")
                .out()
                .lines())
        .filteredOn(line -> line.contains("-e "))
        .isNotEmpty()
        .allSatisfy(line -> assertThat(line).contains("90:0x1").doesNotContain("$(id)"));
    assertThat(
            run(
                    "plan",
                    "-e",
                    "plain,91:3",
                    "--caller",
                    "root",
                    "--assume",
                    "driver.accepts=true",
                    "--assume",
                    "driver.context=software")
                .out()
                .lines())
        .filteredOn(line -> line.contains("perf stat"))
        .isNotEmpty()
        .allSatisfy(line -> assertThat(line).doesNotContain("$(id)"));
  }

  @Test
  void aNameIsOneWordOfAFixsCommand() throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("box.toml"),
            """
            format = 1
            [[fact]]
            name = "box.on"
            about = "Whether the box is on."
            values = [true, false]
            [[driver]]
            name = "box"
            about = "A box"
            pmus = ["box*"]
            context = "software"
            stages = ["box.init"]
            [[rule]]
            id = "box.off"
            stage = "box.init"
            when = "!box.on"
            errno = "ENODEV"
            message = "{pmu} is off"
            why = "It starts off."
            source = "box.c, box_init"
            fix = { assume = ["box.on = true"], commands = ["start {pmu}"], grade = "same", summary = "start it" }
            """);

    Cli.Result result =
        run(
            "check",
            "-e",
            "plain:uk",
            "--set",
            "exclude_hv",
            "--caller",
            "root",
            "--assume",
            "box.on=false",
            "--rules",
            rules.toString());

    assertThat(result.err() + result.out())
        .contains("$ start 'box" + SHOWN.replace("'", "'\\''") + "'\n");
  }

  @Test
  void comparingMachinesPrintsNoControlCharacter() throws IOException {
    String clean = Cli.machine("x86-6.12-nopmu");
    Path fleet = Files.createDirectory(folder.resolve("fleet"));
    Files.copy(Path.of(capture), fleet.resolve("a.txt"));
    Files.copy(Cli.ROOT.resolve(clean), fleet.resolve("b.txt"));

    for (Cli.Result result :
        List.of(
            Cli.run("diff", clean, capture),
            Cli.run("diff", clean, capture, "--json"),
            Cli.run("fleet", fleet.toString(), "-e", "plain"),
            Cli.run("fleet", fleet.toString(), "-e", "plain", "--csv"))) {
      assertIsText(result);
    }
  }

  @Test
  void aNameCannotEndACComment() {
    assertThat(run("encode", "plain", "--as", "c").out().lines())
        .filteredOn(line -> line.contains("$(id)"))
        .singleElement()
        .asString()
        .containsOnlyOnce("*/")
        .endsWith("type */");
  }

  private static Cli.Result run(String... command) {
    return Cli.run(
        Stream.concat(Stream.of(command), Stream.of("--machine", capture)).toArray(String[]::new));
  }
}
