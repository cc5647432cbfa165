package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.plan.Groups;
import org.pmucaps.rules.RepairSpec;

/**
 * A fix in the making: requests, and the steps that led to them.
 *
 * @param checker the machine as it is once the assumptions hold
 */
record FixDraft(
    Checker checker,
    List<Request> requests,
    List<Step> steps,
    List<String> commands,
    Map<String, String> assumptions) {
  static FixDraft of(Checker checker, List<Request> requests) {
    return new FixDraft(checker, requests, List.of(), List.of(), Map.of());
  }

  /** Returns this draft with one request replaced by others. */
  FixDraft after(Step step, int index, List<Request> replacements) {
    List<Request> changed = new ArrayList<>(requests);
    changed.remove(index);
    changed.addAll(index, replacements);
    // There is one caller and one paranoid level, however many groups there are.
    Request model = replacements.get(0);
    changed.replaceAll(request -> request.by(model.caller()).atParanoid(model.paranoid()));
    return new FixDraft(
        checker,
        changed,
        Stream.concat(steps.stream(), Stream.of(step)).toList(),
        commands,
        assumptions);
  }

  /**
   * Returns this draft after a change to each request from one on. The change gets the request's
   * index and a draft of it alone, so that the whole costs what its requests do.
   */
  FixDraft afterEach(int first, BiFunction<Integer, FixDraft, FixDraft> change) {
    List<Request> changed = new ArrayList<>(requests.subList(0, first));
    Set<Step> taken = new LinkedHashSet<>();
    FixDraft last = this;
    UnaryOperator<Request> called = request -> request;
    for (int i = first; i < requests.size(); i++) {
      List<Request> one = List.of(called.apply(requests.get(i)));
      last =
          change.apply(
              i, new FixDraft(last.checker, one, List.of(), last.commands, last.assumptions));
      changed.addAll(last.requests);
      if (!last.steps.isEmpty()) {
        Request model = last.requests.get(0);
        called = request -> request.by(model.caller()).atParanoid(model.paranoid());
        taken.addAll(last.steps);
      }
    }
    changed.replaceAll(called);
    return new FixDraft(
        last.checker,
        changed,
        Stream.concat(steps.stream(), taken.stream()).toList(),
        last.commands,
        last.assumptions);
  }

  FixDraft without(Step step, int index) {
    List<Request> others = new ArrayList<>(requests);
    others.remove(index);
    return new FixDraft(
        checker,
        others,
        Stream.concat(steps.stream(), Stream.of(step)).toList(),
        commands,
        assumptions);
  }

  /** Returns this draft on a machine that has been changed. */
  FixDraft assuming(Map<String, String> facts, List<String> theirCommands) {
    if (facts.isEmpty() && theirCommands.isEmpty()) {
      return this;
    }
    Map<String, String> all = new TreeMap<>(assumptions);
    all.putAll(facts);
    return new FixDraft(
        checker.assuming(facts),
        requests,
        steps,
        Stream.concat(commands.stream(), theirCommands.stream()).distinct().toList(),
        all);
  }

  Fix.Grade grade() {
    return steps.stream().map(Step::grade).max(Comparator.naturalOrder()).orElse(Fix.Grade.SAME);
  }

  /**
   * Returns how much of the request is given up; repeating a step for each event of a group counts
   * once.
   */
  int loss() {
    return steps.stream()
        .map(step -> Map.entry(step.way(), step.grade()))
        .distinct()
        .mapToInt(
            step ->
                switch (step.getValue()) {
                  case SAME -> 0;
                  case LESS -> 10;
                  case OTHER -> 100;
                })
        .sum();
  }

  /** Returns whether every event that was asked for is still counted. */
  boolean keepsEventsOf(List<Request> asked) {
    Map<List<Long>, Integer> spare = new HashMap<>();
    events(requests).forEach(event -> spare.merge(event, 1, Integer::sum));
    events(asked).forEach(event -> spare.merge(event, -1, Integer::sum));
    return grade() != Fix.Grade.OTHER && spare.values().stream().allMatch(count -> count >= 0);
  }

  private static Stream<List<Long>> events(List<Request> requests) {
    return requests.stream()
        .flatMap(request -> request.events().stream())
        .map(event -> Groups.identity(event.partialAttr()));
  }

  /**
   * One change.
   *
   * @param rule the id of the rule that it answers; empty if there is none
   * @param way the rule's {@link RepairSpec}, or a {@link General} one
   */
  record Step(String rule, Object way, Fix.Grade grade, String summary) {}

  /** The ways to mend a request that need no rule to offer them. */
  enum General {
    STRIP,
    CPU_WIDE,
    DROP,
    DETACH,
    HALVE,
    APART
  }
}
