package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.Repair;
import org.pmucaps.engine.SessionView;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Planner;

/**
 * Finds alternatives to a request, and keeps those that no other beats on both loss and privilege.
 */
public final class FixFinder implements Checker.Fixer {
  static final String NEVER_RUNS = "group.never-runs";

  /** Rules about a whole session that only passes can answer. */
  private static final Set<String> NEEDS_PASSES = Set.of("arm.guest-counts-lost-on-rotation");

  private static final int MOST_FIXES = 4;

  /** A fix that counts something else comes after any that needs privilege. */
  private static final int COST_OF_LOSING_AN_EVENT = 60;

  @Override
  public List<Fix> fixes(Checker checker, Verdict verdict) {
    Request asked = verdict.request();
    SessionView session =
        verdict instanceof Prediction answer ? answer.session() : SessionView.NONE;
    FixDraft start = FixDraft.of(checker, asked);
    List<Candidate> candidates = new ArrayList<>();
    if (verdict.accepted()) {
      Prediction answer = (Prediction) verdict;
      if (verdict.findings().stream()
          .allMatch(finding -> finding.severity() == Finding.Severity.NOTE)) {
        return List.of();
      }
      List<Fix> fixes = new ArrayList<>(passes(checker, answer));
      EveryKind.of(checker, answer).ifPresent(fixes::add);
      Map<String, List<Repair>> byRule =
          answer.repairsOfAdvice().stream()
              .collect(
                  Collectors.groupingBy(Repair::rule, LinkedHashMap::new, Collectors.toList()));
      byRule.forEach(
          (rule, repairs) ->
              fixes.addAll(best(silencing(start, rule, repairs, session), verdict, session)));
      return fixes;
    }
    new FixSearch(asked, session)
        .complete(start)
        .forEach(draft -> candidates.add(Candidate.of(asked, draft)));
    if (!session.earlier().isEmpty() && checker.check(asked).accepted()) {
      FixDraft.Step apart =
          new FixDraft.Step(
              "",
              "apart",
              Fix.Grade.LESS,
              "measure it in a run of its own, without the events before it");
      candidates.add(Candidate.of(asked, start.after(apart, 0, List.of(asked))));
    }
    return best(candidates, verdict, session);
  }

