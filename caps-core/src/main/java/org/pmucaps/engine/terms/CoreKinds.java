package org.pmucaps.engine.terms;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/**
 * On which kinds of core a session follows each task with each event.
 *
 * @param counted for each way of naming an event, the CPUs of the PMUs that have it
 * @param asked the same, with the requests that do not open
 */
record CoreKinds(Map<Key, CpuSet> counted, Map<Key, CpuSet> asked) {
  /** Returns the test for the events of one PMU. */
  static RunNode missed(Binding binding) {
    CpuSet own = binding.pmu().cpus();
    List<CpuSet> others = new ArrayList<>();
    for (SysfsPmu core : own == null ? List.<SysfsPmu>of() : binding.machine().corePmus()) {
      CpuSet cpus = core.cpus();
      if (own != null && cpus != null && !cpus.isEmpty() && cpus.intersection(own).isEmpty()) {
        others.add(cpus);
      }
    }
    if (own == null || others.isEmpty()) {
      return run -> 0;
    }
    return run ->
        followsTask(run.event(), own) && !isCovered(run, others, binding.machine()) ? 1 : 0;
  }

  /** perf record follows a task by an event on each of the PMU's CPUs. Fewer are a choice. */
  private static boolean followsTask(OpenEvent event, CpuSet cpus) {
    return event.isPerTask()
        && (event.cpu() == -1 || Math.max(1, event.request().cpus().size()) >= cpus.size());
  }

  private static boolean isCovered(Run run, List<CpuSet> others, MachineSnapshot machine) {
    SessionView session = run.session();
    if (session.groups().size() < 2) {
      return false;
    }
    CoreKinds kinds = session.once(CoreKinds.class, () -> in(session, machine));
    // A request that does not open yet is compared with what was asked for, as it will be mended.
    boolean opens =
        session.index() < session.groups().size()
            && !session.groups().get(session.index()).isEmpty();
    Map<Key, CpuSet> twins = opens ? kinds.counted : kinds.asked;
    List<CpuSet> found =
        keys(run.request(), run.event().asked(), run.event().pmu().pmu()).stream()
            .map(twins::get)
            .filter(Objects::nonNull)
            .toList();
    return others.stream()
        .allMatch(kind -> found.stream().anyMatch(cpus -> cpus.contains(kind.first())));
  }

  private static CoreKinds in(SessionView session, MachineSnapshot machine) {
    Map<Key, CpuSet> counted = new HashMap<>();
    for (List<OpenEvent> group : session.groups()) {
      for (OpenEvent event : group) {
        CpuSet cpus = event.pmu().pmu().cpus();
        if (cpus != null && event.isPerTask()) {
          keys(event.request(), event.asked(), event.pmu().pmu())
              .forEach(key -> counted.merge(key, cpus, CpuSet::union));
        }
      }
    }
    Map<Key, CpuSet> asked = new HashMap<>(counted);
    for (Request request : session.asked()) {
      for (Event event : request.events()) {
        SysfsPmu pmu = event.problem() == null ? BpfCounters.pmuOf(event, machine) : null;
        CpuSet cpus = pmu == null ? null : pmu.cpus();
        if (pmu != null && cpus != null) {
          keys(request, event, pmu).forEach(key -> asked.merge(key, cpus, CpuSet::union));
        }
      }
    }
    return new CoreKinds(counted, asked);
  }

  /** Two kinds of core may give one name different codes, so either makes events the same. */
  private static List<Key> keys(Request request, Event event, SysfsPmu pmu) {
    Attr attr = event.attr();
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    String code =
        type < Attr.RAW ? type + ":" + (config & GenericEvents.EVENT_BITS) : "raw:" + config;
    Key byCode = new Key(request.pid(), code);
    Event.Source source = event.source();
    if (source == null) {
      return List.of(byCode);
    }
    String written = source.text().substring(source.start(), source.end());
    String ownPrefix = pmu.name() + "/";
    String name = written.startsWith(ownPrefix) ? written.substring(ownPrefix.length()) : written;
    return List.of(byCode, new Key(request.pid(), name));
  }

  record Key(int pid, String event) {}
}
