package org.pmucaps.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Vocabulary;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;
import org.pmucaps.testing.Checks;

/**
 * Runs every bundled rule's examples. {@code -Drules=PREFIX} picks the rules whose id starts so.
 */
class RuleExamplesTest {
  private static final List<RuleSpec> RULES =
      RuleBook.bundled().rules().stream()
          .filter(rule -> rule.id().startsWith(System.getProperty("rules", "")))
          .toList();

  @Test
  void everyConditionIsWellTyped() {
    Vocabulary vocabulary = Checkers.vocabulary(RuleBook.bundled());
    assertThatCode(vocabulary::check).doesNotThrowAnyException();
  }

  @Test
  void everyRuleIsExplainedAndHasBothKindsOfExample() {
    assertThat(RULES)
        .filteredOn(
            rule ->
                rule.why().isEmpty()
                    || rule.source().isEmpty()
                    || rule.fires().isEmpty()
                    || rule.silent().isEmpty())
        .extracting(RuleSpec::id)
        .isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> examples() {
    return RULES.stream()
        .flatMap(
            rule ->
                Stream.concat(
                    rule.fires().stream().map(example -> test(rule, example, true)),
                    rule.silent().stream().map(example -> test(rule, example, false))));
  }

  private static DynamicTest test(RuleSpec rule, Example example, boolean fires) {
    String name =
        rule.id()
            + (fires ? " fires" : " is silent")
            + " on "
            + example.machine()
            + ": "
            + example.describe();
    return DynamicTest.dynamicTest(
        name,
        () -> {
          List<Finding> findings = findings(rule, example);
          Stream<String> certain =
              findings.stream()
                  .filter(finding -> !fires || finding.severity() == rule.severity())
                  .map(Finding::rule);
          assertThat(certain.anyMatch(rule.id()::equals))
              .as("%s; found %s", name, findings.stream().map(Finding::rule).toList())
              .isEqualTo(fires);
          if (!rule.id().startsWith("event.")) {
            assertThat(findings).as(name).noneMatch(finding -> finding.rule().startsWith("event."));
          }
        });
  }

  private static List<Finding> findings(RuleSpec rule, Example example) {
    Checker checker = Checks.on(example);
    if (rule.stage().endsWith("hazards")) {
      return checker.hazards();
    }
    List<Verdict> verdicts = checker.check(Checks.session(example));
    // Binding and offering the repairs is part of what a rule must be able to do.
    verdicts.forEach(Verdict::fixes);
    return verdicts.stream().flatMap(verdict -> verdict.findings().stream()).toList();
  }
}
