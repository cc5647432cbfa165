package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.pmucaps.input.events.CallGraph;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.Topdown;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** The opens of {@code perf record}. */
final class RecordOpens {
  private static final long MEM_LOADS_AUX = 0x8203;

  private final Arguments arguments;
  private final EventEncoder encoder;
  private final Caller caller;
  private final int paranoid;
  private final CounterList counters;
  private final CommandScope scope;
  private final boolean perCpu;
  private final Sampling sampling;
  private final List<String> remarks = new ArrayList<>();

  RecordOpens(Arguments arguments, EventEncoder encoder, Caller caller, int paranoid) {
    this.arguments = arguments;
    this.encoder = encoder;
    this.caller = caller;
    this.paranoid = paranoid;
    this.counters = new CounterList(arguments, encoder);
    this.scope = CommandScope.of(arguments);
    this.perCpu = scope.isCpuWide() || !arguments.has("per-thread");
    Rate rate = Rate.of(arguments, encoder.machine(), remarks);
    this.sampling = new Sampling(arguments, scope, rate, encoder.platform(), perCpu);
  }

  Opens opens() {
    if (arguments.has("cgroup") && !scope.allCpus()) {
      throw new InputException("perf record takes -G only with -a");
    }
    if (counters.groups.isEmpty()) {
      counters.add(defaultEvent() + (isAllowedAt(1) ? ":P" : ":Pu"));
      if (!isAllowedAt(1)) {
        remarks.add("at this paranoid level, perf's default event samples user space only");
      }
    }
    List<Counter> tracers = counters.all().stream().filter(RecordOpens::isTracer).toList();
    Buffers buffers = Buffers.of(arguments, encoder.machine(), !tracers.isEmpty(), isAllowedAt(-1));
    chooseTracker(tracers, buffers).tracks = true;
    for (List<Counter> group : counters.groups) {
      group.forEach(counter -> sampling.apply(counter, group));
      if (group.get(0).has(Event.Hint.SAMPLE_READ)) {
        sampleThroughOne(group);
      }
    }
    identifySamples(!tracers.isEmpty());
    List<Request> requests = new ArrayList<>();
    for (List<Counter> group : counters.groups) {
      scope.request(group, perCpu, encoder.platform()).ifPresent(requests::add);
    }
    Session.Options options = new Session.Options(buffers.dataPages(), buffers.auxPages(), false);
    return new Opens(requests, options, false, remarks);
  }

  private String defaultEvent() {
    // s390's hardware samples carry no call chains.
    if (encoder.platform().architecture().equals("s390")
        && sampling.callGraph.mode() != CallGraph.Mode.NONE) {
      return scope.isCpuWide() ? "cpu-clock" : "task-clock";
    }
    return "cycles";
  }

  /** Returns whether the caller may do what anyone may at a paranoid level. */
  private boolean isAllowedAt(int level) {
    return paranoid <= level
        || caller.includes(Caller.of("perfmon"))
        || caller.includes(Caller.of("sys_admin"));
  }

  private static boolean isTracer(Counter counter) {
    return counter.pmu != null && TracePmus.includes(counter.pmu);
  }

  /** Returns the event that reports processes and mappings, which may be one that is added. */
  private Counter chooseTracker(List<Counter> tracers, Buffers buffers) {
    Counter tracker = counters.all().get(0);
    if (!tracers.isEmpty()) {
      SysfsPmu pmu = Objects.requireNonNull(tracers.get(0).pmu);
      tracker =
          new Tracing(arguments, encoder, scope, sampling, counters, perCpu, isAllowedAt(0))
              .prepare(tracers, pmu, buffers);
    }
    if (sampling.textPoke) {
      Counter pokes = Counter.sideDummy(encoder, true);
      pokes.attr.set(Field.TEXT_POKE).set(Field.KSYMBOL);
      pokes.immediate = true;
      Samples.add(pokes.attr, "TIME");
      counters.add(List.of(pokes));
    }
    // The first event would miss what happens before it starts, or on CPUs that it does not cover.
    if (!scope.delayed() && !scope.isCpuWide() && encoder.machine().corePmus().size() <= 1) {
      return tracker;
    }
    boolean everywhere =
        scope.cpus() != null && !counters.all().stream().allMatch(Counter::isDummy);
    if (!tracker.isDummy()) {
      tracker = Counter.sideDummy(encoder, everywhere);
      counters.add(List.of(tracker));
    }
    tracker.everywhere |= everywhere;
    if (scope.delayed() && !tracker.immediate && !scope.isCpuWide()) {
      tracker.attr.set(Field.ENABLE_ON_EXEC);
    } else {
      tracker.immediate = true;
    }
    return tracker;
  }

  /** With {@code :S} one event samples and reads the rest: the leader, unless it cannot sample. */
  private static void sampleThroughOne(List<Counter> group) {
    Counter leader = group.get(0);
    long raw = leader.attr.get(Field.TYPE) == Attr.RAW ? leader.attr.get(Field.CONFIG) : 0;
    boolean onlyLeads = isTracer(leader) || raw == MEM_LOADS_AUX || leadsTopdown(group);
    Counter sampler = onlyLeads && group.size() > 1 ? group.get(1) : leader;
    for (Counter counter : group) {
      if (counter.equals(sampler)) {
        continue;
      }
      if (!counter.selector.sampling().setsRate()) {
        counter.attr.set(Field.FREQ, 0).set(Field.SAMPLE_PERIOD, 0);
      }
      if (!counter.selector.sampling().written().contains("overwrite")) {
        counter.attr.set(Field.WRITE_BACKWARD, 0);
      }
      long contents = sampler.attr.get(Field.SAMPLE_TYPE) | leader.attr.get(Field.SAMPLE_TYPE);
      counter.attr.set(Field.SAMPLE_TYPE, contents);
    }
  }

  private static boolean leadsTopdown(List<Counter> group) {
    return Topdown.isSlots(group.get(0).attr)
        && group.stream().anyMatch(member -> Topdown.isMetric(member.attr));
  }

  /** Samples of several events carry an id, at a fixed place if their layouts differ. */
  private void identifySamples(boolean traces) {
    List<Counter> all = counters.all();
    boolean fixedPlace =
        traces
            || arguments.has("sample-identifier")
            || all.stream().map(each -> each.attr.get(Field.SAMPLE_TYPE)).distinct().count() > 1;
    for (Counter counter : all) {
      if (fixedPlace) {
        Samples.remove(counter.attr, "ID");
        Samples.add(counter.attr, "IDENTIFIER");
      } else if (all.size() > 1) {
        Samples.add(counter.attr, "ID");
      }
    }
  }
}
