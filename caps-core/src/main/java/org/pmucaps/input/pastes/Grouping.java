package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.pastes.Paste.Group;
import org.pmucaps.input.pastes.Paste.Place;
import org.pmucaps.input.pastes.Sighting.Call;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.text.Limits;

/**
 * Rebuilds groups from each call's {@code group_fd}, and folds the copies for each CPU and for each
 * thread into one.
 */
final class Grouping {
  private final PastedText paste;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Map<Integer, Attempt> byLeaderFd = new HashMap<>();

  /**
   * perf once printed no descriptors; a member then follows its leader on the same task and CPU.
   */
  private final Map<List<Integer>, Attempt> lastWithoutFd = new HashMap<>();

  /** A group as far as it was opened. */
  private static final class Attempt {
    final @Nullable Call leader;
    final List<Event> events = new ArrayList<>();
    final List<Sighting> sightings = new ArrayList<>();
    @Nullable KernelAnswer answer;

    /** Whether a longer attempt, which failed, holds all of this one. */
    boolean superseded;

    Attempt(@Nullable Call leader, List<Sighting> members, @Nullable KernelAnswer answer) {
      this.leader = leader;
      this.answer = answer;
      members.forEach(this::add);
    }

    void add(Sighting member) {
      events.add(member.event());
      sightings.add(member);
    }
  }

  private Grouping(PastedText paste) {
    this.paste = paste;
  }

  static List<Group> of(List<Sighting> sightings, PastedText paste) {
    Grouping grouping = new Grouping(paste);
    for (Sighting sighting : sightings) {
      if (sighting.calls().isEmpty()) {
        grouping.attempts.add(new Attempt(null, List.of(sighting), null));
      }
      sighting.calls().forEach(call -> grouping.add(sighting, call));
    }
    return grouping.folded();
  }

  private void add(Sighting sighting, Call call) {
    if (call.groupFd() == Sighting.NO_FD || (call.flags() & Request.FD_NO_GROUP) != 0) {
      lead(sighting, call, call.answer());
      return;
    }
    Attempt group =
        byLeaderFd.getOrDefault(call.groupFd(), lastWithoutFd.get(List.of(call.pid(), call.cpu())));
    if (group == null) {
      paste.note(
          sighting.start(),
          "the leader with descriptor "
              + call.groupFd()
              + " is not in the input, so this event is taken alone");
      byLeaderFd.put(call.groupFd(), lead(sighting, call, null));
    } else if (group.events.size() == Limits.GROUP_EVENTS) {
      throw paste.error(
          sighting.start(), "the group has more events than the limit of " + Limits.GROUP_EVENTS);
    } else if (call.answer() != null && call.failed()) {
      // A failed open joins no group, and the tool may retry it.
      Attempt failed =
          new Attempt(
              group.leader,
              group.sightings,
              new KernelAnswer(false, call.answer().errno(), group.events.size()));
      failed.events.forEach(event -> paste.count(sighting.start()));
      failed.add(sighting);
      attempts.add(failed);
      group.superseded = true;
    } else {
      group.add(sighting);
      group.answer = call.answer() == null ? null : group.answer;
      group.superseded = false;
    }
  }

  private Attempt lead(Sighting sighting, Call call, @Nullable KernelAnswer answer) {
    Attempt group = new Attempt(call, List.of(sighting), answer);
    attempts.add(group);
    if (call.fd() != Sighting.NO_FD) {
      byLeaderFd.put(call.fd(), group);
    } else if (!call.failed()) {
      lastWithoutFd.put(List.of(call.pid(), call.cpu()), group);
    }
    return group;
  }

  /** What attempts share when they differ only in their CPU. */
  private record Likeness(
      List<Event> events, int pid, long flags, boolean cpuBound, @Nullable KernelAnswer answer) {}

  private record Folded(Attempt first, Set<Integer> cpus) {
    /** Returns the pid, or 0 if the call has none or passes a cgroup in its place. */
    int thread() {
      Call call = first.leader;
      return call == null || (call.flags() & Request.PID_CGROUP) != 0 ? 0 : call.pid();
    }
  }

  private List<Group> folded() {
    List<Folded> all = new ArrayList<>();
    Map<Likeness, Folded> latest = new HashMap<>();
    for (Attempt attempt : attempts) {
      Call call = attempt.leader;
      if (call == null) {
        all.add(new Folded(attempt, Set.of()));
      } else if (!attempt.superseded) {
        Likeness likeness =
            new Likeness(attempt.events, call.pid(), call.flags(), call.cpu() >= 0, attempt.answer);
        Folded like = latest.get(likeness);
        if (like == null || !(like.cpus().add(call.cpu()) || isRepeat(like.first(), call))) {
          Folded fresh = new Folded(attempt, new LinkedHashSet<>(List.of(call.cpu())));
          latest.put(likeness, fresh);
          all.add(fresh);
        }
      }
    }
    List<Group> groups = new ArrayList<>();
    for (Folded folded : withoutLikeThreads(all)) {
      groups.add(group(folded, Integer.toString(groups.size() + 1)));
    }
    return List.copyOf(groups);
  }

  /**
   * Keeps the first of the threads on which the same calls were made. A thread's events compete
   * with each other, so only whole threads stand for one another.
   */
  private List<Folded> withoutLikeThreads(List<Folded> all) {
    Map<Integer, List<Object>> byThread = new LinkedHashMap<>();
    for (Folded folded : all) {
      Attempt first = folded.first();
      if (first.leader != null && folded.thread() > 0) {
        Likeness calls = new Likeness(first.events, 0, first.leader.flags(), false, first.answer);
        byThread
            .computeIfAbsent(folded.thread(), pid -> new ArrayList<>(1))
            .add(List.of(calls, folded.cpus()));
      }
    }
    Set<List<Object>> seen = new HashSet<>();
    byThread.values().removeIf(seen::add);
    if (!byThread.isEmpty()) {
      long opens = 0;
      for (Folded copy : all) {
        KernelAnswer answer = copy.first().answer;
        if (byThread.containsKey(copy.thread()) && (answer == null || answer.opened())) {
          opens += (long) copy.first().events.size() * copy.cpus().size();
        }
      }
      paste.note(
          "threads with the same calls as an earlier one are checked once; not counted here: "
              + byThread.size()
              + (byThread.size() == 1 ? " thread" : " threads")
              + (opens == 0
                  ? ""
                  : ", with " + opens + " of the descriptors that ulimit -n limits"));
    }
    return all.stream().filter(one -> !byThread.containsKey(one.thread())).toList();
  }

  /** A call that failed again, or got the same descriptor again, is not a second open group. */
  private static boolean isRepeat(Attempt first, Call call) {
    return call.failed()
        || (first.leader != null && call.fd() != Sighting.NO_FD && call.fd() == first.leader.fd());
  }

  private Group group(Folded folded, String id) {
    List<Excerpt> excerpts =
        folded.first().sightings.stream()
            .filter(seen -> seen.end() > seen.start())
            .map(seen -> new Excerpt(paste.text(), seen.start(), seen.end()))
            .toList();
    Request request = Request.of(folded.first().events).named(id);
    Call call = folded.first().leader;
    if (call == null) {
      return new Group(request, Place.UNSTATED, null, excerpts);
    }
    request = request.onEach(call.pid(), List.copyOf(folded.cpus())).withFlags(call.flags());
    boolean cgroup = (call.flags() & Request.PID_CGROUP) != 0 && call.pid() > 0;
    return new Group(
        cgroup ? request.targeting(Request.Target.CGROUP) : request,
        Place.STATED,
        folded.first().answer,
        excerpts);
  }
}
