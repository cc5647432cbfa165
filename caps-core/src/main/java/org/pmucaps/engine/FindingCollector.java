package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/**
 * Collects the findings of one run. The first refusal is the kernel's own, in the way that the run
 * takes the unknown facts to be; everything else is reported only if it is certain.
 */
final class FindingCollector {
  private final boolean withRepairs;

  private final List<Fired> fired = new ArrayList<>();
  private final List<Verdict.Missing> missing = new ArrayList<>();

  private boolean refused;
  private @Nullable Boolean neverRuns;
  private @Nullable RunResult refusal;

  /** Takes whether the group never runs, or null to go by this run alone. */
  FindingCollector(boolean withRepairs, @Nullable Boolean neverRuns) {
    this.withRepairs = withRepairs;
    this.neverRuns = neverRuns;
  }

  /** Returns whether the group never runs, in every way that the unknown facts may be. */
  boolean neverRuns() {
    return Boolean.TRUE.equals(neverRuns);
  }

  /** Returns how the kernel's own open would have ended, if this run went on past that. */
  @Nullable RunResult refusal() {
    return refusal;
  }

  List<Fired> fired() {
    return fired;
  }

  /** Returns the facts that would settle a warning. */
  List<Verdict.Missing> missing() {
    return missing;
  }

  boolean run(Run run, Stage stage) {
    boolean passed = true;
    for (RuleIndex screen = stage.all(); screen != null; screen = screen.rest) {
      for (long left = screen.candidates(run.event()); left != 0; left &= left - 1) {
        BoundRule rule = screen.rules[Long.numberOfTrailingZeros(left)];
        boolean decides = rule.errno != null && passed;
        if ((decides && !refused) ? run.holds(rule.condition) : certainly(run, rule)) {
          fired.add(
              new Fired(rule, rule.finding(run), withRepairs ? rule.repairs(run) : List.of()));
          if (decides) {
            run.setRefusal(rule);
            passed = false;
          }
        }
      }
    }
    return passed;
  }

  /** Notes that the kernel would have stopped here. */
  void refused(Run run) {
    if (!refused) {
      refusal = OpenSequence.end(run, RunResult.Kind.REFUSED, run.subject().index(), List.of());
    }
    refused = true;
    run.setCertainOnly(true);
  }

  void advise(Run run) {

    for (Stage stage : run.event().pmu().advice()) {
      run(run, stage);
    }
  }

  /** Looks at the group from its leader, with all the other members as the ones before it. */
  void adviseOnGroup(Run run, RunResult ending) {
    List<OpenEvent> group = ending.opened();
    if (neverRuns == null) {
      neverRuns = ending.kind() == RunResult.Kind.NEVER_RUNS;
    }
    if (!group.isEmpty()) {
      OpenEvent leader = group.get(0);
      List<OpenEvent> members = List.copyOf(run.group());
      run.begin(leader);
      run.group().remove(leader);
      run(run, leader.pmu().groupAdvice);
      run.group().clear();
      run.group().addAll(members);
    }
  }

  int mark() {
    return fired.size();
  }

  /**
   * Removes and returns what was found since a mark: it came from a PMU that passed the event on.
   */
  List<Fired> takeFrom(int mark) {
    List<Fired> since = fired.subList(mark, fired.size());
    List<Fired> taken = List.copyOf(since);
    since.clear();
    return taken;
  }

  void restore(List<Fired> taken) {
    fired.addAll(taken);
  }

  private boolean certainly(Run run, BoundRule rule) {
    boolean before = run.isCertainOnly();
    int doubts = run.doubtCount();
    run.setCertainOnly(true);
    boolean holds = rule.condition.node.value(run) != 0;
    run.setCertainOnly(before);
    if (rule.errno == null && run.doubtCount() > doubts && !refused) {
      missing.addAll(run.missingFrom(doubts));
    }
    // A doubt from before means that a driver has built on a guess.
    return !run.dropDoubtsFrom(doubts) && holds && doubts == 0;
  }

  record Fired(BoundRule rule, Finding finding, List<Repair> repairs) {}
}
