package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.pmucaps.input.events.CallGraph;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.events.Topdown;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** The opens of {@code perf record}. */
final class RecordOpens {

  private static final long MEM_LOADS_AUX = 0x8203;

  private final Arguments arguments;
  private final PerfHost host;
  private final CounterList counters;
  private final CommandScope scope;
  private final boolean perCpu;
  private final Sampling sampling;
  private final List<String> remarks = new ArrayList<>();

  RecordOpens(Arguments arguments, PerfHost host) {
    this.arguments = arguments;
    this.host = host;
    this.counters = new CounterList(arguments, host);
    this.scope = CommandScope.of(arguments, host);
    this.perCpu = scope.isCpuWide() || !arguments.has("per-thread");
    Rate rate = Rate.of(arguments, host, remarks);
    this.sampling = new Sampling(arguments, scope, rate, host, perCpu);
  }

  Opens opens() {
    if (arguments.has("cgroup") && !scope.allCpus()) {
      throw new Stop("perf record takes -G only with -a");
    }
    if (arguments.has("kcore") && !host.caller().includes(Caller.of("sys_rawio"))) {
      throw new Stop("--kcore reads /proc/kcore, which takes root");
    }
    boolean userOnly = counters.groups.isEmpty() && !host.isAllowedAt(1);
    if (counters.groups.isEmpty() && arguments.has("event")) {
      if (host.has(PerfVersion.Feature.NO_DUMMY_FOR_COMPUTED_VALUES)) {
        throw new Stop("perf computes these values, and cannot sample them");
      }
      counters.add("dummy:u");
    } else if (counters.groups.isEmpty()) {
      counters.add(defaultEvent() + (userOnly ? ":Pu" : ":P"));
      // That bit matters only to branch records, which take their levels from the event.
      if (!host.has(PerfVersion.Feature.DEFAULT_EXCLUDES_HYPERVISOR)
          && (arguments.has("branch-any") || arguments.has("branch-filter"))) {
        counters.all().forEach(counter -> counter.set(Field.EXCLUDE_HV, false));
      }
    }
    List<Counter> tracers = counters.all().stream().filter(RecordOpens::isTracer).toList();
    for (String option : List.of("snapshot", "aux-sample")) {
      if (arguments.has(option)
          && tracers.isEmpty()
          && counters.all().stream()
              .allMatch(counter -> counter.selector.event().problem() == null)) {
        throw new Stop("--" + option + " needs a tracer's event, such as intel_pt// or cs_etm//");
      }
    }
    Buffers buffers =
        Buffers.of(arguments, host.settings(), !tracers.isEmpty(), host.isAllowedAt(-1));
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
      scope
          .request(group, perCpu, host.platform())
          .filter(
              request ->
                  requests.isEmpty() || !Targets.isTwin(requests.get(requests.size() - 1), request))
          .ifPresent(requests::add);
    }
    Session.Options options = new Session.Options(buffers.dataPages(), buffers.auxPages(), false);
    return new Opens(requests, requests.size(), options, userOnly, remarks);
  }

  private String defaultEvent() {
    // s390's hardware samples carry no call chains.
    if (host.platform().architecture().equals("s390")
        && sampling.callGraph.mode() != CallGraph.Mode.NONE) {
      return scope.isCpuWide() ? "cpu-clock" : "task-clock";
    }
    return "cycles";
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
          new Tracing(arguments, host, scope, sampling, counters, perCpu, host.isAllowedAt(0))
              .prepare(tracers, pmu, buffers);
    }
    if (sampling.textPoke) {
      Counter pokes = Counter.sideDummy(host, true);
      pokes.attr.set(Field.TEXT_POKE).set(Field.KSYMBOL);
      pokes.immediate = true;
      Samples.add(pokes.attr, "TIME");
      counters.add(List.of(pokes));
    }
    // The first event would miss what happens before it starts, or on CPUs that it does not cover.
    if (!scope.delayed() && !scope.isCpuWide() && host.machine().corePmus().size() <= 1) {
      return tracker;
    }
    boolean everywhere =
        scope.cpus() != null && !counters.all().stream().allMatch(Counter::isDummy);
    if (!tracker.isDummy()) {
      tracker = Counter.sideDummy(host, everywhere);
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
