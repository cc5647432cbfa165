package org.pmucaps.model;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One group of events, opened in order with the first as the leader.
 *
 * <pre>{@code
 * Request onCpu3 = Request.of(attr).on(-1, 3).by(Caller.of("perfmon"));
 * }</pre>
 *
 * @param id a name that the answer repeats
 * @param pid the syscall's {@code pid}
 * @param cpu the syscall's {@code cpu}
 * @param cpus every CPU on which the group is opened, with {@code cpu} first; empty if it is opened
 *     once
 * @param flags the syscall's {@code flags}
 * @param target what a {@code pid} above 0 stands for
 * @param caller who calls, or null for the machine's own caller
 * @param paranoid the level of {@code perf_event_paranoid}, or null for the machine's
 * @param events the events; at least one
 */
public record Request(
    String id,
    int pid,
    int cpu,
    List<Integer> cpus,
    long flags,
    Target target,
    @Nullable Caller caller,
    @Nullable Integer paranoid,
    List<Event> events) {
  /** {@code PERF_FLAG_FD_NO_GROUP}. */
  public static final long FD_NO_GROUP = 1;

  /** {@code PERF_FLAG_FD_OUTPUT}. */
  public static final long FD_OUTPUT = 2;

  /** {@code PERF_FLAG_PID_CGROUP}. */
  public static final long PID_CGROUP = 4;

  /** {@code PERF_FLAG_FD_CLOEXEC}. */
  public static final long FD_CLOEXEC = 8;

  /** Copies the lists, and refuses a request with no event. */
  public Request {
    if (events.isEmpty()) {
      throw new InputException("a request needs at least one event");
    }
    Objects.requireNonNull(id, "id");
    Objects.requireNonNull(target, "target");
    cpus = List.copyOf(cpus);
    events = List.copyOf(events);
  }

  /** Returns a request for a group of attrs on the caller's own task. */
  public static Request of(Attr... attrs) {
    return of(Arrays.stream(attrs).map(Event::of).toList());
  }

  /** Returns a request for a group of events on the caller's own task. */
  public static Request of(List<Event> events) {
    return new Request("1", 0, -1, List.of(), 0, Target.OWN, null, null, events);
  }

  /**
   * Returns the attrs of the events.
   *
   * @throws InputException unless it {@link #isEncoded}
   */
  public List<Attr> attrs() {
    return events.stream().map(Event::attr).toList();
  }

  /** Returns whether every event has an attr, that is, whether none has a problem. */
  public boolean isEncoded() {
    for (int i = 0; i < events.size(); i++) {
      if (events.get(i).problem() != null) {
        return false;
      }
    }
    return true;
  }

  /** Returns a copy with another id. */
  public Request named(String newId) {
    return new Request(newId, pid, cpu, cpus, flags, target, caller, paranoid, events);
  }

  /** Returns a copy that is opened once, with this {@code pid} and {@code cpu}. */
  public Request on(int newPid, int newCpu) {
    return new Request(id, newPid, newCpu, List.of(), flags, target, caller, paranoid, events);
  }

  /** Returns a copy that is opened with this {@code pid} on each of at least one CPU. */
  public Request onEach(int newPid, List<Integer> newCpus) {
    if (newCpus.isEmpty()) {
      throw new InputException("a request needs at least one CPU");
    }
    List<Integer> each = newCpus.size() > 1 ? newCpus : List.of();
    return new Request(id, newPid, newCpus.get(0), each, flags, target, caller, paranoid, events);
  }

  /** Returns a copy whose {@code pid} stands for something else. */
  public Request targeting(Target newTarget) {
    return new Request(id, pid, cpu, cpus, flags, newTarget, caller, paranoid, events);
  }

  /** Returns a copy with other {@code flags}. */
  public Request withFlags(long newFlags) {
    return new Request(id, pid, cpu, cpus, newFlags, target, caller, paranoid, events);
  }

  /** Returns a copy with another caller. */
  public Request by(@Nullable Caller newCaller) {
    return new Request(id, pid, cpu, cpus, flags, target, newCaller, paranoid, events);
  }

  /** Returns a copy at another level of {@code perf_event_paranoid}. */
  public Request atParanoid(@Nullable Integer level) {
    return new Request(id, pid, cpu, cpus, flags, target, caller, level, events);
  }

  /** Returns a copy with other events. */
  public Request withEvents(List<Event> newEvents) {
    return new Request(id, pid, cpu, cpus, flags, target, caller, paranoid, newEvents);
  }

  /** Returns a copy with a field set in every attr. */
  public Request with(Field field, long value) {
    return withEvents(
        events.stream().map(event -> event.with(event.partialAttr().with(field, value))).toList());
  }

  @Override
  public final String toString() {
    String group = events.stream().map(Event::toString).collect(Collectors.joining(","));
    return (events.size() == 1 ? group : "{" + group + "}")
        + " on pid "
        + pid
        + (cpus.isEmpty() ? ", cpu " + cpu : ", cpus " + cpus)
        + (flags == 0 ? "" : ", flags " + flags)
        + (target == Target.OWN ? "" : ", target " + target)
        + (caller == null ? "" : ", by " + caller)
        + (paranoid == null ? "" : ", at paranoid " + paranoid);
  }

  /** What a {@code pid} above 0 stands for. */
  public enum Target {
    /** A process of the caller's own user. */
    OWN,
    /** A process of another user. */
    OTHER_USER,
    /** A descriptor of a cgroup's folder; {@code PERF_FLAG_PID_CGROUP} is implied. */
    CGROUP
  }
}
