package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.CpuClass;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Verdict;

/** The results of a request in every way that the unknown facts may be, the likeliest first. */
final class Exploration {
  /** Past this many ways, the rest count as undetermined. */
  private static final int MOST_WAYS = 4096;

  /** Once the verdict is sure to be unknown, more ways only add to the list of missing facts. */
  private static final int MOST_WAYS_ONCE_UNKNOWN = 64;

  private final RunResult first;
  private final List<RunResult> all;
  private final Verdict.Outcome outcome;

  private Exploration(List<RunResult> all, Verdict.Outcome outcome) {
    this.first = all.get(0);
    this.all = all;
    this.outcome = outcome;
  }

  static Exploration of(Attempt attempt, @Nullable CpuClass alike) {
    Choices choices = new Choices();
    RunResult result = attempt.decide(choices, alike);
    Verdict.Outcome outcome = outcomeOf(result);
    if (result.choices().isEmpty()) {
      return only(result);
    }
    List<RunResult> all = new ArrayList<>(List.of(result));
    while ((outcome != Verdict.Outcome.UNKNOWN || all.size() < MOST_WAYS_ONCE_UNKNOWN)
        && choices.next()) {
      if (all.size() == MOST_WAYS) {
        List<Verdict.Missing> missing =
            choices.made().stream().flatMap(choice -> choice.missing().get().stream()).toList();
        result =
            new RunResult(
                RunResult.Kind.UNDETERMINED, null, -1, List.of(), choices.made(), missing);
      } else {
        result = attempt.decide(choices, alike);
      }
      all.add(result);
      outcome = outcomeOf(result) == outcome ? outcome : Verdict.Outcome.UNKNOWN;
    }
    return new Exploration(all, outcome);
  }

  /** Returns the results of a request whose one run met no unknown fact. */
  static Exploration only(RunResult result) {
    return new Exploration(List.of(result), outcomeOf(result));
  }

  Verdict.Outcome outcome() {
    return outcome;
  }

  /**
   * Returns the result to report: the likeliest, but for an unknown verdict one that opens, if any
   * does.
   */
  RunResult main() {
    if (outcome == Verdict.Outcome.UNKNOWN) {
      for (RunResult result : all) {
        if (result.opens()) {
          return result;
        }
      }
    }
    return first;
  }

  /** Returns the outcome of the run with the likeliest value of each fact. */
  Verdict.Outcome likeliest() {
    return outcomeOf(first);
  }

  boolean neverRuns() {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).kind() != RunResult.Kind.NEVER_RUNS) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether it opens and never runs in some way that the unknown facts may be. */
  boolean mayNeverRun() {
    return all.stream().anyMatch(result -> result.kind() == RunResult.Kind.NEVER_RUNS);
  }

  /** Returns the first result for each rule that may refuse, other than the main one's. */
  List<RunResult> otherRefusals() {
    if (all.size() == 1) {
      return List.of();
    }
    Map<String, RunResult> byRule = new LinkedHashMap<>();
    BoundRule main = main().rule();
    for (RunResult result : all) {
      BoundRule rule = result.rule();
      if (rule != null && (main == null || !main.rule.id().equals(rule.rule.id()))) {
        byRule.putIfAbsent(rule.rule.id(), result);
      }
    }
    return List.copyOf(byRule.values());
  }

  List<Errno> otherErrnos() {
    BoundRule only = all.size() == 1 ? first.rule() : null;
    if (only != null && only.otherErrnos.isEmpty()) {
      return List.of();
    }
    Set<Errno> errnos = new LinkedHashSet<>();
    for (RunResult result : all) {
      BoundRule rule = result.rule();
      if (rule != null) {
        errnos.add(rule.errno);
        errnos.addAll(rule.otherErrnos);
      }
    }
    errnos.remove(first.errno());
    return List.copyOf(errnos);
  }

  /** Returns the facts whose value makes a difference. */
  List<Verdict.Missing> missing() {
    if (all.size() == 1 && first.missing().isEmpty()) {
      return List.of();
    }
    Set<Verdict.Missing> missing = new LinkedHashSet<>();
    if (all.size() > 1) {
      missing.addAll(nearestTurn());
      signatures(all, 0, RunResult::signature, missing);
    }
    for (RunResult result : all) {
      missing.addAll(result.missing());
    }
    return List.copyOf(missing);
  }

  /** Returns the fewest facts that give another outcome by not having their likeliest value. */
  private List<Verdict.Missing> nearestTurn() {
    return all.stream()
        .filter(result -> outcomeOf(result) != likeliest())
        .map(result -> result.choices().stream().filter(choice -> choice.index() > 0).toList())
        .min(Comparator.comparingInt(List::size))
        .orElse(List.of())
        .stream()
        .flatMap(choice -> choice.missing().get().stream())
        .toList();
  }

  /** Returns the facts that the likeliest run chose a value for, and that decide the outcome. */
  List<Verdict.Missing> decidingLikeliest() {
    Set<Verdict.Missing> deciding = new HashSet<>();
    signatures(all, 0, Exploration::outcomeOf, deciding);
    return first.choices().stream()
        .flatMap(choice -> choice.missing().get().stream())
        .filter(deciding::contains)
        .toList();
  }

  /**
   * Walks the tree of choices below results that agree up to a depth, and returns how they can end.
   */
  private static Set<Object> signatures(
      List<RunResult> results,
      int depth,
      Function<RunResult, Object> signature,
      Set<Verdict.Missing> missing) {
    if (results.size() == 1) {
      return Set.of(signature.apply(results.get(0)));
    }
    Map<Integer, List<RunResult>> branches = new TreeMap<>();
    for (RunResult result : results) {
      branches
          .computeIfAbsent(result.choices().get(depth).index(), index -> new ArrayList<>())
          .add(result);
    }
    Set<Set<Object>> ends = new HashSet<>();
    for (List<RunResult> branch : branches.values()) {
      ends.add(signatures(branch, depth + 1, signature, missing));
    }
    if (ends.size() > 1) {
      missing.addAll(results.get(0).choices().get(depth).missing().get());
    }
    return ends.stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  private static Verdict.Outcome outcomeOf(RunResult result) {
    return result.opens()
        ? Verdict.Outcome.ACCEPTED
        : result.kind() == RunResult.Kind.REFUSED
            ? Verdict.Outcome.REFUSED
            : Verdict.Outcome.UNKNOWN;
  }
}
