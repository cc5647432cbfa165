package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.pmucaps.answers.Summary;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.facts.Cpus;
import org.pmucaps.fixes.FixDraft.General;
import org.pmucaps.fixes.FixDraft.Step;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RepairSpec.Regrouping;
import org.pmucaps.rules.RuleSpec;

/**
 * Follows repairs depth-first, checking again after each, until every request of a draft opens and
 * runs. The rules' own repairs come first; general ones are tried only where those lose an event.
 */
final class FixSearch {
  private static final int BASE_BUDGET = 150;
  private static final int BUDGET_FOR_EACH_EVENT = 25;
  private static final int MOST_STEPS = 400;

  /** A draft costs in proportion to its events, so a huge group gets fewer drafts. */
  private static final int MOST_EVENTS_IN_ALL_DRAFTS = 65_536;

  /** A list takes a draft for each cause, however long it is. */
  private static final int LEAST_FOR_A_LIST = 16;

  private final List<Request> asked;
  private final SessionView session;
  private final Set<List<Object>> seen = new HashSet<>();
  private int budget;

  FixSearch(List<Request> asked, SessionView session) {
    this.asked = asked;
    this.session = session;
    int events = asked.stream().mapToInt(request -> request.events().size()).sum();
    int largest = asked.stream().mapToInt(request -> request.events().size()).max().orElse(1);
    this.budget =
        Math.min(
            BASE_BUDGET + Math.min(BUDGET_FOR_EACH_EVENT * events, MOST_STEPS),
            Math.max(
                MOST_EVENTS_IN_ALL_DRAFTS / events,
                Math.min(LEAST_FOR_A_LIST, MOST_EVENTS_IN_ALL_DRAFTS / largest)));
  }

  /** Returns the finished drafts that one leads to. */
  List<FixDraft> complete(FixDraft draft) {
    if (--budget < 0
        || draft.steps().size() > MOST_STEPS * asked.size()
        || !seen.add(List.of(draft.requests(), draft.assumptions()))) {
      return List.of();
    }
    for (int i = 0; i < draft.requests().size(); i++) {
      Prediction answer = draft.checker().check(draft.requests().get(i), session);
      if (!answer.asked().isEncoded()) {
        return completeEach(regrouped(draft, i, Regrouping.DROP, answer.event().orElse(-1), ""));
      }
      List<Repair> aroundOpen = repairsAroundOpen(answer);
      if (!aroundOpen.isEmpty()) {
        Repairer repairer = new Repairer(draft, i, session);
        return aroundOpen.stream()
            .flatMap(repair -> completeEach(repairer.apply(repair)).stream())
            .toList();
      }
      if (!answer.works()) {
        return mend(draft, i, answer);
      } else if (hasStepsAroundOpen(answer) && Summary.fails(answer)) {
        // It opens, and what has to follow fails with no repair.
        return List.of();
      }
    }
    return List.of(draft);
  }

  /**
   * Returns the repairs for the first error of BPF or of mapping. They come before a refusal's: BPF
   * needs more privilege than the open does.
   */
  private List<Repair> repairsAroundOpen(Prediction answer) {
    if (!hasStepsAroundOpen(answer)) {
      return List.of();
    }
    for (Finding finding : answer.findings()) {
      if (finding.severity() == Finding.Severity.ERROR && finding.errno() == null) {
        List<Repair> repairs =
            answer.repairsOfAdvice().stream()
                .filter(
                    repair ->
                        repair.rule().id().equals(finding.rule())
                            && repair.event() == finding.event())
                .toList();
        if (!repairs.isEmpty()) {
          return repairs;
        }
      }
    }
    return List.of();
  }

  private boolean hasStepsAroundOpen(Prediction answer) {
    return !session.options().isPlain() || BpfCounters.areUsed(answer.asked(), session.options());
  }

  private List<FixDraft> mend(FixDraft draft, int index, Prediction answer) {
    Repairer repairer = new Repairer(draft, index, session);
    List<Repair> repairs =
        answer.accepted()
            ? answer.repairsOfAdvice().stream()
                .filter(repair -> repair.rule().kind() == RuleSpec.Kind.NEVER_RUNS)
                .toList()
            : answer.repairsOfRefusal();
    // Use the same repair for every event that one rule refuses.
    List<Repair> asBefore =
        repairs.stream()
            .filter(
                repair ->
                    draft.steps().stream()
                        .anyMatch(
                            step ->
                                step.rule().equals(repair.rule().id())
                                    && step.way().equals(repair.spec())))
            .toList();
    List<FixDraft> found = new ArrayList<>();
    for (Repair repair : asBefore.isEmpty() ? repairs : asBefore) {
      found.addAll(
          completeEach(repairer.apply(repair).map(next -> likewise(draft, index, next, repair))));
    }
    if (answer.accepted()) {
      return repairs.isEmpty()
          ? completeEach(regrouped(draft, index, Regrouping.HALVE, 0, ""))
          : found;
    }
    if (answer.event().isEmpty()) {
      return found;
    }
    int event = answer.event().getAsInt();
    String rule = answer.refusingRule();
    List<Supplier<Optional<FixDraft>>> general =
        List.of(
            () -> stripped(draft, index, event, rule),
            () ->
                regrouped(
                    draft, index, event == 0 ? Regrouping.NONE : Regrouping.DETACH, event, rule),
            () -> cpuWide(draft, index, event, rule));
    boolean canKeepEvents = draft.keepsEventsOf(asked);
    for (Supplier<Optional<FixDraft>> step : general) {
      if (found.isEmpty()
          || (canKeepEvents
              && found.stream()
                  .noneMatch(fix -> fix.keepsEventsOf(asked) && fix.assumptions().isEmpty()))) {
        found.addAll(completeEach(step.get()));
      }
    }
    return found.isEmpty()
        ? completeEach(regrouped(draft, index, Regrouping.DROP, event, rule))
        : found;
  }

