package org.pmucaps.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.cli.commands.Commands;
import org.pmucaps.cli.console.Console;

class MainTest {
  private static final String MACHINE = Cli.machine("x86-6.12-nopmu");
  private static final List<String> CHECK =
      List.of("check", "--machine", MACHINE, "-e", "cs:u", "--caller", "root");

  static List<String> commands() {
    return Commands.ALL.stream().map(Commands.Entry::name).toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithExamples(String command) {
    Cli.Result help = Cli.run(command, "--help");

    assertThat(help.status()).isZero();
    assertThat(help.out()).contains("Usage: pmucaps " + command, "Examples:\n  # ");
    assertThat(Cli.run("help", command)).isEqualTo(help);
    assertThat(Cli.run("--help").out()).contains("  " + command + " ");
  }

  @Test
  void theVersionNamesTheNewestKernel() {
    assertThat(Cli.run("--version").out())
        .matches("pmucaps .*, with rules for Linux up to \\d+\\.\\d+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      chek                                  | did you mean 'check'?
      --machine M check                     | a command must come before '--machine'
      check --machine M                     | no requests are given
      check --machine M -e cs --strcit      | did you mean '--strict'?
      check --machine M cycles              | 'cycles' is one argument too many
      check --machine M -e                  | missing required parameter
      check --machine M -e cs --batch -     | do not go together
      check --machine M --batch - --cpu 0   | --batch and --cpu do not go together
      check --machine M -e cs --pid x       | --pid: expected a whole number
      check --machine M -e cs --caller god  | 'god' is no caller
      check --machine M -e cs --assume x    | expected FACT=VALUE
      check --machine M -e cs --assume x=1  | no fact is called 'x'
      check --machine M -e cs --set typo=1  | has no field 'typo'
      check --machine M -e {cs              | column 4
      check --machine M --batch absent      | no such file
      check --machine absent -e cs          | absent
      check --machine - --batch -           | standard input
      explain --machine M EINVLA            | did you mean 'EINVAL'?
      """)
  void wrongUsageGetsAMessageAndStatus2(String line, String message) {
    Cli.Result result = Cli.run(line.replace(" M", " " + MACHINE).split(" "));

    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .startsWith("pmucaps: error: ")
        .contains(message)
        .doesNotContain("Exception");
  }

  @Test
  void takesOptionsAsAWebPageHasMangledThem() {
    assertThat(
            Cli.run(
                "check",
                "\u2014machine",
                MACHINE,
                "\u2013e",
                "\u2018cs:u\u2019",
                "--caller",
                "root"))
        .isEqualTo(Cli.run(CHECK.toArray(String[]::new)));
  }

  @Test
  void coloursATerminalUnlessAskedNotTo() {
    assertThat(onTerminal(Map.of())).contains("\033[");
    assertThat(onTerminal(Map.of("NO_COLOR", "1"))).doesNotContain("\033");
    assertThat(onTerminal(Map.of("TERM", "dumb"))).doesNotContain("\033");
    assertThat(Cli.run(CHECK.toArray(String[]::new)).out()).doesNotContain("\033");
  }

  @Test
  void textCannotReachTheTerminalAsAnEscapeSequence() {
    Cli.Result result = Cli.run("check", "--machine", MACHINE, "-e", "cs\033[2J");

    assertThat(result.out() + result.err()).contains("cs\\x1b[2J").doesNotContain("\033");
  }

  @Test
  void onlyTheLiveMachineNeedsLinux() {
    Console.Surroundings mac = new Console.Surroundings(Map.of(), Cli.ROOT, false, false, false);

    assertThat(Cli.run(mac, new byte[0], List.of("check", "-e", "cs")).err())
        .contains("needs Linux", "--machine");
    assertThat(Cli.run(mac, new byte[0], CHECK).status()).isZero();
    assertThat(Cli.run(mac, new byte[0], List.of("explain", "EINVAL")).status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "Broken pipe, 141, ''",
    "No space left on device, 2, 'pmucaps: error: cannot write the output: No space left on device'"
  })
  void aClosedPipeIsQuietAndAFullDiskIsNot(String failure, int status, String message) {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException(failure);
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(
            Main.run(CHECK, new Console(InputStream.nullInputStream(), failing, err, Cli.plain())))
        .isEqualTo(status);
    assertThat(err.toString(StandardCharsets.UTF_8).strip()).isEqualTo(message);
  }

  private static String onTerminal(Map<String, String> environment) {
    return Cli.run(
            new Console.Surroundings(environment, Cli.ROOT, true, true, true), new byte[0], CHECK)
        .out();
  }
}
