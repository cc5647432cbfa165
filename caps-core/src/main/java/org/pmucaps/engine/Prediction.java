package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.CpuClass;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.RunListener;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleSpec;

/**
 * The engine's verdict. The outcome is known at once; findings come from running the request again
 * with a listener, and fixes from checking others.
 */
public final class Prediction implements Verdict {
  private final Attempt attempt;
  private final Exploration exploration;

  /** The verdicts that this one sums up; empty if it is about one request. */
  private final List<Prediction> parts;

  private volatile @Nullable FindingCollector collector;
  private volatile @Nullable List<Finding> findings;
  private volatile @Nullable List<CheckedFix> fixes;

  private Prediction(Attempt attempt, Exploration exploration, List<Prediction> parts) {
    this.attempt = attempt;
    this.exploration = exploration;
    this.parts = parts;
  }

  static Prediction of(Attempt attempt, @Nullable CpuClass alike) {
    return new Prediction(
        attempt,
        attempt.request().isEncoded() ? Exploration.of(attempt, alike) : Unencoded.explore(attempt),
        List.of());
  }

  /** Decides and explains in one run, which is enough unless that meets an unknown fact. */
  static Prediction explained(Attempt attempt) {
    FindingCollector collector = new FindingCollector(false, Optional.empty());
    RunResult result = attempt.run(new Choices(), collector);
    if (!result.choices().isEmpty()) {
      return of(attempt, null);
    }
    Prediction prediction = new Prediction(attempt, Exploration.only(result), List.of());
    prediction.collector = collector;
    return prediction;
  }

  /**
   * Returns one verdict for a whole session: that of its worst request, with the others' findings
   * too, and with fixes that mend them all.
   */
  public static Prediction worstOf(List<Prediction> all) {
    if (all.size() == 1) {
      return all.get(0);
    }
    Prediction worst =
        Collections.max(
            all,
            Comparator.comparingInt(Prediction::badness).thenComparing(Prediction::hasWarning));
    List<Finding> findings = new ArrayList<>(worst.findings());
    Set<List<String>> said = findings.stream().map(Prediction::gist).collect(Collectors.toSet());
    for (Prediction other : all) {
      for (Finding finding : other.findings()) {
        if (!said.contains(gist(finding))) {
          String name = EventNames.of(other.asked().events().get(finding.event()));
          findings.add(
              new Finding(
                  finding.rule(),
                  finding.severity(),
                  finding.errno(),
                  0,
                  (finding.message().startsWith(name + " ") ? "" : name + ": ") + finding.message(),
                  List.of(),
                  finding.evidence()));
        }
      }
    }
    return worst.speakingFor(all, distinct(findings));
  }

  /** Returns this verdict with one more finding, about the way in which its request was given. */
  public Prediction with(Finding remark) {
    List<Finding> all = Stream.concat(findings().stream(), Stream.of(remark)).toList();
    return speakingFor(List.of(this), MissingPmus.explain(attempt, all));
  }

  /** Returns the verdicts that {@link #worstOf} made this one from; else just itself. */
  public List<Prediction> ofEachRequest() {
    return parts.size() > 1 ? parts : List.of(this);
  }

  private List<Prediction> spokenFor() {
    return parts.isEmpty()
        ? List.of(this)
        : parts.stream().flatMap(part -> part.spokenFor().stream()).toList();
  }

  private Prediction speakingFor(List<Prediction> others, List<Finding> all) {
    Prediction copy = new Prediction(attempt, exploration, others);
    copy.findings = List.copyOf(all);
    return copy;
  }

  @Override
  public Request request() {
    return attempt.checker().spelledOut(asked());
  }

  @Override
  public Outcome outcome() {
    return exploration.outcome();
  }

  @Override
  public Optional<Outcome> likely() {
    if (parts.size() > 1) {
      return likelyOf(parts);
    }
    return outcome() == Outcome.UNKNOWN && asked().isEncoded()
        ? Likelihood.of(attempt)
        : Optional.empty();
  }

