package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.rules.RuleSpec;

/** The rules of one stage that can fire on one machine or PMU, bound when they are first run. */
public final class Stage {
  private final List<RuleSpec> rules;
  private final Compiler compiler;

  // Threads that race to bind them store equal screens, whose fields are final.
  private @Nullable RuleIndex refusals;
  private @Nullable RuleIndex all;
  private volatile @Nullable List<BoundRule> harmful;

  Stage(List<RuleSpec> rules, Compiler compiler) {
    this.rules = rules;
    this.compiler = compiler;
  }

  /** Returns the rules that make the open fail, in the file's order. */
  RuleIndex refusals() {
    RuleIndex screen = refusals;
    if (screen == null) {
      List<BoundRule> possible = possible();
      List<BoundRule> refusing = new ArrayList<>();
      for (BoundRule rule : possible) {
        if (rule.errno != null) {
          refusing.add(rule);
        }
      }
      screen = new RuleIndex(refusing, compiler.vocabulary());
      all =
          refusing.size() == possible.size()
              ? screen
              : new RuleIndex(possible, compiler.vocabulary());
      refusals = screen;
    }
    return screen;
  }

  RuleIndex all() {
    RuleIndex screen = all;
    if (screen == null) {
      screen = new RuleIndex(possible(), compiler.vocabulary());
      all = screen;
    }
    return screen;
  }

  /** Returns the rules for requests that can harm the kernel. */
  List<BoundRule> harmful() {
    List<BoundRule> bound = harmful;
    if (bound == null) {
      bound =
          rules.stream()
              .filter(RuleSpec::harmsKernel)
              .map(rule -> new BoundRule(rule, compiler))
              .toList();
      harmful = bound;
    }
    return bound;
  }

  List<BoundRule> possible() {
    List<BoundRule> possible = new ArrayList<>();
    for (RuleSpec rule : rules) {
      BoundRule candidate = new BoundRule(rule, compiler);
      if (!candidate.condition.isNever()) {
        possible.add(candidate);
      }
    }
    return possible;
  }
}