  /** Returns the drafts in which a warning is gone from every event that had it. */
  private static List<Candidate> silencing(
      FixDraft start, String rule, List<Repair> repairs, SessionView session) {
    Request asked = start.requests().get(0);
    List<Candidate> candidates = new ArrayList<>();
    for (List<Repair> alike :
        repairs.stream()
            .collect(Collectors.groupingBy(Repairer::kind, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      FixDraft draft = start;
      for (Repair repair : alike) {
        boolean sameShape =
            draft.requests().size() == 1
                && draft.requests().get(0).events().size() == asked.events().size();
        draft = sameShape ? new Repairer(draft, 0, session).apply(repair).orElse(draft) : draft;
      }
      for (FixDraft done :
          draft.steps().isEmpty()
              ? List.<FixDraft>of()
              : new FixSearch(asked, session).complete(draft)) {
        // While the counts themselves are wrong, only passes are worth offering.
        Set<String> standing = warnings(done, session);
        if (!standing.contains(rule) && Collections.disjoint(standing, NEEDS_PASSES)) {
          candidates.add(Candidate.of(asked, done));
        }
      }
    }
    return candidates;
  }

  private static Set<String> warnings(FixDraft draft, SessionView session) {
    Set<String> rules = new LinkedHashSet<>();
    for (Request request : draft.requests()) {
      rules.addAll(warnings(draft.checker().check(request, session)));
    }
    return rules;
  }

  private static Set<String> warnings(Verdict verdict) {
    return verdict.findings().stream()
        .filter(finding -> finding.severity() != Finding.Severity.NOTE)
        .map(Finding::rule)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Says which of an accepted request's warnings a draft answers, unless it is all of them. */
  private static String scope(FixDraft draft, Verdict original, SessionView session) {
    Set<String> answered = warnings(original);
    Set<String> standing = warnings(draft, session);
    standing.retainAll(answered);
    answered.removeAll(standing);
    return standing.isEmpty()
        ? ""
        : "this answers "
            + String.join(" and ", answered)
            + ", not "
            + String.join(" or ", standing);
  }

  private static List<Fix> passes(Checker checker, Prediction answer) {
    if (answer.findings().stream().noneMatch(finding -> NEEDS_PASSES.contains(finding.rule()))) {
      return List.of();
    }
    List<Request> open =
        answer.session().groups().stream()
            .filter(group -> !group.isEmpty())
            .map(group -> group.get(0).request())
            .toList();
    Plan plan = Planner.plan(checker, new Session(open, answer.session().options()));
    String summary =
        "count all the session's events in "
            + plan.passes().size()
            + " runs, so that no counter rotates; a request's id starts with its run";
    return plan.passes().size() < 2
        ? List.of()
        : List.of(
            new Fix(
                Fix.Grade.LESS,
                summary,
                plan.passes().stream().flatMap(List::stream).toList(),
                List.of(),
                Map.of()));
  }

  private static List<Fix> best(List<Candidate> candidates, Verdict verdict, SessionView session) {
    List<Candidate> kept = new ArrayList<>();
    for (Candidate candidate :
        candidates.stream()
            .sorted(
                Comparator.comparingInt(Candidate::cost)
                    .thenComparingInt(one -> one.draft.steps().size()))
            .toList()) {
      if (kept.size() < MOST_FIXES && kept.stream().noneMatch(better -> better.beats(candidate))) {
        kept.add(candidate);
      }
    }
    return kept.stream().map(candidate -> finish(candidate, verdict, session)).toList();
  }

  private static Fix finish(Candidate candidate, Verdict original, SessionView session) {
    FixDraft draft = candidate.draft;
    Set<String> parts = new LinkedHashSet<>();
    draft.steps().forEach(step -> parts.add(step.summary()));
    parts.addAll(candidate.privilege.summaries());
    if (original.accepted()) {
      parts.add(scope(draft, original, session));
    }
    parts.remove("");
    List<Verdict> together =
        draft.checker().check(new Session(draft.requests(), session.options()));
    if (!together.stream().allMatch(Verdict::accepted)) {
      parts.add("the groups cannot be open at the same time, so each needs a run of its own");
    }
    // A fix that opens and then misleads has to say so.
    Set<String> warned =
        original.findings().stream()
            .map(Finding::rule)
            .collect(Collectors.toCollection(HashSet::new));
    together.stream()
        .filter(Verdict::accepted)
        .flatMap(verdict -> verdict.findings().stream())
        .filter(
            finding -> finding.severity() != Finding.Severity.NOTE && warned.add(finding.rule()))
        .forEach(finding -> parts.add("but " + finding.message()));
    List<Request> requests = draft.requests();
    List<Request> named =
        requests.size() == 1
            ? requests
            : IntStream.range(0, requests.size())
                .mapToObj(i -> requests.get(i).named(requests.get(i).id() + "." + (i + 1)))
                .toList();
    return new Fix(
        draft.grade(),
        String.join("; ", parts),
        named,
        candidate.privilege.commandsOn(draft.checker()),
        candidate.privilege.settings());
  }

  private record Candidate(FixDraft draft, Privilege privilege, int loss, boolean keepsEvents) {
    static Candidate of(Request asked, FixDraft draft) {
      return new Candidate(
          draft, Privilege.of(asked, draft), draft.loss(), draft.keepsEventsOf(asked));
    }

    int cost() {
      return loss
          + privilege.cost()
          + (keepsEvents || draft.grade() == Fix.Grade.SAME ? 0 : COST_OF_LOSING_AN_EVENT);
    }

    boolean beats(Candidate other) {
      return loss <= other.loss
          && privilege.isWithin(other.privilege)
          && (keepsEvents || !other.keepsEvents);
    }
  }
}