  /** Returns what is likely of an unknown session: any refusal decides, and else all must open. */
  public static Optional<Outcome> likelyOf(List<? extends Verdict> verdicts) {
    if (verdicts.stream().anyMatch(verdict -> verdict.outcome() == Outcome.REFUSED)) {
      return Optional.empty();
    }
    Set<Optional<Outcome>> each =
        verdicts.stream()
            .filter(verdict -> !verdict.accepted())
            .map(Verdict::likely)
            .collect(Collectors.toSet());
    return each.contains(Optional.of(Outcome.REFUSED))
        ? Optional.of(Outcome.REFUSED)
        : each.size() == 1 ? each.iterator().next() : Optional.empty();
  }

  @Override
  public Optional<Errno> errno() {
    return outcome() == Outcome.REFUSED
        ? Optional.ofNullable(exploration.main().errno())
        : Optional.empty();
  }

  @Override
  public OptionalInt event() {
    return outcome() == Outcome.REFUSED
        ? OptionalInt.of(exploration.main().event())
        : OptionalInt.empty();
  }

  @Override
  public List<Errno> possibleErrnos() {
    return outcome() == Outcome.REFUSED ? exploration.otherErrnos() : List.of();
  }

  @Override
  public boolean neverRuns() {
    return exploration.neverRuns();
  }

  @Override
  public List<Finding> findings() {
    List<Finding> found = findings;
    if (found == null) {
      found =
          asked().isEncoded() || errno().isPresent()
              ? collectFindings()
              : Unencoded.findings(asked());
      found = accepted() ? found : MissingPmus.explain(attempt, found);
      findings = found;
    }
    return found;
  }

  private List<Finding> collectFindings() {
    List<Finding> found = new ArrayList<>();
    for (FindingCollector.Fired one : collector().all()) {
      boolean uncertain = outcome() == Outcome.UNKNOWN && one.finding().errno() != null;
      found.add(uncertain ? undecided(one.finding()) : one.finding());
    }
    for (RunResult other : exploration.otherRefusals()) {
      listenTo(other, false)
          .firstRefusal()
          .map(FindingCollector.Fired::finding)
          .filter(refusal -> !found.contains(refusal))
          .ifPresent(refusal -> found.add(undecided(refusal)));
    }
    distinct(found).sort(Comparator.comparing(Finding::severity));
    return Collections.unmodifiableList(found);
  }

  @Override
  public List<Missing> missing() {
    if (!parts.isEmpty()) {
      return parts.stream()
          .sorted(Comparator.comparing(Prediction::accepted))
          .flatMap(part -> part.missing().stream())
          .distinct()
          .toList();
    }
    List<Missing> deciding = exploration.missing();
    List<Missing> advising = collector().missing();
    return advising.isEmpty()
        ? deciding
        : Stream.concat(deciding.stream(), advising.stream()).distinct().toList();
  }

  @Override
  public List<Effect> effects() {
    List<Effect> effects = new ArrayList<>();
    for (OpenEvent event : exploration.main().opened()) {
      BoundPmu pmu = event.pmu();
      Attr.Builder inEffect = event.asked().attr().toBuilder();
      pmu.fixedFields().forEach((field, fact) -> inEffect.set(field, fact.number()));
      effects.add(
          new Effect(
              event.index(), pmu.pmu().name(), inEffect.build(), pmu.driver().counted(event)));
    }
    return Collections.unmodifiableList(effects);
  }

  @Override
  public List<Fix> fixes() {
    return checkedFixes().stream().map(CheckedFix::fix).toList();
  }

  /** Returns the fixes, each with the conditions under which it is accepted. */
  public List<CheckedFix> checkedFixes() {
    List<CheckedFix> found = fixes;
    if (found == null) {
      found = List.copyOf(attempt.checker().fixes(spokenFor()));
      fixes = found;
    }
    return found;
  }

  @Override
  public String toString() {
    return outcome() + errno().map(errno -> " " + errno).orElse("") + " " + findings();
  }

  /** Returns the request as it was checked, with no caller or paranoid level filled in. */
  public Request asked() {
    return attempt.request();
  }

  /** Returns the session that the request was checked in. */
  public SessionView session() {
    return attempt.session();
  }

  /** Orders verdicts: accepted, never runs, unknown, refused. */
  public int badness() {
    return outcome() == Outcome.REFUSED ? 3 : !accepted() ? 2 : neverRuns() ? 1 : 0;
  }

