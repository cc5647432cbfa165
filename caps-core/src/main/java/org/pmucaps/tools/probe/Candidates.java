package org.pmucaps.tools.probe;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.rules.Example;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.tools.examples.ExampleRunner;
import org.pmucaps.tools.verify.Workload;

/** The requests among which a probe looks for those that tell something. */
final class Candidates {
  /** More events than any PMU has counters. The index of the one refused gives their number. */
  private static final int FULL_GROUP = 40;

  /** A core's events differ in the counters that they can use, and other PMUs' seldom do. */
  private static final int CORE_EVENTS = 32;

  private static final int OTHER_EVENTS = 2;
  private static final int DRAWN = 400;

  private final Checker checker;
  private final Caller own;
  private final Set<Request> requests = new LinkedHashSet<>();

  private Candidates(Checker checker) {
    this.checker = checker;
    this.own = checker.machine().caller();
  }

  /** Returns the rules' examples, full groups for each PMU, and some of what verify would ask. */
  static List<Request> of(Checker checker) {
    Candidates all = new Candidates(checker);
    for (RuleSpec rule : checker.applicable()) {
      if (rule.errno() != null) {
        Stream.concat(rule.fires().stream(), rule.silent().stream())
            .forEach(example -> all.add(example.lists().get(example.lists().size() - 1)));
      }
    }
    checker.machine().pmus().values().forEach(all::addFullGroups);
    Workload workload = new Workload(checker, 1, false);
    for (int i = 0; i < DRAWN; i++) {
      all.add(workload.next().by(all.own));
    }
    return List.copyOf(all.requests);
  }

  private void addFullGroups(SysfsPmu pmu) {
    Stream<String> named =
        pmu.events().keySet().stream().limit(pmu.isCore() ? CORE_EVENTS : OTHER_EVENTS);
    for (String terms : Stream.concat(Stream.of("config=1"), named).toList()) {
      String group = "{" + pmu.name() + "/" + terms + "/}";
      add(
          new Example.Events(
              group, List.of(), FULL_GROUP, false, 0, 0, 0, Request.Target.OWN, own, 0));
    }
  }

  private void add(Example.Events events) {
    try {
      for (Request request : ExampleRunner.requests(checker, events)) {
        // The probe can give capabilities up, but it gains none and changes no setting.
        Request here = request.by(new Caller(events.caller().capabilities() & own.capabilities()));
        add(here);
        if (events.repeat() > 1) {
          add(filled(here));
        }
      }
    } catch (InputException notForThisMachine) {
      // The example names a PMU, an event or a term that only its own machine has.
    }
  }

  private void add(Request request) {
    List<Attr> attrs = request.attrs();
    // This process would stand in for another, and be let in where that one is not. And opening
    // a tracepoint patches the kernel's code.
    if (attrs.size() > FULL_GROUP
        || request.pid() > 0
        || OpenFlags.namesCgroup(request)
        || attrs.stream().anyMatch(attr -> attr.get(Field.TYPE) == Attr.TRACEPOINT)) {
      return;
    }
    Request bare =
        request.named("").atParanoid(null).withEvents(attrs.stream().map(Event::of).toList());
    requests.add(bare);
    if (!own.includes(Caller.of("perfmon")) && !own.includes(Caller.of("sys_admin"))) {
      requests.add(bare.on(0, -1).with(Field.EXCLUDE_KERNEL, 1));
    }
  }

  /** An example's group is as large as its own machine needs. */
  private static Request filled(Request request) {
    List<Event> events = new ArrayList<>(request.events());
    while (events.size() < FULL_GROUP) {
      events.add(events.get(events.size() - 1));
    }
    return request.withEvents(events);
  }
}
