package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** The endings of a request in every way that the unknown facts may be, the likeliest first. */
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

  static Exploration of(
      OpenSequence sequence, Request request, int cpu, Caller caller, SessionView neighbours) {
    Run run = new Run(request, cpu, caller, neighbours, null, null);
    RunResult ending = sequence.run(run);
    Verdict.Outcome outcome = outcomeOf(ending);
    Choices choices = run.choicesMade();
    if (choices == null) {
      return only(ending);
    }
    List<RunResult> all = new ArrayList<>(List.of(ending));
    while ((outcome != Verdict.Outcome.UNKNOWN || all.size() < MOST_WAYS_ONCE_UNKNOWN)
        && choices.next()) {
      if (all.size() == MOST_WAYS) {
        List<Verdict.Missing> missing =
            choices.made().stream().flatMap(choice -> choice.missing().get().stream()).toList();
        ending =
            new RunResult(
                RunResult.Kind.UNDETERMINED, null, -1, List.of(), choices.made(), missing);
      } else {
        ending = sequence.run(new Run(request, cpu, caller, neighbours, choices, null));
      }
      all.add(ending);
      outcome = outcomeOf(ending) == outcome ? outcome : Verdict.Outcome.UNKNOWN;
    }
    return new Exploration(all, outcome);
  }

  /** Returns the endings of a request whose one run met no unknown fact. */
  static Exploration only(RunResult ending) {
    return new Exploration(List.of(ending), outcomeOf(ending));
  }

  Verdict.Outcome outcome() {
    return outcome;
  }

  /**
   * Returns the ending to report: the likeliest, but for an unknown verdict one that opens, if any
   * does.
   */
  RunResult main() {
    if (outcome == Verdict.Outcome.UNKNOWN) {
      for (RunResult ending : all) {
        if (ending.opens()) {
          return ending;
        }
      }
    }
    return first;
  }

  boolean neverRuns() {
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).kind() != RunResult.Kind.NEVER_RUNS) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether it opens and runs, however the unknown facts are. */
  boolean surelyRuns() {
    return all.stream().allMatch(ending -> ending.kind() == RunResult.Kind.RUNS);
  }

  /** Returns whether it opens and never runs in some way that the unknown facts may be. */
  boolean mayNeverRun() {
    return all.stream().anyMatch(ending -> ending.kind() == RunResult.Kind.NEVER_RUNS);
  }

  /** Returns the first ending for each rule that may refuse, other than the main one's. */
  List<RunResult> otherRefusals() {
    if (all.size() == 1) {
      return List.of();
    }
    Map<String, RunResult> byRule = new LinkedHashMap<>();
    BoundRule main = main().rule();
    for (RunResult ending : all) {
      BoundRule rule = ending.rule();
      if (rule != null && (main == null || !main.rule.id().equals(rule.rule.id()))) {
        byRule.putIfAbsent(rule.rule.id(), ending);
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
    for (RunResult ending : all) {
      BoundRule rule = ending.rule();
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
      signatures(all, 0, missing);
    }
    for (RunResult ending : all) {
      missing.addAll(ending.missing());
    }
    return List.copyOf(missing);
  }

  /**
   * Walks the tree of choices below endings that agree up to a depth, and returns how they can end.
   */
  private static Set<String> signatures(
      List<RunResult> endings, int depth, Set<Verdict.Missing> missing) {
    if (endings.size() == 1) {
      return Set.of(endings.get(0).signature());
    }
    Map<Integer, List<RunResult>> branches = new TreeMap<>();
    for (RunResult ending : endings) {
      branches
          .computeIfAbsent(ending.choices().get(depth).index(), index -> new ArrayList<>())
          .add(ending);
    }
    Set<Set<String>> results = new HashSet<>();
    for (List<RunResult> branch : branches.values()) {
      results.add(signatures(branch, depth + 1, missing));
    }
    if (results.size() > 1) {
      missing.addAll(endings.get(0).choices().get(depth).missing().get());
    }
    return results.stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  private static Verdict.Outcome outcomeOf(RunResult ending) {
    return ending.opens()
        ? Verdict.Outcome.ACCEPTED
        : ending.kind() == RunResult.Kind.REFUSED
            ? Verdict.Outcome.REFUSED
            : Verdict.Outcome.UNKNOWN;
  }
}