  /** Returns whether it has a finding graver than a note. */
  public boolean hasWarning() {
    return findings().stream().anyMatch(finding -> finding.severity() != Finding.Severity.NOTE);
  }

  /** Returns whether a finding says what lies behind a refusal. */
  public boolean isCause(Finding finding) {
    return attempt.checker().book().is(RuleSpec.Kind.CAUSE, finding);
  }

  /** Returns whether it is accepted, and no value of an unknown fact keeps it off the counters. */
  public boolean works() {
    return accepted() && !mayNeverRun();
  }

  /** Returns the id of the rule that refuses; empty if none does. */
  public String refusingRule() {
    BoundRule rule = exploration.main().rule();
    return rule == null ? "" : rule.rule.id();
  }

  /** Returns whether some way that the unknown facts may be has it open and never run. */
  public boolean mayNeverRun() {
    return exploration.mayNeverRun();
  }

  /** Returns the events as they were opened; none if the request is refused. */
  public List<OpenEvent> opened() {
    return exploration.main().opened();
  }

  /**
   * Returns what the rule that refuses offers; for an unknown verdict, what the first that may
   * refuse does.
   */
  public List<Repair> repairsOfRefusal() {
    RunResult main = exploration.main();
    Optional<RunResult> refusing =
        main.rule() != null ? Optional.of(main) : exploration.otherRefusals().stream().findFirst();
    return refusing
        .flatMap(result -> listenTo(result, true).firstRefusal())
        .map(FindingCollector.Fired::repairs)
        .orElse(List.of());
  }

  /**
   * Returns what the warnings of an accepted request offer, and the errors that follow its open.
   */
  public List<Repair> repairsOfAdvice() {
    return listenTo(exploration.main(), true).all().stream()
        .flatMap(fired -> fired.repairs().stream())
        .toList();
  }

  /**
   * Returns the counter of each of some open events of one PMU, or null if they cannot run at once.
   * Unknown facts are taken as they were for {@link #opened}.
   */
  public int @Nullable [] place(BoundPmu pmu, List<OpenEvent> events) {
    Run run = attempt.start(new Choices(exploration.main().choices()), RunListener.NONE);
    run.turnTo(events.get(0));
    return pmu.driver().place(run, events);
  }

  private FindingCollector collector() {
    FindingCollector known = collector;
    if (known == null) {
      known = listenTo(exploration.main(), false);
      collector = known;
    }
    return known;
  }

  /** Repeats the run that had a result. */
  private FindingCollector listenTo(RunResult result, boolean withRepairs) {
    FindingCollector listener = new FindingCollector(withRepairs, Optional.of(neverRuns()));
    if (asked().isEncoded() || result.rule() != null) {
      attempt.run(new Choices(result.choices()), listener);
    }
    return listener;
  }

  /** Removes the findings that repeat one about another event, and returns the list. */
  private static List<Finding> distinct(List<Finding> findings) {
    if (findings.size() > 1) {
      Set<List<String>> seen = new HashSet<>();
      findings.removeIf(finding -> !seen.add(gist(finding)));
    }
    return findings;
  }

  private static List<String> gist(Finding finding) {
    return List.of(finding.rule(), finding.message());
  }

  private static Finding undecided(Finding refusal) {
    return new Finding(
        refusal.rule(),
        Finding.Severity.NOTE,
        null,
        refusal.event(),
        "may fail with " + refusal.errno() + ": " + refusal.message(),
        refusal.blamed(),
        refusal.evidence());
  }

  /** Returns the unknown facts on which the outcome or the errno depends. */
  public List<Missing> deciding() {
    return outcome() == Outcome.UNKNOWN || !possibleErrnos().isEmpty()
        ? exploration.missing()
        : List.of();
  }

  /** Returns whether a check is undecided. A fact that only a warning misses leaves none so. */
  public boolean hasUndecidedCheck() {
    return !exploration.missing().isEmpty();
  }

  /** Returns this verdict with one finding in the place of its own. */
  public Prediction explainedBy(Finding finding) {
    return speakingFor(List.of(this), MissingPmus.explain(attempt, List.of(finding)));
  }
}
