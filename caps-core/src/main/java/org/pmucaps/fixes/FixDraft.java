package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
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
    List<Attr> left = new ArrayList<>(attrs(requests));
    for (Attr attr : attrs(asked)) {
      Optional<Attr> kept =
          left.stream().filter(candidate -> Groups.sameEvent(attr, candidate)).findFirst();
      if (kept.isEmpty()) {
        return false;
      }
      left.remove(kept.get());
    }
    return grade() != Fix.Grade.OTHER;
  }

  private static List<Attr> attrs(List<Request> requests) {
    return requests.stream()
        .flatMap(request -> request.events().stream())
        .map(Event::partialAttr)
        .toList();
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