  /**
   * Makes a repair in the later requests that its rule refuses too. A draft for each would spend
   * the budget on a long list of events.
   */
  private FixDraft likewise(FixDraft before, int index, FixDraft after, Repair made) {
    return after.afterEach(
        index + 1 + after.requests().size() - before.requests().size(),
        (later, one) -> {
          Prediction answer = one.checker().check(one.requests().get(0), session);
          boolean alike =
              answer.refusingRule().equals(made.rule().id()) && repairsAroundOpen(answer).isEmpty();
          return (alike ? answer.repairsOfRefusal() : List.<Repair>of())
              .stream()
                  .filter(repair -> repair.spec().equals(made.spec()))
                  .findFirst()
                  .flatMap(new Repairer(one, 0, session)::apply)
                  .orElse(one);
        });
  }

  private List<FixDraft> completeEach(Optional<FixDraft> draft) {
    return draft.map(this::complete).orElse(List.of());
  }

  private Optional<FixDraft> stripped(FixDraft draft, int index, int event, String rule) {
    Request request = draft.requests().get(index);
    Event subject = request.events().get(event);
    Function<Attr, Request> with =
        attr -> {
          List<Event> events = new ArrayList<>(request.events());
          events.set(event, subject.with(attr));
          return request.withEvents(events);
        };
    return Stripper.strip(subject.attr(), attr -> isPast(draft, with.apply(attr), event, rule))
        .filter(attr -> !attr.equals(subject.attr()))
        .map(
            attr ->
                draft.after(
                    new Step(
                        rule,
                        General.STRIP,
                        Fix.Grade.LESS,
                        "drop " + Stripper.difference(subject.attr(), attr)),
                    index,
                    List.of(with.apply(attr))));
  }

  private Optional<FixDraft> cpuWide(FixDraft draft, int index, int event, String rule) {
    Request request = draft.requests().get(index);
    SysfsPmu pmu =
        Targets.pmuOf(
            new EventEncoder(draft.checker().machine()).platform(),
            request.events().subList(event, event + 1));
    CpuSet own = pmu == null ? null : pmu.ownCpus();
    int cpu =
        Math.max(0, (own != null ? own : Cpus.surelyOnline(draft.checker().machine())).first());
    Request wide = request.on(-1, cpu).targeting(Request.Target.OWN);
    Step step =
        new Step(
            rule,
            General.CPU_WIDE,
            Fix.Grade.LESS,
            "count everything on CPU " + cpu + ", in place of what was asked for");
    return isPast(draft, wide, event, rule)
        ? Optional.of(draft.after(step, index, List.of(wide)))
        : Optional.empty();
  }

  private Optional<FixDraft> regrouped(
      FixDraft draft, int index, Regrouping how, int event, String rule) {
    Request request = draft.requests().get(index);
    if (event < 0 || how == Regrouping.NONE) {
      return Optional.empty();
    }
    String name = EventNames.of(request.events().get(event));
    Step step =
        switch (how) {
          case DROP -> new Step(rule, General.DROP, Fix.Grade.OTHER, "drop " + name);
          case DETACH ->
              new Step(rule, General.DETACH, Fix.Grade.LESS, "open " + name + " outside the group");
          default ->
              new Step(
                  rule,
                  General.HALVE,
                  Fix.Grade.LESS,
                  "split the group, which may not fit this machine's counters");
        };
    if (how == Regrouping.DROP && request.events().size() == 1 && draft.requests().size() > 1) {
      return Optional.of(draft.without(step, index));
    }
    List<Request> parts = new Repairer(draft, index, session).regroup(request, how, event);
    return parts.isEmpty() ? Optional.empty() : Optional.of(draft.after(step, index, parts));
  }

  /** Returns whether a rule no longer stops a request at an event. */
  private boolean isPast(FixDraft draft, Request request, int event, String rule) {
    Prediction verdict =
        draft.checker().check(request.withEvents(request.events().subList(0, event + 1)), session);
    return verdict.accepted()
        || (verdict.event().orElse(-1) == event
            && !verdict.refusingRule().equals(rule)
            && !verdict.repairsOfRefusal().isEmpty());
  }
}
