package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pmucaps.engine.CheckedFix;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Groups;
import org.pmucaps.plan.Planner;
import org.pmucaps.rules.RepairSpec;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.Limits;

/**
 * Finds alternatives to one request of a session, or to all of them together, and keeps those that
 * no other beats on both loss and privilege.
 */
public final class FixFinder {
  private static final int MOST_FIXES = 4;

  /** A fix that counts something else comes after any that needs privilege. */
  private static final int COST_OF_LOSING_AN_EVENT = 60;

  private static final FixDraft.Step APART =
      new FixDraft.Step(
          "",
          FixDraft.General.APART,
          Fix.Grade.LESS,
          "measure it in a run of its own, without the events before it");

  private final Checker checker;
  private final List<Prediction> verdicts;
  private final List<Request> asked;
  private final boolean accepted;

  /** The session that drafts are checked in; when all of it is mended, nothing is open yet. */
  private final SessionView session;

  private FixFinder(Checker checker, List<Prediction> verdicts) {
    this.checker = checker;
    this.verdicts = verdicts;
    asked = verdicts.stream().map(Prediction::request).toList();
    accepted = verdicts.stream().allMatch(Prediction::accepted);
    session = verdicts.get(0).session();
  }

  public static List<CheckedFix> fixes(Checker checker, List<Prediction> verdicts) {
    if (verdicts.stream().allMatch(verdict -> verdict.accepted() && !verdict.hasWarning())) {
      return List.of();
    }
    FixFinder finder = new FixFinder(checker, verdicts);
    return finder.accepted ? finder.forWarnings() : finder.forRefusal();
  }

  private List<CheckedFix> forRefusal() {
    FixDraft start = FixDraft.of(checker, asked);
    List<FixDraft> drafts = new ArrayList<>(new FixSearch(asked, session).complete(start));
    if (!session.earlier().isEmpty() && checker.check(asked.get(0)).accepted()) {
      drafts.add(start.after(APART, 0, asked));
    }
    return best(drafts);
  }

  private List<CheckedFix> forWarnings() {
    List<CheckedFix> fixes = new ArrayList<>(passes());
    EveryKind.of(checker, verdicts).map(CheckedFix::of).ifPresent(fixes::add);
    Map<String, Map<RepairSpec, Map<Integer, List<Repair>>>> byRule = new LinkedHashMap<>();
    for (int i = 0; i < verdicts.size(); i++) {
      for (Repair repair : verdicts.get(i).repairsOfAdvice()) {
        byRule
            .computeIfAbsent(repair.rule().id(), rule -> new LinkedHashMap<>())
            .computeIfAbsent(repair.spec(), way -> new TreeMap<>())
            .computeIfAbsent(i, request -> new ArrayList<>())
            .add(repair);
      }
    }
    byRule.forEach(
        (rule, ways) ->
            fixes.addAll(
                best(ways.values().stream().flatMap(offers -> silencing(rule, offers)).toList())));
    return fixes;
  }

  /**
   * Returns the drafts in which one way of mending has taken a warning from every event that had
   * it.
   */
  private Stream<FixDraft> silencing(String rule, Map<Integer, List<Repair>> offers) {
    FixDraft draft =
        FixDraft.of(checker, asked)
            .afterEach(0, (index, one) -> repaired(one, offers.getOrDefault(index, List.of())));
    // Where rotation ruins the counts, separate passes are the only real fix.
    return draft.steps().isEmpty()
        ? Stream.empty()
        : new FixSearch(asked, session)
            .complete(draft).stream()
                .filter(
                    done ->
                        warnings(verdictsOn(done))
                            .noneMatch(
                                standing -> standing.rule().equals(rule) || needsPasses(standing)));
  }

  /** Repairs name events by their index, so they end once the group has another shape. */
  private FixDraft repaired(FixDraft one, List<Repair> repairs) {
    int size = one.requests().get(0).events().size();
    FixDraft draft = one;
    for (Repair repair : repairs) {
      if (draft.requests().size() == 1 && draft.requests().get(0).events().size() == size) {
        draft = new Repairer(draft, 0, session).apply(repair).orElse(draft);
      }
    }
    return draft;
  }

  private List<Prediction> verdictsOn(FixDraft draft) {
    return asked.size() > 1
        ? together(draft)
        : draft.requests().stream()
            .map(request -> draft.checker().check(request, session))
            .toList();
  }

  private List<Prediction> together(FixDraft draft) {
    return draft.checker().check(new Session(draft.requests(), session.options()));
  }

  private static Stream<Finding> warnings(List<Prediction> verdicts) {
    return verdicts.stream()
        .flatMap(verdict -> verdict.findings().stream())
        .filter(finding -> finding.severity() != Finding.Severity.NOTE);
  }

  private boolean needsPasses(Finding finding) {
    return checker.book().is(RuleSpec.Kind.ROTATION, finding);
  }

