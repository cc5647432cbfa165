package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RepairSpec;

/**
 * Whether some of the requests of a plan open and run as one group. It asks the checker, once for
 * each set.
 */
final class Fit {
  private static final int MOST_LEADER_CHANGES = 3;

  /** More counters than any PMU has. */
  private static final int MOST_COUNTERS = 64;

  private final Checker checker;
  private final EventEncoder encoder;
  private final List<Request> units;
  private final Map<BitSet, Optional<Prediction>> known = new HashMap<>();

  private Verdict.@Nullable Missing doubt;

  Fit(Checker checker, EventEncoder encoder, List<Request> units) {
    this.checker = checker;
    this.encoder = encoder;
    this.units = units;
  }

  /** Returns the verdict on the units as one group, unless that may fail to open or to run. */
  Optional<Prediction> of(BitSet chosen) {
    Optional<Prediction> answer = known.get(chosen);
    if (answer == null) {
      Prediction verdict =
          withLeader(
              checker, encoder, Groups.merged(chosen.stream().mapToObj(units::get).toList()));
      answer = Optional.of(verdict).filter(Prediction::works);
      if (doubt == null
          && answer.isEmpty()
          && verdict.outcome() != Verdict.Outcome.REFUSED
          && !verdict.neverRuns()) {
        doubt = verdict.missing().stream().findFirst().orElse(null);
      }
      known.put((BitSet) chosen.clone(), answer);
    }
    return answer;
  }

  /** Returns what would tell whether some units that were kept apart could share a group. */
  Optional<Verdict.Missing> doubt() {
    return Optional.ofNullable(doubt);
  }

  /**
   * Returns the counters that a unit's first event can be given, found by filling the PMU with
   * copies of it.
   */
  Set<Integer> counters(int unit) {
    Set<Integer> counters = new TreeSet<>();
    List<Request> copies = new ArrayList<>();
    while (copies.size() < MOST_COUNTERS) {
      copies.add(units.get(unit));
      Prediction answer = checker.check(Groups.merged(copies));
      if (!answer.works()) {
        break;
      }
      int[] placed = answer.place(answer.opened().get(0).pmu(), answer.opened());
      counters =
          placed == null
              ? counters
              : Arrays.stream(placed).boxed().collect(Collectors.toCollection(TreeSet::new));
    }
    return counters.size() == copies.size() - 1 && !counters.contains(Driver.NO_COUNTER)
        ? counters
        : Set.of();
  }

  /** Checks a unit as the only request of its session. */
  static Prediction alone(
      Checker checker, EventEncoder encoder, Request unit, Session.Options options) {
    Request led = unit.isEncoded() ? withLeader(checker, encoder, unit).asked() : unit;
    return checker.check(new Session(List.of(led), options)).get(0);
  }

  /** Checks a group, after giving it the leader that a rule demands. */
  static Prediction withLeader(Checker checker, EventEncoder encoder, Request group) {
    Prediction verdict = checker.check(group);
    for (int i = 0; i < MOST_LEADER_CHANGES && !verdict.accepted(); i++) {
      Request asked = verdict.asked();
      Optional<Request> led =
          verdict.repairsOfRefusal().stream()
              .flatMap(repair -> led(asked, repair, encoder).stream())
              .findFirst();
      if (led.isEmpty()) {
        break;
      }
      verdict = checker.check(led.get());
    }
    return verdict;
  }

  private static Optional<Request> led(Request group, Repair repair, EventEncoder encoder) {
    if (!repair.edits().isEmpty()) {
      return Optional.empty();
    }
    if (!repair.addLeader().isEmpty()) {
      return Groups.ledBy(group, repair.addLeader(), encoder);
    }
    return repair.spec().regrouping() == RepairSpec.Regrouping.LEAD
        ? Optional.of(Groups.ledBy(group, repair.event()))
        : Optional.empty();
  }
}
