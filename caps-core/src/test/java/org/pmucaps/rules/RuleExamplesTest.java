package org.pmucaps.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.terms.Vocabulary;
import org.pmucaps.testing.Checks;
import org.pmucaps.tools.examples.ExampleRunner;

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
                    || (rule.kind() != RuleSpec.Kind.BUILT_IN
                        && (rule.source().isEmpty()
                            || rule.fires().isEmpty()
                            || rule.silent().isEmpty())))
        .extracting(RuleSpec::id)
        .isEmpty();
  }

  @TestFactory
  Stream<DynamicTest> examples() {
    ExampleRunner runner = new ExampleRunner(machine -> Checks.on(machine));
    return RULES.stream()
        .flatMap(rule -> runner.run(rule).stream())
        .map(
            result ->
                DynamicTest.dynamicTest(
                    result.rule().id()
                        + (result.fires() ? " fires" : " is silent")
                        + " on "
                        + result.example().machine()
                        + ": "
                        + result.example().description(),
                    () ->
                        assertThat(result.failure())
                            .as("%s: %s", result.rule().id(), result.example().description())
                            .isNull()));
  }
}
