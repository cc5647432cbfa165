package org.pmucaps.engine.terms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Scheduling;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/** Whether an event has to take turns on the counters with the rest of its session. */
final class Multiplexing {
  private static final int ANY = -1;

  private Multiplexing() {}

  /** Returns whether the event being opened is multiplexed, given the whole session. */
  static boolean affects(Run run) {
    return run.session().groups().size() > 1 && run.holdsInEveryWay(Multiplexing::rotates);
  }

  /** Returns whether pinned groups leave no room for the event's, which would fit by itself. */
  static boolean isCrowdedOut(Run run) {
    return run.session().groups().size() > 1 && run.holdsInEveryWay(Multiplexing::losesToPinned);
  }

  /** Pinned groups go on first, the CPU's before the task's, and each in the order of opening. */
  private static boolean losesToPinned(Run run) {
    OpenEvent event = run.event();
    BoundPmu pmu = event.pmu();
    Place own = Place.of(event);
    Pinned pinned = run.session().once(Pinned.class, () -> Pinned.in(run.session().groups()));
    List<OpenEvent> held = List.of();
    for (List<OpenEvent> group : pinned.rivals.of(pmu, own.pid)) {
      if (group.get(0).request().equals(event.request())) {
        break;
      }
      List<OpenEvent> more = joined(held, Scheduling.enabledOn(pmu, group));
      if (own.holds(group.get(0)) && !more.isEmpty() && pmu.driver().place(run, more) != null) {
        held = more;
      }
    }
    List<OpenEvent> members = Scheduling.enabledOn(pmu, joined(List.of(event), run.group()));
    return !held.isEmpty()
        && pmu.driver().place(run, joined(held, members)) == null
        && pmu.driver().place(run, members) != null;
  }

  private static List<OpenEvent> joined(List<OpenEvent> first, List<OpenEvent> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static boolean rotates(Run run) {
    OpenEvent event = run.event();
    Place own = Place.of(event);
    Set<Place> tried = new HashSet<>();
    Rivals rivals = run.session().once(Rivals.class, () -> Rivals.in(run.session().groups()));
    for (List<OpenEvent> group :
        own.pid == ANY ? rivals.of(event.pmu()) : rivals.of(event.pmu(), own.pid)) {
      if (own.admits(group.get(0))) {
        Place shared = own.narrowedTo(Place.of(group.get(0)));
        if (tried.add(shared) && overflows(run, rivals, event.pmu(), shared)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A group that is too large by itself never gets a turn, and so takes none from the others. */
  private static boolean overflows(Run run, Rivals rivals, BoundPmu pmu, Place place) {
    List<OpenEvent> together = new ArrayList<>();
    for (List<OpenEvent> group : rivals.of(pmu, place.pid)) {
      List<OpenEvent> members =
          place.holds(group.get(0)) ? Scheduling.enabledOn(pmu, group) : List.of();
      if (!members.isEmpty() && pmu.driver().place(run, members) != null) {
        together.addAll(members);
        if (pmu.driver().place(run, together) == null) {
          return true;
        }
      }
    }
    return false;
  }

  /** The groups by each of their PMUs, and by that with their task, so that none meets them all. */
  private record Rivals(Map<Object, List<List<OpenEvent>>> groups) {
    static Rivals in(List<List<OpenEvent>> session) {
      Map<Object, List<List<OpenEvent>>> groups = new HashMap<>();
      for (List<OpenEvent> group : session) {
        group.stream()
            .flatMap(event -> Stream.of(event.pmu(), List.of(event.pmu(), Place.of(event).pid)))
            .distinct()
            .forEach(key -> groups.computeIfAbsent(key, none -> new ArrayList<>()).add(group));
      }
      return new Rivals(groups);
    }

    List<List<OpenEvent>> of(Object key) {
      return groups.getOrDefault(key, List.of());
    }

    /** Returns a PMU's CPU-wide groups, and then those of one task. */
    Iterable<List<OpenEvent>> of(BoundPmu pmu, int pid) {
      List<List<OpenEvent>> ofTask = pid == ANY ? List.of() : of(List.of(pmu, pid));
      return () -> Stream.concat(of(List.of(pmu, ANY)).stream(), ofTask.stream()).iterator();
    }
  }

  private record Pinned(Rivals rivals) {
    static Pinned in(List<List<OpenEvent>> session) {
      return new Pinned(
          Rivals.in(
              session.stream()
                  .filter(group -> !group.isEmpty() && group.get(0).has(Field.PINNED))
                  .toList()));
    }
  }

  /** One CPU with one task on it; either may be left open. */
  private record Place(int cpu, int pid) {
    static Place of(OpenEvent event) {
      return new Place(event.cpu(), event.isPerTask() ? event.request().pid() : ANY);
    }

    Place narrowedTo(Place other) {
      return new Place(cpu == ANY ? other.cpu : cpu, pid == ANY ? other.pid : pid);
    }

    /** Returns whether the event can count here. */
    boolean admits(OpenEvent event) {
      return narrowedTo(of(event)).holds(event);
    }

    /** Returns whether the event counts here, whatever is left open. */
    boolean holds(OpenEvent event) {
      Request request = event.request();
      return (event.cpu() == ANY || event.cpu() == cpu || request.cpus().contains(cpu))
          && (!event.isPerTask() || request.pid() == pid);
    }
  }
}
