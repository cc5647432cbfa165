package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.text.Limits;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * What events are opened on, and by whom. With no target, a PMU that has a {@code cpumask} is
 * opened CPU-wide on those CPUs, and any other on the caller's own task.
 *
 * @param pid a process, or 0 for the caller's own task
 * @param cpus the CPUs to open on; CPU-wide unless there is a {@code pid} or a cgroup
 * @param allCpus whether to open on every CPU that the event's PMU serves
 * @param otherUser whether the process is another user's
 * @param settings fields to set in every attr, in order
 */
public record Targets(
    @Nullable Integer pid,
    @Nullable CpuSet cpus,
    boolean allCpus,
    boolean cgroup,
    boolean otherUser,
    @Nullable Caller caller,
    @Nullable Integer paranoid,
    Map<Field, Long> settings) {
  public static final Targets DEFAULT =
      new Targets(null, null, false, false, false, null, null, Map.of());

  /** Stands for a process or a cgroup's descriptor where no number is given. */
  public static final int SOME_PID = 3;

  public Targets {
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  public Targets onTask(@Nullable Integer newPid, boolean isCgroup, boolean isOtherUsers) {
    return new Targets(newPid, cpus, allCpus, isCgroup, isOtherUsers, caller, paranoid, settings);
  }

  public Targets onCpus(@Nullable CpuSet chosen, boolean all) {
    return new Targets(pid, chosen, all, cgroup, otherUser, caller, paranoid, settings);
  }

  public Targets by(@Nullable Caller who, @Nullable Integer level) {
    return new Targets(pid, cpus, allCpus, cgroup, otherUser, who, level, settings);
  }

  public Targets with(Map<Field, Long> more) {
    Map<Field, Long> all = new LinkedHashMap<>(settings);
    all.putAll(more);
    return new Targets(pid, cpus, allCpus, cgroup, otherUser, caller, paranoid, all);
  }

  public boolean statesTarget() {
    return pid != null || cpus != null || allCpus || cgroup;
  }

  /** Reads {@code FIELD=VALUE} items. A mask's value may be its bits' names: {@code IP|TID}. */
  public static Map<Field, Long> parseSettings(List<String> items) {
    Map<Field, Long> settings = new LinkedHashMap<>();
    for (String item : items) {
      int equals = item.indexOf('=');
      String name = (equals < 0 ? item : item.substring(0, equals)).strip();
      Field field = Field.named(name).orElseThrow(() -> unknownField(name));
      if (equals < 0 && field.width() > 1) {
        throw new InputException(name + " needs a value: " + name + "=VALUE");
      }
      long value = equals < 0 ? 1 : value(field, item.substring(equals + 1).strip());
      settings.put(field, Attr.builder().set(field, value).get(field));
    }
    // sample_freq and wakeup_watermark take effect only with their flags.
    if (settings.containsKey(Field.SAMPLE_FREQ)) {
      settings.putIfAbsent(Field.FREQ, 1L);
    }
    if (settings.containsKey(Field.WAKEUP_WATERMARK)) {
      settings.putIfAbsent(Field.WATERMARK, 1L);
    }
    return settings;
  }

  private static InputException unknownField(String name) {
    List<String> names = Arrays.stream(Field.values()).map(Field::cName).toList();
    return new InputException(
        "perf_event_attr has no field " + SafeText.quoted(name) + NearNames.hint(name, names));
  }

  private static long value(Field field, String text) {
    if (text.equals("true") || text.equals("false")) {
      return text.equals("true") ? 1 : 0;
    }
    MaskNames names = MaskNames.of(field).orElse(null);
    if (names == null) {
      return field == Field.CLOCKID
          ? Numbers.parse(text, Integer.MIN_VALUE, field.max())
          : Numbers.parse(text, field.cName());
    }
    OptionalLong mask = names.parse(text);
    if (mask.isEmpty()) {
      throw new InputException(
          field.cName()
              + " is a number, or names joined by '|' ("
              + String.join(" ", names.names())
              + "), not "
              + SafeText.quoted(text));
    }
    return mask.getAsLong();
  }

  /** Returns the requests for event lists such as {@code a,{b,c}}, numbered from 1. */
  public Session session(EventEncoder encoder, List<String> lists) {
    List<List<Selector>> groups = new ArrayList<>();
    int count = 0;
    for (String list : lists) {
      for (List<Selector> group : encoder.select(list)) {
        groups.add(group);
        count += group.size();
      }
      if (count > Limits.SESSION_EVENTS) {
        throw new InputException("a session has at most " + Limits.SESSION_EVENTS + " events");
      }
    }
    List<Request> requests = new ArrayList<>();
    Map<List<Integer>, List<Integer>> cpuLists = new HashMap<>();
    long opens = 0;
    for (List<Selector> group : withoutIdleCores(encoder.platform(), groups)) {
      List<Event> events = new ArrayList<>(group.size());
      CpuSet own = null;
      for (Selector selector : group) {
        events.add(selector.encoded());
        own = own == null ? selector.cpus() : own;
      }
      Request request = request(encoder.platform(), events, own == null ? cpus : own);
      opens += (long) events.size() * Math.max(1, request.cpus().size());
      limitOpens(opens);
      if (!request.cpus().isEmpty()) {
        // Requests on the same CPUs hold one list between them.
        request =
            request.onEach(request.pid(), cpuLists.computeIfAbsent(request.cpus(), same -> same));
      }
      if (requests.isEmpty() || !isTwin(requests.get(requests.size() - 1), request)) {
        requests.add(request.named(Integer.toString(requests.size() + 1)));
      }
    }
    return new Session(requests, Session.Options.NONE);
  }

  /**
   * Returns whether a request is the one before it again, made from the same text for another kind
   * of core. Without extended types a generic event cannot name its PMU, so on any CPU the kernel
   * gives both to the same one.
   */
  public static boolean isTwin(Request before, Request request) {
    if (request.cpu() != -1 || before.events().size() != request.events().size()) {
      return false;
    }
    boolean otherPmu = false;
    for (int i = 0; i < request.events().size(); i++) {
      Event first = before.events().get(i);
      Event second = request.events().get(i);
      if (!first.partialAttr().equals(second.partialAttr())
          || !Objects.equals(first.source(), second.source())) {
        return false;
      }
      otherPmu |= !Objects.equals(first.pmu(), second.pmu());
    }
    return otherPmu && request.isEncoded();
  }

  /** Refuses a session with too many opens: its events, each times its CPUs. */
  public static void limitOpens(long opens) {
    if (opens > Limits.SESSION_OPENS) {
      throw new InputException(
          "these events, each on its CPUs, are more opens than the limit of "
              + Limits.SESSION_OPENS);
    }
  }

  /** Returns the request for one group, with the id {@code 1}. */
  public Request request(EventEncoder encoder, List<Event> group) {
    return request(encoder.platform(), group, cpus);
  }

  /**
   * Gives a request that states its own target the caller and the paranoid level, where it has
   * none.
   */
  public Request complete(Request request) {
    Request filled = caller != null && request.caller() == null ? request.by(caller) : request;
    return paranoid != null && request.paranoid() == null ? filled.atParanoid(paranoid) : filled;
  }

  /** Returns an event with the settings applied. Its attr grows to hold them. */
  public Event applySettings(Event event) {
    if (settings.isEmpty()) {
      return event;
    }
    Attr.Builder attr = event.partialAttr().toBuilder();
    for (Map.Entry<Field, Long> setting : settings.entrySet()) {
      attr.set(setting.getKey(), setting.getValue());
      if (!settings.containsKey(Field.SIZE)) {
        attr.growTo(setting.getKey());
      }
    }
    return event.with(attr.build());
  }

  private Request request(PerfPlatform platform, List<Event> group, @Nullable CpuSet chosen) {
    List<Event> events = new ArrayList<>(group.size());
    for (Event event : group) {
      events.add(applySettings(event));
    }
    Request request = Request.of(events).by(caller).atParanoid(paranoid);
    if (cgroup || otherUser) {
      request = request.targeting(cgroup ? Request.Target.CGROUP : Request.Target.OTHER_USER);
    }
    Integer task = pid == null && (cgroup || otherUser) ? Integer.valueOf(SOME_PID) : pid;
    SysfsPmu pmu = pmuOf(platform, events);
    boolean systemPmu = pmu != null && pmu.isShared();
    if (chosen != null && !chosen.isEmpty()) {
      return request.onEach(task == null ? -1 : task, served(platform, pmu, chosen));
    } else if (allCpus || cgroup || (task == null && systemPmu)) {
      return request.onEach(task == null ? -1 : task, platform.cpusOf(pmu).toList());
    }
    return request.on(task == null ? 0 : task, -1);
  }

  /**
   * Returns the chosen CPUs without those of other kinds of core. One that is not online stays, and
   * so do all if none is the PMU's own: the refusal is the answer.
   */
  private static List<Integer> served(
      PerfPlatform platform, @Nullable SysfsPmu pmu, CpuSet chosen) {
    CpuSet own = pmu == null ? null : pmu.cpus();
    if (own == null || chosen.intersection(own).isEmpty()) {
      return chosen.toList();
    }
    CpuSet online = platform.onlineCpus();
    return chosen.toList().stream()
        .filter(cpu -> own.contains(cpu) || !online.contains(cpu))
        .toList();
  }

  /** Drops what a name stands for on a kind of core that has none of the chosen CPUs. */
  private List<List<Selector>> withoutIdleCores(
      PerfPlatform platform, List<List<Selector>> groups) {
    if (cpus == null) {
      return groups;
    }
    List<List<Selector>> kept = new ArrayList<>();
    for (List<Selector> group : groups) {
      SysfsPmu pmu = pmuOf(platform, group.stream().map(Selector::event).toList());
      boolean idle = pmu != null && pmu.cpus() != null && cpus.intersection(pmu.cpus()).isEmpty();
      boolean coveredElsewhere =
          !cpus.intersection(platform.onlineCpus()).isEmpty()
              && group.stream().anyMatch(Selector::oneOfSeveral);
      if (!idle || !coveredElsewhere) {
        kept.add(group);
      }
    }
    return kept.isEmpty() ? groups : kept;
  }

  /** Returns the first PMU of a group that says on which CPUs it works, if any does. */
  public static @Nullable SysfsPmu pmuOf(PerfPlatform platform, List<Event> group) {
    for (Event event : group) {
      SysfsPmu pmu = null;
      long type = event.partialAttr().get(Field.TYPE);
      if (event.pmu() != null) {
        pmu = platform.machine().pmus().get(event.pmu());
      } else if (type >= Attr.RAW) {
        pmu = platform.machine().pmuOfType(type).orElse(null);
      }
      if (pmu != null && pmu.ownCpus() != null) {
        return pmu;
      }
    }
    return null;
  }
}
