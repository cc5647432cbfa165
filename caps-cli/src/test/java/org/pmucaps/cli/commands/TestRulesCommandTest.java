package org.pmucaps.cli.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.cli.Cli;

class TestRulesCommandTest {
  private static final String RULE =
      """
      format = 1

      [[rule]]
      id = "mine.no-pinning"
      stage = "software.init"
      when = "attr.pinned"
      errno = "EBUSY"
      message = "nothing is pinned"
      """;

  @TempDir Path folder;

  @Test
  void theManualsExamplesHoldOnTheCaptureBesideThem() {
    assertThat(Cli.run("test-rules", "docs/examples/rules"))
        .isEqualTo(new Cli.Result(0, "2 of 2 examples hold\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      fires  | x86-6.12-nopmu | cs:D   | 0 | 1 of 1 examples hold
      fires  | x86-6.12-nopmu | cs     | 1 | no rule fires
      silent | x86-6.12-nopmu | cs:D   | 1 | it gives error[mine.no-pinning] EBUSY
      silent | x86-6.12-nopmu | cylces | 1 | this machine has no event
      silent | x86-6.12-nopmu | cs/    | 1 | column
      silent | x86-6.12-nopnu | cs     | 1 | did you mean
      """)
  void anExampleThatDoesNotHoldFailsWithItsReason(
      String kind, String machine, String events, int status, String said) throws IOException {
    Files.writeString(
        folder.resolve("mine.toml"),
        RULE + kind + " = { machine = '" + machine + "', events = '" + events + "' }");
    Cli.Result result = Cli.run("test-rules", folder.toString());
    assertThat(result.status()).isEqualTo(status);
    assertThat(result.out().replaceAll("\\s+", " ")).contains(said);
  }

  @Test
  void aRuleWithNoExampleIsPointedOut() throws IOException {
    Path file = Files.writeString(folder.resolve("mine.toml"), RULE);
    assertThat(Cli.run("test-rules", file.toString()).err())
        .contains("rule mine.no-pinning has no example");
  }

  @Test
  void aSettingForAnEventThatIsNotThereFails() throws IOException {
    Files.writeString(
        folder.resolve("mine.toml"),
        RULE + "silent = { machine = 'x86-6.12-nopmu', events = 'cs', set = ['1.pinned=1'] }");
    Cli.Result result = Cli.run("test-rules", folder.toString());
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out().replaceAll("\\s+", " ")).contains("the group has no event 1");
  }
}
