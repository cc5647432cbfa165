package org.pmucaps.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.TomlFiles;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Trees;

/** Users' rule files: what they can say, and what is said of their faults. */
class RuleFilesTest {
  private static final String MACHINE = "derived/core-vendor-pmus";
  private static final String RULE =
      """
      format = 1

      [[rule]]
      id = "mine.test"
      stage = "software.init"
      when = "true"
      errno = "EBUSY"
      message = "no"
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "1 + 2 * 3; 7",
        "6 & 3 == 2; 1",
        "1 << 4 | 1; 17",
        "-1 < 0; 1",
        "~0 >> 60; 15",
        "7 / 0; 0",
        "5 in [1, 4..7]; 1",
        "8 in [1, 4..7]; 0",
        "pmu in ['a', 'software']; 1",
        "min(3, 2) + max(3, 2) + bit_count(0xf0); 9",
        "true ? 'a' : 'b'; a",
        "attr.config:x; 0x1",
        "attr.config - 2 > 0; 1",
        "leader(attr.config) + count(its.software); 2"
      })
  void expressionsMeanWhatTheySay(String expression, String value) {
    assertThat(message(RULE.replace("\"no\"", "\"{" + expression + "}\""))).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      value = {
        "\"true\"; \"attr.exclude_idel\"; rule mine.test: when, column 1: unknown name attr.exclude_idel",
        "\"true\"; \"true && attr.config\"; when, column 9: expected a condition, not a number",
        "\"true\"; \"attr.config = 1\"; when, column 13: expected ==",
        "\"true\"; \"(true\"; column 6: expected ), not the end",
        "\"true\"; \"pmu.has_file\"; takes one 'text'",
        "\"true\"; ``; line 6: a value is missing",
        "\"true\"; 0xff; line 6: rule files are TOML 0.4: write masks and versions as strings",
        "\"true\"; 5.10; as in \"5.10\"",
        "\"true\"; \"true; line 6: this string is never closed",
        "\"true\"; “true”; straight quotes",
        "when; a.b; no dotted keys",
        "errno; erno; unknown key 'erno'",
        "EBUSY; EBUSI; errno is one of",
        "software.init; software.inti; did you mean 'software.init'?",
        "software.init; event.advice; comes after the open",
        "\"no\"; \"{pmu\"; has no partner",
        "format = 1; ``; opens with format = 1",
        "format = 1; format = 2; needs a newer pmucaps",
        "message = \"no\"; ``; message is missing"
      })
  void aFaultNamesItsPlace(String right, String wrong, String complaint) {
    assertThatThrownBy(() -> message(RULE.replace(right, wrong)))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("mine.toml")
        .hasMessageContaining(complaint);
  }

  @Test
  void deepNestingIsRefusedAndNotRecursedInto() {
    for (String deep :
        List.of(
            "[".repeat(100_000),
            "\"" + "(".repeat(100_000) + "\"",
            "\"" + "!".repeat(100_000) + "\"",
            "\"" + "1+".repeat(100_000) + "1\"")) {
      assertThatThrownBy(() -> message(RULE.replace("\"true\"", deep)))
          .hasMessageContaining("deeper than the limit");
    }
  }

  @Test
  void aDefinitionCannotReferToItself() {
    assertThatThrownBy(() -> message(RULE + "[define]\na = \"b\"\nb = \"a\"\n"))
        .hasMessageContaining("defined in terms of itself");
  }

  @Test
  void anEscapedBackslashStaysABackslash() {
    assertThat(message(RULE.replace("\"no\"", "\"a\\\\nb # {{c}}\""))).isEqualTo("a\\nb # {c}");
  }

  @Test
  void aFileSavedOnWindowsOverridesARuleInItsPlace(@TempDir Path folder) throws IOException {
    String override =
        "\uFEFF" + RULE.replace("mine.test", "software.branch-stack").replace("\n", "\r\n");
    Files.writeString(folder.resolve("Mine.TOML"), override, StandardCharsets.UTF_16LE);
    RuleBook book = RuleBook.bundled().with(TomlFiles.read(folder, false));
    assertThat(book.rules())
        .extracting(RuleSpec::id)
        .isEqualTo(RuleBook.bundled().rules().stream().map(RuleSpec::id).toList());
    Checker checker = Checkers.of(Fixtures.host(MACHINE), book);
    assertThat(checker.check(Checks.request(checker, "task-clock")).errno()).contains(Errno.EBUSY);
    assertThat(Exercised.byRecording(book.rule("software.branch-stack").orElseThrow())).isFalse();
  }

  @Test
  void theBundleHoldsWhatTheFilesDo() {
    assertThat(Bundle.load()).isEqualTo(TomlFiles.read(Fixtures.ROOT.resolve("rules"), true));
  }

  @Test
  void theManualsExampleDescribesADriver() throws IOException {
    String example =
        Files.readString(Fixtures.ROOT.resolve("docs/writing-rules.md")).split("```(toml)?", -1)[1];
    MachineSnapshot host =
        Trees.host(Files.readString(Fixtures.capture(MACHINE)).replace("/plain/", "/acme_ddr0/"));
    Checker checker = Checkers.of(host, Checks.rules("acme.toml", example));
    assertThat(checker.check(Checks.request(checker, "acme_ddr0/event=0x3f/").on(-1, 0)).accepted())
        .isTrue();
    assertThat(checker.check(Checks.request(checker, "acme_ddr0/event=0x40/").on(-1, 0)).findings())
        .extracting(Finding::message)
        .containsExactly("acme_ddr0 has no event 0x40");
  }

  @Test
  void anAssumptionMustNameAFact() {
    assertThatThrownBy(() -> Checks.on(MACHINE, "kernel.ell=2"))
        .hasMessageContaining("did you mean 'kernel.el'?");
    assertThatThrownBy(() -> Checks.on(MACHINE, "kernel.el=two"))
        .hasMessageContaining("is a number");
  }

  private static String message(String toml) {
    Checker checker = Checkers.of(Fixtures.host(MACHINE), Checks.rules("mine.toml", toml));
    return checker.check(Checks.request(checker, "task-clock")).findings().get(0).message();
  }
}
