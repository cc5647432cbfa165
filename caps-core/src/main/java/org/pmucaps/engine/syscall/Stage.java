package org.pmucaps.engine.syscall;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Doubts;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.LazyList;

/** The rules of one stage that can fire on one machine or PMU, bound when they are first run. */
public final class Stage {
  private final Binding binding;
  private final List<BoundRule> possible;
  private final List<BoundRule> harmful;

  // Threads that race to index the rules store equal objects, whose fields are final.
  private @Nullable RuleIndex refusals;
  private @Nullable RuleIndex all;

  Stage(List<RuleSpec> rules, Binding binding) {
    this.binding = binding;
    possible =
        LazyList.of(
            () ->
                rules.stream().map(this::bind).filter(rule -> !rule.condition.isNever()).toList());
    harmful =
        LazyList.of(() -> rules.stream().filter(RuleSpec::harmsKernel).map(this::bind).toList());
  }

  /** Returns the rules that this machine's facts do not rule out, in the files' order. */
  public List<BoundRule> possible() {
    return possible;
  }

  /** Returns the rules for requests that can harm the kernel. */
  List<BoundRule> harmful() {
    return harmful;
  }

  /** Returns the first rule that refuses the event, or null. */
  @Nullable BoundRule firstRefusal(Run run) {
    if (refusals == null) {
      refusals = index(possible.stream().filter(rule -> rule.errno != null).toList());
    }
    for (RuleIndex index = refusals; index != null; index = index.rest) {
      for (long left = index.candidates(run.event()); left != 0; left &= left - 1) {
        BoundRule rule = index.rules[Long.numberOfTrailingZeros(left)];
        if (run.holds(rule.condition)) {
          return rule;
        }
      }
    }
    return null;
  }

  /**
   * Does what {@link #firstRefusal} does, and tells the listener of every rule that holds. The
   * run's first refusal may rest on its guesses, as the verdict does; any other finding must be
   * certain.
   */
  @Nullable BoundRule tellAll(Run run) {
    if (all == null) {
      all = index(possible);
    }
    BoundRule refusing = null;
    for (RuleIndex index = all; index != null; index = index.rest) {
      for (long left = index.candidates(run.event()); left != 0; left &= left - 1) {
        BoundRule rule = index.rules[Long.numberOfTrailingZeros(left)];
        boolean decides = rule.errno != null && refusing == null;
        boolean mayGuess = decides && run.stop() == null;
        if (mayGuess ? run.holds(rule.condition) : certainlyHolds(run, rule)) {
          run.listener().fired(run, rule);
          refusing = decides ? rule : refusing;
        }
      }
    }
    return refusing;
  }

  private static boolean certainlyHolds(Run run, BoundRule rule) {
    Doubts doubts = run.doubts();
    int mark = doubts.mark();
    boolean holds = doubts.holdsWithoutGuessing(rule.condition, run);
    if (rule.errno == null && doubts.mark() > mark && run.stop() == null) {
      run.listener().undecided(doubts.missingSince(mark));
    }
    // Report it only if no doubt remains: after one, the driver's terms may be wrong.
    return !doubts.dropSince(mark) && holds && !doubts.any();
  }

  private BoundRule bind(RuleSpec rule) {
    return new BoundRule(rule, binding.compiler());
  }

  private RuleIndex index(List<BoundRule> rules) {
    return new RuleIndex(rules, binding.linker());
  }
}
