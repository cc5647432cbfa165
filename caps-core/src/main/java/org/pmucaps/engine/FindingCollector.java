package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.RunListener;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/** Collects the findings of one run, and if asked, the repairs that their rules offer. */
final class FindingCollector implements RunListener {
  private final boolean withRepairs;
  private final List<Fired> fired = new ArrayList<>();
  private final List<Verdict.Missing> missing = new ArrayList<>();
  private Optional<Boolean> neverRuns;

  /** Takes the verdict on whether the group never runs; if empty, this run decides that. */
  FindingCollector(boolean withRepairs, Optional<Boolean> neverRuns) {
    this.withRepairs = withRepairs;
    this.neverRuns = neverRuns;
  }

  List<Fired> all() {
    return fired;
  }

  Optional<Fired> firstRefusal() {
    return fired.stream().filter(one -> one.finding.errno() != null).findFirst();
  }

  /** Returns the facts that would settle a warning. */
  List<Verdict.Missing> missing() {
    return missing;
  }

  @Override
  public void fired(Run run, BoundRule rule) {
    fired.add(new Fired(rule.finding(run), withRepairs ? rule.repairs(run) : List.of()));
  }

  @Override
  public void undecided(List<Verdict.Missing> more) {
    missing.addAll(more);
  }

  @Override
  public void opened(RunResult result) {
    neverRuns = Optional.of(neverRuns.orElse(result.kind() == RunResult.Kind.NEVER_RUNS));
  }

  @Override
  public boolean neverRuns() {
    return neverRuns.orElse(false);
  }

  @Override
  public int mark() {
    return fired.size();
  }

  @Override
  public Runnable setAsideSince(int mark) {
    List<Fired> since = fired.subList(mark, fired.size());
    List<Fired> taken = List.copyOf(since);
    since.clear();
    return () -> fired.addAll(taken);
  }

  record Fired(Finding finding, List<Repair> repairs) {}
}
