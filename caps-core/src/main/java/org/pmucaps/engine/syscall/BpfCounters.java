package org.pmucaps.engine.syscall;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** What counting through BPF, as perf's bperf does, makes of a request. */
public final class BpfCounters {
  private BpfCounters() {}

  public static boolean areUsed(Request request, Session.Options options) {
    List<Event> events = request.events();
    for (int i = 0; i < events.size(); i++) {
      Set<Event.Hint> hints = events.get(i).hints();
      if (!hints.isEmpty() && hints.contains(Event.Hint.BPF)) {
        return true;
      }
    }
    return options.bpfCounters();
  }

  /**
   * Returns the opens that are really made: CPU-wide on every online CPU, whatever the target,
   * since a BPF program does the filtering. An event of one kind of core, or of a shared PMU, keeps
   * to its CPUs.
   */
  public static Request opens(Request request, MachineSnapshot machine) {
    SysfsPmu pmu = pmuOf(request.events().get(0), machine);
    CpuSet own = pmu == null ? null : pmu.ownCpus();
    CpuSet cpus = own != null ? own : Cpus.surelyOnline(machine);
    return request
        .onEach(-1, cpus.isEmpty() ? List.of(0) : cpus.toList())
        .targeting(Request.Target.OWN)
        .withFlags(request.flags() & ~Request.PID_CGROUP);
  }

  /** Returns the PMU that an event names, which need not be the one that takes it. */
  public static @Nullable SysfsPmu pmuOf(Event event, MachineSnapshot machine) {
    if (event.pmu() != null) {
      return machine.pmus().get(event.pmu());
    }
    long type = event.partialAttr().get(Field.TYPE);
    boolean generic = type == Attr.HARDWARE || type == Attr.HW_CACHE;
    return machine
        .pmuOfType(generic ? event.partialAttr().get(Field.CONFIG) >>> Integer.SIZE : type)
        .orElse(null);
  }

  /** The attrs that a session counts through BPF so far. Identical ones share their events. */
  public static final class Shared {
    private final Set<Attr> attrs = new HashSet<>();
    private final Session.Options options;

    public Shared(Session.Options options) {
      this.options = options;
    }

    /** Takes the session's next request, and returns whether anything is opened for it. */
    public boolean needsOwnEvents(Request request) {
      return !areUsed(request, options) || attrs.addAll(request.attrs());
    }
  }
}
