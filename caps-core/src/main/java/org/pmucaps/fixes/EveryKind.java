package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.Groups;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.Numbers;

/** The fix for a task that is counted on one kind of core: the same group on each kind. */
final class EveryKind {
  private EveryKind() {}

  /** Returns the fix, if the warning is there and every kind of core knows the events by name. */
  static Optional<Fix> of(Checker checker, List<Prediction> verdicts) {
    if (verdicts.stream().noneMatch(verdict -> isWarned(checker, verdict))) {
      return Optional.empty();
    }
    EventEncoder encoder = new EventEncoder(checker.machine());
    List<Request> requests = new ArrayList<>();
    for (Prediction verdict : verdicts) {
      List<Optional<Request>> twins =
          isWarned(checker, verdict)
              ? checker.machine().corePmus().stream()
                  .map(core -> on(core, verdict, checker, encoder))
                  .toList()
              : List.of(Optional.of(verdict.request()));
      if (twins.contains(Optional.<Request>empty())) {
        return Optional.empty();
      }
      twins.forEach(twin -> requests.add(twin.orElseThrow()));
    }
    boolean works =
        checker.check(new Session(requests, verdicts.get(0).session().options())).stream()
            .allMatch(verdict -> verdict.badness() == 0 && !isWarned(checker, verdict));
    String summary = "open it on every kind of core, and add the counts up";
    return works
        ? Optional.of(
            new Fix(Fix.Grade.SAME, summary, Groups.numbered(requests), List.of(), Map.of()))
        : Optional.empty();
  }

  private static Optional<Request> on(
      SysfsPmu core, Prediction verdict, Checker checker, EventEncoder encoder) {
    Request request = verdict.request();
    for (OpenEvent event : verdict.opened()) {
      if (event.pmu().pmu().isCore()) {
        Optional<Event> twin =
            name(event)
                .flatMap(name -> Groups.encode(core.name() + "/" + name + "/", encoder))
                .flatMap(named -> pinnedTo(core, named, checker, encoder));
        if (twin.isEmpty()) {
          return Optional.empty();
        }
        request = Repairer.replace(request, event.index(), twin.get());
      }
    }
    return Optional.of(
        request.cpu() == -1
            ? request
            : request.onEach(request.pid(), encoder.platform().cpusOf(core).toList()));
  }

  /** Where a generic event cannot name its PMU, the core's own code for it can. */
  private static Optional<Event> pinnedTo(
      SysfsPmu core, Event named, Checker checker, EventEncoder encoder) {
    Attr attr = named.attr();
    if (attr.get(Field.TYPE) >= Attr.RAW || attr.get(Field.CONFIG) > GenericEvents.EVENT_BITS) {
      return Optional.of(named);
    }
    Request there =
        Request.of(attr).on(-1, encoder.platform().cpusOf(core).first()).by(Caller.ROOT);
    return checker.check(there).opened().stream()
        .flatMap(event -> event.pmu().driver().rawConfig(event).stream().boxed())
        .findFirst()
        .flatMap(code -> Groups.encode(core.name() + "/event=" + Numbers.hex(code) + "/", encoder));
  }

  private static boolean isWarned(Checker checker, Verdict verdict) {
    return verdict.findings().stream()
        .anyMatch(finding -> checker.book().is(RuleSpec.Kind.ONE_KIND_OF_CORE, finding));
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
