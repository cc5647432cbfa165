package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/** Rearranges a group's events. What only a leader says stays with whichever event leads. */
public final class Groups {
  private static final Attr NOTHING = Attr.builder().build();
  private static final List<Field> OF_THE_LEADER =
      List.of(Field.DISABLED, Field.ENABLE_ON_EXEC, Field.PINNED, Field.EXCLUSIVE);
  private static final List<Field> SHARED =
      List.of(
          Field.INHERIT,
          Field.USE_CLOCKID,
          Field.CLOCKID,
          Field.READ_FORMAT,
          Field.EXCLUDE_USER,
          Field.EXCLUDE_KERNEL,
          Field.EXCLUDE_HV,
          Field.EXCLUDE_HOST,
          Field.EXCLUDE_GUEST);

  private Groups() {}

  /**
   * Returns a request for some of a group's events, whose first starts and is read as the old
   * leader was.
   */
  public static Request part(Request group, List<Event> events) {
    Event oldLeader = group.events().get(0);
    List<Event> members = new ArrayList<>(events);
    if (!members.get(0).equals(oldLeader)) {
      Attr first = members.get(0).partialAttr();
      List<Field> taken = new ArrayList<>(List.of(Field.DISABLED, Field.ENABLE_ON_EXEC));
      if (!first.has(Field.READ_FORMAT)) {
        taken.add(Field.READ_FORMAT);
      }
      members.set(0, members.get(0).with(copy(taken, oldLeader.partialAttr(), first)));
    }
    return group.withEvents(members);
  }

  /** Numbers the requests that have one id between them, as the parts of a split group do. */
  public static List<Request> numbered(List<Request> requests) {
    Map<String, Long> shares =
        requests.stream().collect(Collectors.groupingBy(Request::id, Collectors.counting()));
    Map<String, Integer> seen = new HashMap<>();
    return requests.stream()
        .map(
            one ->
                shares.getOrDefault(one.id(), 1L) == 1
                    ? one
                    : one.named(one.id() + "." + seen.merge(one.id(), 1, Integer::sum)))
        .toList();
  }

  /** Returns the group with one of its events moved to the front. */
  public static Request ledBy(Request group, int index) {
    List<Event> others = new ArrayList<>(group.events());
    Event leader = others.remove(index);
    return index == 0 ? group : behind(group, leader, others);
  }

  /**
   * Returns the group behind an event that the hardware wants as its leader: one of its own, if it
   * has that event.
   */
  public static Optional<Request> ledBy(Request group, String leader, EventEncoder encoder) {
    Optional<Event> wanted = encode(leader, encoder);
    if (wanted.isEmpty()) {
      return Optional.empty();
    }
    for (int i = 0; i < group.events().size(); i++) {
      if (sameEvent(group.events().get(i).attr(), wanted.get().attr())) {
        return i == 0 ? Optional.empty() : Optional.of(ledBy(group, i));
      }
    }
    Event added =
        wanted.get().with(copy(SHARED, group.events().get(0).attr(), wanted.get().attr()));
    return Optional.of(behind(group, added, group.events()));
  }

  /** Returns one group with the events of several, opened as the first is. */
  static Request merged(List<Request> groups) {
    List<Event> events = new ArrayList<>(groups.get(0).events());
    for (Request group : groups.subList(1, groups.size())) {
      events.add(demoted(group.events().get(0)));
      events.addAll(group.events().subList(1, group.events().size()));
    }
    return groups.get(0).withEvents(events);
  }

  /** Returns a key that is equal for lone events which one open can serve. */
  static Object asMember(Request lone) {
    Event event = lone.events().get(0);
    Attr attr = copy(OF_THE_LEADER, NOTHING, event.partialAttr().with(Field.READ_FORMAT, 0));
    Event.Problem problem = event.problem();
    return List.of(opening(lone), problem == null ? attr : problem.message());
  }

  /** Returns a key that is equal for requests with the same target, flags and caller. */
  static Object opening(Request request) {
    return request.named("").withEvents(List.of(Event.of(NOTHING)));
  }

  /** Returns the one event of a string from a rule, unless this machine lacks it. */
  public static Optional<Event> encode(String text, EventEncoder encoder) {
    Event event = encoder.encode(text).get(0).get(0);
    return event.problem() == null ? Optional.of(event) : Optional.empty();
  }

  /** Returns whether two attrs count the same thing, whichever PMU a generic one names. */
  public static boolean sameEvent(Attr a, Attr b) {
    return identity(a).equals(identity(b));
  }

  /** Returns a key that is equal for attrs of the {@link #sameEvent}. */
  public static List<Long> identity(Attr attr) {
    long type = attr.get(Field.TYPE);
    long compared = type == Attr.HARDWARE || type == Attr.HW_CACHE ? 0xffff_ffffL : -1;
    return List.of(type, attr.get(Field.CONFIG) & compared);
  }

  private static Request behind(Request group, Event leader, List<Event> others) {
    Attr oldLeader = group.events().get(0).attr();
    List<Field> taken = new ArrayList<>(OF_THE_LEADER);
    if (!leader.attr().has(Field.READ_FORMAT)) {
      taken.add(Field.READ_FORMAT);
    }
    List<Event> events =
        new ArrayList<>(
            List.of(leader.with(copy(taken, oldLeader, leader.attr())), demoted(others.get(0))));
    events.addAll(others.subList(1, others.size()));
    return group.withEvents(events);
  }

  private static Event demoted(Event leader) {
    return leader.with(copy(OF_THE_LEADER, NOTHING, leader.attr()));
  }

  private static Attr copy(List<Field> fields, Attr from, Attr to) {
    Attr.Builder changed = to.toBuilder();
    for (Field field : fields) {
      if (from.knows(field) && from.get(field) != to.get(field)) {
        changed.set(field, from.get(field)).growTo(field);
      }
    }
    return changed.build();
  }
}
