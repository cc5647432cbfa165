package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * The verdict on a request whose events all have attrs. Everything but the outcome comes from
 * running it again.
 */
public final class Prediction implements Verdict {
  private final Checker checker;
  private final Request request;
  private final int cpu;
  private final SessionView neighbours;
  private final Exploration endings;
  private volatile @Nullable FindingCollector explanation;
  private volatile @Nullable List<Finding> findings;
  private volatile @Nullable List<Fix> fixes;

  Prediction(Checker checker, Request request, int cpu, SessionView neighbours) {
    this(
        checker,
        request,
        cpu,
        neighbours,
        Exploration.of(checker.sequence(), request, cpu, checker.callerOf(request), neighbours));
  }

  private Prediction(
      Checker checker, Request request, int cpu, SessionView neighbours, Exploration endings) {
    this.checker = checker;
    this.request = request;
    this.cpu = cpu;
    this.neighbours = neighbours;
    this.endings = endings;
  }

  /**
   * Decides and explains a lone request in one run, which is enough unless it meets an unknown
   * fact.
   */
  static Prediction explained(Checker checker, Request request) {
    FindingCollector explanation = new FindingCollector(false, null);
    Run run =
        new Run(
            request, request.cpu(), checker.callerOf(request), SessionView.NONE, null, explanation);
    RunResult ending = checker.sequence().run(run);
    if (run.choicesMade() != null) {
      return new Prediction(checker, request, request.cpu(), SessionView.NONE);
    }
    Prediction answer =
        new Prediction(checker, request, request.cpu(), SessionView.NONE, Exploration.only(ending));
    answer.explanation = explanation;
    return answer;
  }

  @Override
  public Request request() {
    return checker.spelledOut(request);
  }

  @Override
  public Outcome outcome() {
    return endings.outcome();
  }

  @Override
  public Optional<Errno> errno() {
    return outcome() == Outcome.REFUSED
        ? Optional.ofNullable(endings.main().errno())
        : Optional.empty();
  }

  @Override
  public OptionalInt event() {
    return outcome() == Outcome.REFUSED
        ? OptionalInt.of(endings.main().event())
        : OptionalInt.empty();
  }

  @Override
  public List<Errno> possibleErrnos() {
    return outcome() == Outcome.REFUSED ? endings.otherErrnos() : List.of();
  }

  @Override
  public boolean neverRuns() {
    return endings.neverRuns();
  }

  @Override
  public List<Finding> findings() {
    List<Finding> found = findings;
    if (found == null) {
      found = collectFindings();
      findings = found;
    }
    return found;
  }

  private List<Finding> collectFindings() {
    List<FindingCollector.Fired> fired = explanation().fired();
    List<RunResult> others = endings.otherRefusals();
    if (fired.isEmpty() && others.isEmpty()) {
      return List.of();
    }
    List<Finding> findings = new ArrayList<>();
    for (FindingCollector.Fired one : fired) {
      boolean uncertain = outcome() == Outcome.UNKNOWN && one.finding().errno() != null;
      addOnce(findings, uncertain ? undecided(one.finding()) : one.finding());
    }
    for (RunResult other : others) {
      firstRefusal(explain(other, false))
          .ifPresent(one -> addOnce(findings, undecided(one.finding())));
    }
    findings.sort(Comparator.comparing(Finding::severity));
    return Collections.unmodifiableList(findings);
  }

  @Override
  public List<Missing> missing() {
    List<Missing> deciding = endings.missing();
    List<Missing> advising = explanation().missing();
    return advising.isEmpty()
        ? deciding
        : Stream.concat(deciding.stream(), advising.stream()).distinct().toList();
  }

