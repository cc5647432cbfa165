package org.pmucaps.engine.terms;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.CoreStage;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.PoolSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.NearNames;

/** Checks every expression and stage of a set of rules, with no machine. */
final class RuleCheck {
  private final Vocabulary vocabulary;
  private final Compiler anywhere;

  /** For each stage, the kinds of driver whose events it sees. */
  private final Map<String, Predicate<Class<?>>> stages = new TreeMap<>();

  private final Set<String> stagesOfOpen = new HashSet<>();

  RuleCheck(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    this.anywhere = compiler(any -> true);
  }

  void run() {
    RuleBook book = vocabulary.book();
    book.definitions()
        .forEach(
            (name, table) -> {
              if (vocabulary.find(name) != null) {
                throw table.error(name + " already means something else");
              }
              anywhere.compile(name, null);
            });
    for (CoreStage stage : CoreStage.values()) {
      stages.put(stage.id(), any -> stage.hasPmu());
      if (stage.refuses()) {
        stagesOfOpen.add(stage.id());
      }
    }
    book.drivers().forEach(this::check);
    book.rules().forEach(this::check);
  }

  private void check(RuleSpec rule) {
    Predicate<Class<?>> seesDriver = stages.get(rule.stage());
    boolean inOpen = stagesOfOpen.contains(rule.stage());
    if (seesDriver == null) {
      throw error(
          rule.where(),
          "no driver has the stage "
              + rule.stage()
              + NearNames.hint(rule.stage(), stages.keySet()));
    } else if (rule.errno() != null && !inOpen) {
      throw error(
          rule.where(),
          rule.stage() + " comes after the open, so its rules have a severity and no errno");
    } else if (rule.harmsKernel() && !inOpen) {
      throw error(
          rule.where(),
          "harms_kernel is for the stages of the open, and " + rule.stage() + " comes after it");
    }
    BoundRule.check(rule, compiler(seesDriver));
  }

  private void check(DriverSpec driver) {
    String where = driver.where();
    anywhere.compile(where, "when", driver.when(), ValueType.BOOLEAN);
    Declarations.Code code = vocabulary.code(driver);
    if (code == null) {
      throw error(where, "no Java driver is called " + driver.java());
    }
    Predicate<Class<?>> seesDriver = wanted -> wanted.isAssignableFrom(code.kind());
    Compiler own = compiler(seesDriver);
    own.compile(where, "context", driver.context(), ValueType.TEXT);
    driver
        .capabilities()
        .forEach(
            (capability, source) ->
                own.compile(where, capability.key(), source, ValueType.BOOLEAN));
    if (!driver.counters().isEmpty() && !driver.data().has("counters")) {
      checkCounters(driver, own);
    }
    driver.pools().forEach(pool -> check(pool, driver, own));
    for (String stage : driver.checks()) {
      if (vocabulary.book().stage(stage).isEmpty()) {
        List<String> known = vocabulary.book().rules().stream().map(RuleSpec::stage).toList();
        throw error(where, "checks: no rule has the stage " + stage + NearNames.hint(stage, known));
      }
    }
    for (String fact : driver.shows()) {
      Term term = vocabulary.find(fact);
      if (term == null || !term.isFact()) {
        throw error(where, "shows names " + fact + ", which is no fact");
      }
    }
    stagesOfOpen.addAll(driver.stages());
    for (String stage : driver.allStages()) {
      stages.merge(stage, seesDriver, Predicate::or);
    }
  }

  private static void check(PoolSpec pool, DriverSpec driver, Compiler own) {
    if (pool.size().isEmpty() && driver.counters().isEmpty()) {
      throw error(pool.where(), "size is missing, and the driver has no counters");
    }
    own.compile(pool.where(), "when", pool.when(), ValueType.BOOLEAN);
    new TreeMap<>(
            Map.of(
                "first",
                pool.first(),
                "size",
                pool.size(),
                "takes",
                pool.takes(),
                "share",
                pool.share()))
        .forEach(
            (key, source) ->
                own.compile(pool.where(), key, source.isEmpty() ? "0" : source, ValueType.NUMBER));
  }

  private void checkCounters(DriverSpec driver, Compiler own) {
    Node count = own.compile(driver.where(), "counters", driver.counters(), ValueType.NUMBER).node;
    // Java that assigns the counters goes by the fact that its bundled drivers name.
    List<String> facts =
        RuleBook.bundled().drivers().stream()
            .filter(other -> other.java().equals(driver.java()))
            .map(DriverSpec::counters)
            .distinct()
            .toList();
    if (count instanceof Nodes.Constant constant && constant.number() < 1) {
      throw error(driver.where(), "counters must be 1 or more");
    } else if (facts.size() == 1
        && !facts.contains(driver.counters())
        && vocabulary.isPerPmu(facts.get(0))) {
      throw error(
          driver.where(),
          "counters must be "
              + facts.get(0)
              + ", which "
              + driver.java()
              + " goes by; --assume can change that fact");
    }
  }

  private Compiler compiler(Predicate<Class<?>> seesDriver) {
    return new Compiler(new TermNames(vocabulary, seesDriver), vocabulary);
  }

  private static InputException error(String where, String problem) {
    return new InputException(where + ": " + problem);
  }
}