  private List<CheckedFix> passes() {
    if (warnings(verdicts).noneMatch(this::needsPasses)) {
      return List.of();
    }
    List<Request> open =
        session.groups().stream()
            .filter(group -> !group.isEmpty())
            .map(group -> group.get(0).request())
            .toList();
    if (open.size() > Limits.PLAN_RIVALS) {
      return List.of();
    }
    List<List<Request>> passes =
        session
            .once(Plan.class, () -> Planner.plan(checker, new Session(open, session.options())))
            .passes();
    String summary =
        "count all the session's events in "
            + passes.size()
            + " runs, so that no counter rotates; a request's id starts with its run";
    return passes.size() < 2
        ? List.of()
        : List.of(
            new CheckedFix(
                new Fix(
                    Fix.Grade.LESS,
                    summary,
                    passes.stream().flatMap(List::stream).toList(),
                    List.of(),
                    Map.of()),
                Map.of(),
                passes.get(0)));
  }

  private List<CheckedFix> best(List<FixDraft> drafts) {
    List<Candidate> kept = new ArrayList<>();
    Comparator<Candidate> cheapestFirst =
        Comparator.comparingInt(Candidate::cost).thenComparingInt(one -> one.draft.steps().size());
    for (Candidate candidate :
        drafts.stream().map(draft -> Candidate.of(asked, draft)).sorted(cheapestFirst).toList()) {
      if (kept.size() < MOST_FIXES && kept.stream().noneMatch(better -> better.beats(candidate))) {
        kept.add(candidate);
      }
    }
    return kept.stream().map(this::finish).toList();
  }

  private CheckedFix finish(Candidate candidate) {
    FixDraft draft = candidate.draft;
    Set<String> parts = new LinkedHashSet<>();
    draft.steps().forEach(step -> parts.add(step.summary()));
    parts.addAll(candidate.privilege.summaries());
    parts.add(accepted ? reach(draft) : "");
    parts.remove("");
    List<Prediction> together = together(draft);
    boolean apart = !together.stream().allMatch(Verdict::accepted);
    if (apart) {
      parts.add("the groups cannot be open at the same time, so each needs a run of its own");
    }
    // A fix that opens and then misleads has to say so.
    Set<String> warned = new HashSet<>();
    verdicts.forEach(verdict -> verdict.findings().forEach(finding -> warned.add(finding.rule())));
    warnings(together.stream().filter(Verdict::accepted).toList())
        // The twin for another kind of core is in the rest of the session.
        .filter(
            finding ->
                asked.size() >= session.groups().size()
                    || !checker.book().is(RuleSpec.Kind.ONE_KIND_OF_CORE, finding))
        .filter(finding -> warned.add(finding.rule()))
        .forEach(finding -> parts.add("but " + finding.message()));
    Fix fix =
        new Fix(
            apart && draft.grade() == Fix.Grade.SAME ? Fix.Grade.LESS : draft.grade(),
            String.join("; ", parts),
            Groups.numbered(draft.requests()),
            candidate.privilege.commandsOn(draft.checker()),
            candidate.privilege.settings());
    int first = (int) together.stream().takeWhile(Verdict::accepted).count();
    return new CheckedFix(fix, draft.assumptions(), fix.requests().subList(0, Math.max(1, first)));
  }

  /** Says which of the warnings a draft answers, unless it is all of them. */
  private String reach(FixDraft draft) {
    List<String> answered =
        new ArrayList<>(warnings(verdicts).map(Finding::rule).distinct().toList());
    List<String> standing =
        warnings(verdictsOn(draft))
            .map(Finding::rule)
            .distinct()
            .filter(answered::contains)
            .toList();
    answered.removeAll(standing);
    return standing.isEmpty()
        ? ""
        : "this answers "
            + String.join(" and ", answered)
            + ", not "
            + String.join(" or ", standing);
  }

  private record Candidate(
      FixDraft draft, Privilege privilege, int loss, boolean keepsEvents, boolean startsSampling) {
    static Candidate of(List<Request> asked, FixDraft draft) {
      return new Candidate(
          draft,
          Privilege.of(asked.get(0), draft),
          draft.loss(),
          draft.keepsEventsOf(asked),
          samplers(draft.requests()) > samplers(asked));
    }

    private static long samplers(List<Request> requests) {
      return requests.stream()
          .flatMap(request -> request.events().stream())
          .map(Event::partialAttr)
          .filter(attr -> attr.has(Field.SAMPLE_PERIOD) && attr.has(Field.PRECISE_IP))
          .count();
    }

    int cost() {
      return loss
          + privilege.cost()
          + (keepsEvents || draft.grade() == Fix.Grade.SAME ? 0 : COST_OF_LOSING_AN_EVENT);
    }

    /** Precise samples and a count serve different ends, so neither beats the other. */
    boolean beats(Candidate other) {
      return startsSampling == other.startsSampling
          && loss <= other.loss
          && privilege.isWithin(other.privilege)
          && (keepsEvents || !other.keepsEvents);
    }
  }
}