  @Override
  public List<Effect> effects() {
    List<Effect> effects = new ArrayList<>();
    for (OpenEvent event : endings.main().opened()) {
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
    List<Fix> found = fixes;
    if (found == null) {
      found = List.copyOf(checker.fixer().fixes(checker, this));
      fixes = found;
    }
    return found;
  }

  @Override
  public String toString() {
    return outcome()
        + errno().map(errno -> " " + errno).orElse("")
        + " "
        + findings().stream().map(Finding::message).toList();
  }

  /** Returns the request as it was checked, with no caller or paranoid level filled in. */
  public Request asked() {
    return request;
  }

  /** Returns the id of the rule that refuses; empty if none does. */
  public String refusingRule() {
    BoundRule rule = endings.main().rule();
    return rule == null ? "" : rule.rule.id();
  }

  /** Returns the session that the request was checked in. */
  public SessionView session() {
    return neighbours;
  }

  /** Returns whether it opens and runs, however the unknown facts are. */
  public boolean surelyRuns() {
    return endings.surelyRuns();
  }

  /** Returns whether some way that the unknown facts may be has it open and never run. */
  public boolean mayNeverRun() {
    return endings.mayNeverRun();
  }

  /** Returns the events as they were opened; none if the request is refused. */
  public List<OpenEvent> opened() {
    return endings.main().opened();
  }

  /**
   * Returns what the rule that refuses offers; for an unknown verdict, what the first that may
   * refuse does.
   */
  public List<Repair> repairsOfRefusal() {
    RunResult main = endings.main();
    RunResult refusing =
        main.rule() != null ? main : endings.otherRefusals().stream().findFirst().orElse(null);
    return refusing == null
        ? List.of()
        : firstRefusal(explain(refusing, true))
            .map(FindingCollector.Fired::repairs)
            .orElse(List.of());
  }

  /**
   * Returns what the warnings of an accepted request offer, and the errors that follow its open.
   */
  public List<Repair> repairsOfAdvice() {
    return explain(endings.main(), true).fired().stream()
        .flatMap(fired -> fired.repairs().stream())
        .toList();
  }

  /**
   * Returns the counter of each of some open events of one PMU, or null if they cannot run at once.
   * Unknown facts are taken as they were for {@link #opened}.
   */
  public int @Nullable [] place(BoundPmu pmu, List<OpenEvent> events) {
    Run run =
        new Run(
            request,
            cpu,
            checker.callerOf(request),
            neighbours,
            new Choices(endings.main().choices()),
            null);
    run.begin(events.get(0));
    return pmu.driver().place(run, events);
  }

  private FindingCollector explanation() {
    FindingCollector known = explanation;
    if (known == null) {
      known = explain(endings.main(), false);
      explanation = known;
    }
    return known;
  }

  private FindingCollector explain(RunResult ending, boolean withRepairs) {
    FindingCollector collector = new FindingCollector(withRepairs, neverRuns());
    Choices choices = ending.choices().isEmpty() ? null : new Choices(ending.choices());
    checker
        .sequence()
        .run(new Run(request, cpu, checker.callerOf(request), neighbours, choices, collector));
    return collector;
  }

  private static Optional<FindingCollector.Fired> firstRefusal(FindingCollector explanation) {
    return explanation.fired().stream().filter(fired -> fired.rule().errno != null).findFirst();
  }

  /** The same words about several events of a group say nothing new. */
  private static void addOnce(List<Finding> findings, Finding finding) {
    for (Finding known : findings) {
      if (known.rule().equals(finding.rule()) && known.message().equals(finding.message())) {
        return;
      }
    }
    findings.add(finding);
  }

  /** Returns the errno of a finding that only says that a check may refuse the request. */
  public static Optional<Errno> doubtedErrno(Finding finding) {
    for (Errno errno : Errno.values()) {
      if (finding.message().startsWith(mayFail(errno))) {
        return Optional.of(errno);
      }
    }
    return Optional.empty();
  }

  private static String mayFail(@Nullable Errno errno) {
    return "may fail with " + errno + ": ";
  }

  private static Finding undecided(Finding refusal) {
    return new Finding(
        refusal.rule(),
        Finding.Severity.NOTE,
        null,
        refusal.event(),
        mayFail(refusal.errno()) + refusal.message(),
        refusal.blamed(),
        refusal.evidence());
  }
}
