package org.pmucaps.engine;

import java.util.Set;
import java.util.TreeSet;
import org.pmucaps.machine.ValueType;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.Table;
import org.pmucaps.text.NearNames;

/** Checks every expression and stage of a set of rules, with no machine. */
final class RuleCheck {
  private final Vocabulary vocabulary;
  private final Compiler compiler;

  RuleCheck(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
    this.compiler = new Compiler(vocabulary, null);
  }

  void run() {
    RuleBook book = vocabulary.book();
    book.definitions()
        .forEach(
            (name, table) -> {
              if (vocabulary.find(name) != null) {
                throw table.error(name + " already means something else");
              }
              compiler.compile(name, null);
            });
    Set<String> opening = new TreeSet<>();
    Set<String> stages = new TreeSet<>();
    for (CoreStage stage : CoreStage.values()) {
      (stage.refuses() ? opening : stages).add(stage.id());
    }
    for (DriverSpec driver : book.drivers()) {
      check(driver);
      opening.addAll(driver.stages());
      stages.addAll(driver.allStages());
    }
    stages.addAll(opening);
    for (RuleSpec rule : book.rules()) {
      if (!stages.contains(rule.stage())) {
        throw rule.table()
            .error(
                "no driver has the stage " + rule.stage() + NearNames.hint(rule.stage(), stages));
      }
      if (rule.errno() != null && !opening.contains(rule.stage())) {
        throw rule.table()
            .error(
                rule.stage() + " comes after the open, so its rules have a severity and no errno");
      }
      if (rule.harmsKernel() && !opening.contains(rule.stage())) {
        throw rule.table()
            .error(
                "harms_kernel is for the stages of the open, and "
                    + rule.stage()
                    + " comes after it");
      }
      new BoundRule(rule, compiler).checkAll();
    }
  }

  private void check(DriverSpec driver) {
    Table table = driver.table();
    compiler.compile(table, "when", driver.when(), ValueType.BOOLEAN);
    compiler.compile(table, "context", driver.context(), ValueType.TEXT);
    for (DriverSpec.Capability capability : DriverSpec.Capability.values()) {
      compiler.compile(table, capability.key(), driver.has(capability), ValueType.BOOLEAN);
    }
    for (String fact : driver.shows()) {
      Term term = vocabulary.find(fact);
      if (term == null || !term.isFact()) {
        throw table.error("shows names " + fact + ", which is no fact");
      }
    }
    if (!driver.java().isEmpty() && vocabulary.driver(driver.java()) == null) {
      throw table.error("no Java driver is called " + driver.java());
    }
  }
}
