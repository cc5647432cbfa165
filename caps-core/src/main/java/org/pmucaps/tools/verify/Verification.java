package org.pmucaps.tools.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Verdict;

/** The result of putting generated requests to a kernel. */
public final class Verification {
  /** More would say nothing new; a recording has them all. */
  private static final int MOST_MISMATCHES = 100;

  private final long seed;
  private final Map<Trial.Outcome, Integer> counts = new EnumMap<>(Trial.Outcome.class);
  private final Map<String, Integer> missing = new TreeMap<>();
  private final List<Trial> mismatches = new ArrayList<>();
  private final Map<String, Cause> causes = new TreeMap<>();
  private int requests;
  private int opened;

  private Verification(long seed) {
    this.seed = seed;
  }

  /** Tries as many requests, and hands each trial over as soon as its events are closed. */
  public static Verification run(
      Checker checker, Kernel kernel, long seed, int count, Consumer<Trial> each) {
    Prober prober = new Prober(checker, kernel);
    Workload workload = new Workload(checker, seed, prober.reachesCgroup());
    Verification result = new Verification(seed);
    while (result.requests < count) {
      Trial trial = prober.probe(workload.next());
      result.add(trial);
      each.accept(trial);
    }
    return result;
  }

  private void add(Trial trial) {
    requests++;
    opened += trial.reply().opened() ? 1 : 0;
    counts.merge(trial.outcome(), 1, Integer::sum);
    if (trial.outcome() == Trial.Outcome.UNKNOWN) {
      trial.predicted().missing().stream()
          .map(Verdict.Missing::fact)
          .distinct()
          .forEach(fact -> missing.merge(fact, 1, Integer::sum));
    } else if (trial.outcome() == Trial.Outcome.MISMATCH) {
      Cause cause = new Cause(trial, 1);
      causes.merge(cause.key(), cause, Cause::plus);
      if (mismatches.size() < MOST_MISMATCHES) {
        mismatches.add(trial);
      }
    }
  }

  public long seed() {
    return seed;
  }

  public int requests() {
    return requests;
  }

  /** Returns how many requests the kernel opened. */
  public int opened() {
    return opened;
  }

  public int count(Trial.Outcome outcome) {
    return counts.getOrDefault(outcome, 0);
  }

  /** Returns the first mismatches. */
  public List<Trial> mismatches() {
    return List.copyOf(mismatches);
  }

  /** Returns the causes of all the mismatches, commonest first. */
  public List<Cause> causes() {
    return causes.values().stream()
        .sorted(Comparator.comparingInt(Cause::requests).reversed())
        .toList();
  }

  /** Returns the facts that left predictions unknown, and how many each, commonest first. */
  public List<Map.Entry<String, Integer>> missing() {
    return missing.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .toList();
  }
}
