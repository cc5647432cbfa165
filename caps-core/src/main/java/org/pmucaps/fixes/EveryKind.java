package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.EventNames;
import org.pmucaps.engine.OpenEvent;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Groups;

/** The fix for a task that is counted on one kind of core: the same group on each kind. */
final class EveryKind {
  private static final String RULE = "count.one-kind-of-core";

  private EveryKind() {}

  /** Returns the fix, if the warning is there and every kind of core knows the events by name. */
  static Optional<Fix> of(Checker checker, Prediction answer) {
    if (!isWarned(answer)) {
      return Optional.empty();
    }
    EventEncoder encoder = new EventEncoder(checker.machine());
    List<Request> requests = new ArrayList<>();
    for (SysfsPmu core : checker.machine().corePmus()) {
      Request request = answer.request();
      for (OpenEvent event : answer.opened()) {
        if (event.pmu().pmu().isCore()) {
          Optional<Event> twin =
              name(event).flatMap(name -> Groups.encode(core.name() + "/" + name + "/", encoder));
          if (twin.isEmpty()) {
            return Optional.empty();
          }
          request = Repairer.replace(request, event.index(), twin.get());
        }
      }
      Request aimed =
          request.cpu() == -1
              ? request
              : request.onEach(request.pid(), encoder.platform().cpusOf(core).toList());
      requests.add(aimed.named(request.id() + "." + (requests.size() + 1)));
    }
    boolean works =
        checker.check(new Session(requests, answer.session().options())).stream()
            .allMatch(verdict -> Checker.badness(verdict) == 0 && !isWarned(verdict));
    return works
        ? Optional.of(
            new Fix(
                Fix.Grade.SAME,
                "open it on every kind of core, and add the counts up",
                requests,
                List.of(),
                Map.of()))
        : Optional.empty();
  }

  private static boolean isWarned(Verdict verdict) {
    return verdict.findings().stream().anyMatch(finding -> finding.rule().equals(RULE));
  }

  /** Returns the generic name or the alias. A bare code may mean something else on another core. */
  private static Optional<String> name(OpenEvent event) {
    Attr attr = event.asked().attr();
    long type = attr.get(Field.TYPE);
    if (type < Attr.RAW) {
      return GenericEvents.of(type, attr.get(Field.CONFIG) & GenericEvents.EVENT_BITS)
          .map(GenericEvents.Generic::name);
    }
    String[] parts = EventNames.of(event.asked()).split("/", -1);
    return parts.length == 3 && event.pmu().pmu().events().containsKey(parts[1])
        ? Optional.of(parts[1])
        : Optional.empty();
  }
}
