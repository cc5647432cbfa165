package org.pmucaps.input.pastes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PmuTypes;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;

/**
 * What was found in something pasted or recorded. Its PMU types are those of the machine that it
 * came from, until {@link #on} carries them to another.
 *
 * @param events every attr in the input, in order
 * @param groups the groups that they were opened in
 * @param notes what was passed over or could not be understood, each with its place
 */
public record Paste(Kind kind, List<Event> events, List<Group> groups, List<String> notes) {
  /**
   * Returns the groups as they would be opened on a machine. What the user gives overrides what the
   * input states; the kernel's answer was then to another request, and is dropped.
   */
  public List<Group> on(EventEncoder encoder, Targets given) {
    return groups.stream().map(group -> place(group, encoder, given)).toList();
  }

  /** Returns what the input calls each group's leader, where it does, by the request's id. */
  public Map<String, String> leaderNames() {
    Map<String, String> names = new HashMap<>();
    for (Group group : groups) {
      Event.Source source = group.request().events().get(0).source();
      if (source != null) {
        names.putIfAbsent(group.request().id(), source.name());
      }
    }
    return names;
  }

  private static Group place(Group group, EventEncoder encoder, Targets given) {
    Request stated = PmuTypes.carry(group.request(), encoder.machine());
    boolean moved = given.statesTarget();
    Request request;
    if (group.place() == Place.STATED && !moved) {
      request = stated.withEvents(stated.events().stream().map(given::applySettings).toList());
      if (given.otherUser()) {
        request = request.targeting(Request.Target.OTHER_USER);
      }
    } else {
      Targets targets =
          group.place() == Place.ALL_CPUS && !moved ? given.onCpus(null, true) : given;
      request = targets.request(encoder, stated.events()).named(stated.id());
    }
    request =
        request
            .by(given.caller() != null ? given.caller() : stated.caller())
            .atParanoid(given.paranoid() != null ? given.paranoid() : stated.paranoid());
    boolean same = !moved && given.settings().isEmpty();
    return new Group(request, group.place(), same ? group.answer() : null, group.excerpts());
  }

  /**
   * One group.
   *
   * @param place how much the input says of its {@code pid} and {@code cpu}
   * @param answer what the kernel said, if the input shows it
   * @param excerpts each event's part of a tool's output; empty for any other input
   */
  public record Group(
      Request request, Place place, @Nullable KernelAnswer answer, List<Excerpt> excerpts) {}

  /** What an input was taken for. */
  public enum Kind {
    STRACE,
    PERF_OUTPUT,
    HEX,
    REQUESTS,
    RECORDING
  }

  /** How much the input says of where a group was opened. */
  public enum Place {
    /** The request has the syscall's own arguments. */
    STATED,
    /** It was opened CPU-wide, on CPUs that are not stated. */
    ALL_CPUS,
    UNSTATED
  }
}
