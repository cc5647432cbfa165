package org.pmucaps.rules;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.syscall.CoreStage;
import org.pmucaps.engine.terms.Term;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Golden;

/** Generates the reference pages from the rules, and notices when they are stale. */
class ReferenceTest {
  private static final RuleBook BOOK = RuleBook.bundled();
  private static final String GENERATED =
      "<!-- Generated from rules/ by ReferenceTest: run the tests with UPDATE_GOLDEN=1. -->\n";

  @Test
  void theRuleReferenceIsCurrent() {
    Map<String, List<RuleSpec>> families =
        BOOK.rules().stream()
            .collect(
                Collectors.groupingBy(
                    rule -> file(rule).split("/", -1)[0], TreeMap::new, Collectors.toList()));
    StringBuilder index =
        new StringBuilder(
            GENERATED
                + """
        # Rule reference

        `pmucaps explain RULE` prints the same entries, with their examples. A rule is *recorded* if it gives the answer
        that a real kernel gave to some request in `fixtures/`; the replay of the recordings works that out. For any
        other rule, and so for every warning about the numbers, only the kernel's source stands behind it.

        | family | rules | refusals | of those, recorded |
        |---|---|---|---|
        """);
    families.forEach(
        (family, rules) -> {
          List<RuleSpec> refusals = rules.stream().filter(rule -> rule.errno() != null).toList();
          index.append(
              row(
                  "[" + family + "](rules/" + family + ".md)",
                  rules.size(),
                  refusals.size(),
                  refusals.stream().filter(Exercised::byRecording).count()));
          Golden.check(
              page("rules/" + family), GENERATED + "# Rules: " + family + "\n" + entries(rules));
        });
    Golden.check(page("rules"), index.toString());
  }

  @Test
  void theVocabularyIsCurrent() {
    StringBuilder text =
        new StringBuilder(
            GENERATED
                + """
        # Vocabulary

        The stages and names that [a rule](writing-rules.md) can use. They are kept from release to release, as rule ids are.
        """);
    List<Term> terms = Checkers.vocabulary(BOOK).terms();
    table(
        text,
        "The core's stages",
        "stage | checks",
        Stream.of(CoreStage.values()).map(stage -> row(code(stage.id()), stage.about())));
    table(
        text,
        "Drivers",
        "driver | PMUs | stages",
        BOOK.drivers().stream()
            .map(
                driver ->
                    row(code(driver.name()), codes(driver.pmus()), codes(driver.allStages()))));
    table(
        text,
        "Facts, which `--assume` can give",
        "fact | type | meaning",
        Stream.concat(
            terms.stream().filter(Term::isFact).map(ReferenceTest::termRow),
            BOOK.facts().values().stream()
                .map(fact -> row(code(fact.name()), word(fact.type()), fact.about()))));
    table(
        text,
        "Kernel behaviours, which `--assume` can give too",
        "behaviour | meaning | present | absent | in distributions",
        BOOK.behaviourNames().stream()
            .map(BOOK::behaviour)
            .map(
                change ->
                    row(
                        code(change.name()),
                        change.about(),
                        ranges(change.present()),
                        ranges(change.absent()),
                        builds(change))));
    table(
        text,
        "Terms",
        "term | type | meaning",
        terms.stream().filter(term -> !term.isFact()).map(ReferenceTest::termRow));
    Golden.check(page("vocabulary"), text.toString());
  }

  @Test
  void theNamesThatAreKeptForGoodShowInReview() {
    Stream<String> names =
        Stream.of(
                BOOK.rules().stream().map(rule -> "rule " + rule.id()),
                BOOK.rules().stream().map(rule -> "stage " + rule.stage()),
                BOOK.behaviourNames().stream().map(name -> "fact " + name),
                BOOK.facts().keySet().stream().map(name -> "fact " + name),
                Checkers.vocabulary(BOOK).terms().stream()
                    .map(term -> (term.isFact() ? "fact " : "term ") + term.name()))
            .flatMap(Function.identity());
    Golden.check(
        Golden.CORE.resolve("rule-names.txt"),
        names.distinct().sorted().collect(Collectors.joining("\n", "", "\n")));
  }

  private static String entries(List<RuleSpec> rules) {
    StringBuilder text = new StringBuilder();
    String file = "";
    for (RuleSpec rule : rules) {
      if (!file(rule).equals(file)) {
        file = file(rule);
        text.append("\n## [%s](../../rules/%s)\n".formatted(file, file));
      }
      text.append(
          "\n### %s\n\n**%s**: %s\n\n%s\n\n"
              .formatted(
                  code(rule.id()),
                  rule.errno() != null ? rule.errno() : word(rule.severity()),
                  escaped(rule.message()),
                  escaped((rule.why() + " " + rule.help()).strip())));
      text.append(
          "- When: %s\n- Source: %s (%s)\n"
              .formatted(
                  code(rule.when().replaceAll("\\s+", " ")),
                  escaped(rule.source()),
                  Exercised.byRecording(rule) ? "recorded" : "source only"));
    }
    return text.toString();
  }

  private static String file(RuleSpec rule) {
    return rule.where().split(",", -1)[0];
  }

  private static void table(StringBuilder text, String title, String columns, Stream<String> rows) {
    text.append(
        "\n## %s\n\n| %s |\n%s|\n"
            .formatted(title, columns, "|---".repeat(columns.split("\\|", -1).length)));
    rows.forEach(text::append);
  }

  private static String termRow(Term term) {
    return row(
        code(term.name() + (term.takesText() ? "('...')" : "")), word(term.type()), term.about());
  }

  private static String row(Object... cells) {
    return Stream.of(cells)
        .map(cell -> cell.toString().replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }

  private static String codes(List<String> names) {
    return names.stream().map(ReferenceTest::code).collect(Collectors.joining(", "));
  }

  private static String code(String text) {
    return "`" + text.strip() + "`";
  }

  private static String escaped(String text) {
    return text.replace("*", "\\*").replace("<", "&lt;");
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private static Path page(String name) {
    return Fixtures.ROOT.resolve("docs/" + name + ".md");
  }

  private static String builds(Behaviour change) {
    return String.join(
        ", ",
        change.builds().stream()
            .map(one -> one.distribution() + (one.has() ? " from " : " not up to ") + one.bound())
            .toList());
  }

  private static String ranges(List<Behaviour.Range> ranges) {
    return ranges.stream().map(Behaviour.Range::text).collect(Collectors.joining(", "));
  }
}
