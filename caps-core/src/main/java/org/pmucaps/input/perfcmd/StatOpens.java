package org.pmucaps.input.perfcmd;

import static org.pmucaps.input.events.MaskNames.READ_FORMAT;
import static org.pmucaps.input.events.MaskNames.SAMPLE_TYPE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.text.Limits;

/** The opens of {@code perf stat}. */
final class StatOpens {
  private static final Set<String> COUNTING_TERMS = Set.of("period", "percore", "metric-id");

  /** The events of perf's default metrics, each with the number of {@code -d} that adds it. */
  private record Default(int detail, String events) {}

  private static final List<Default> DEFAULTS =
      List.of(
          new Default(1, "{L1-dcache-load-misses,L1-dcache-loads}:W"),
          new Default(3, "{L1-dcache-prefetches,L1-dcache-prefetch-misses}:W"),
          new Default(2, "{L1-icache-load-misses,L1-icache-loads}:W"),
          new Default(1, "{LLC-loads,LLC-load-misses}:W"),
          new Default(0, "{branch-misses,branches}:W"),
          new Default(0, "branches"),
          new Default(0, "cpu-cycles"),
          new Default(0, "{cpu-cycles,instructions}:W"),
          new Default(0, "{cpu-cycles,stalled-cycles-frontend}:W"),
          new Default(0, "{cpu-cycles,stalled-cycles-backend}:W"),
          new Default(2, "{dTLB-loads,dTLB-load-misses}:W"),
          new Default(2, "{iTLB-loads,iTLB-load-misses}:W"),
          new Default(0, "{stalled-cycles-backend,instructions,stalled-cycles-frontend}:W"));

  private final Arguments arguments;
  private final EventEncoder encoder;
  private final CounterList counters;
  private final CommandScope scope;
  private final List<String> remarks = new ArrayList<>();

  StatOpens(Arguments arguments, EventEncoder encoder) {
    this.arguments = arguments;
    this.encoder = encoder;
    this.counters = new CounterList(arguments, encoder);
    CommandScope asked = CommandScope.of(arguments);
    List<Counter> all = counters.all();
    boolean onlyUncore = !all.isEmpty() && all.stream().allMatch(c -> CommandScope.isUncore(c.pmu));
    this.scope = asked.isWorkload() && onlyUncore ? asked.onAllCpus() : asked;
  }

  Opens opens() {
    if ((arguments.has("cgroup") || arguments.has("for-each-cgroup")) && !scope.isCpuWide()) {
      throw new InputException("perf stat counts cgroups only with -a or -C");
    }
    boolean defaults =
        List.of("event", "null", "metrics", "topdown", "transaction", "smi-cost", "pfm-events")
            .stream()
            .noneMatch(arguments::has);
    if (defaults) {
      addDefaults();
    }
    List<Request> requests = new ArrayList<>();
    for (List<Counter> group : splitByCpus()) {
      group.forEach(StatOpens::requireCounting);
      if (arguments.has("bpf-counters") || group.stream().anyMatch(c -> c.has(Event.Hint.BPF))) {
        // The attr stays as it was parsed.
        scope
            .onAllCpus()
            .request(group, true, encoder.platform())
            .ifPresent(request -> requests.add(BpfCounters.opens(request, encoder.machine())));
        continue;
      }
      for (Counter counter : group) {
        configure(counter, group);
        counter.inCgroup |= arguments.has("for-each-cgroup");
      }
      scope.request(group, false, encoder.platform()).map(this::perThread).ifPresent(requests::add);
    }
    // For cgroups, perf makes the same opens with another BPF program, which has other needs.
    boolean byCgroup = arguments.has("bpf-counters") && arguments.has("for-each-cgroup");
    if (byCgroup) {
      remarks.add("what perf's BPF program for cgroups needs, beyond these opens, is not modelled");
    }
    Session.Options options = new Session.Options(0, 0, arguments.has("bpf-counters") && !byCgroup);
    return new Opens(forEachCgroup(requests), options, defaults, remarks);
  }

  /** A member that would be opened on other CPUs than its leader leaves the group. */
  private List<List<Counter>> splitByCpus() {
    List<List<Counter>> groups = new ArrayList<>();
    for (List<Counter> group : counters.groups) {
      List<Counter> staying = new ArrayList<>();
      groups.add(staying);
      for (Counter counter : group) {
        if (cpusOf(counter).equals(cpusOf(group.get(0)))) {
          staying.add(counter);
        } else {
          groups.add(List.of(counter));
          remarks.add("perf takes " + counter.name() + " out of its group, whose CPUs differ");
        }
      }
    }
    return groups;
  }

  private List<Integer> cpusOf(Counter counter) {
    return scope
        .request(List.of(counter), false, encoder.platform())
        .map(alone -> alone.cpus().isEmpty() ? List.of(alone.cpu()) : alone.cpus())
        .orElse(List.of());
  }

  private void addDefaults() {
    counters.add(
        scope.isCpuWide()
            ? "context-switches,cpu-clock,cpu-migrations,page-faults"
            : "context-switches,cpu-migrations,page-faults,task-clock");
    int software = counters.groups.size();
    for (Default entry : DEFAULTS) {
      if (entry.detail() <= arguments.count("detailed")) {
        counters.add(entry.events());
      }
    }
    counters
        .groups
        .subList(software, counters.groups.size())
        .sort(Comparator.comparingLong(group -> pmuType(group.get(0))));
    remarks.add("perf adds default metrics for CPU models that it knows; those are not modelled");
  }

  private static long pmuType(Counter counter) {
    return counter.pmu == null ? 0 : counter.pmu.type();
  }

  private static void requireCounting(Counter counter) {
    for (String term : counter.selector.sampling().written()) {
      if (!COUNTING_TERMS.contains(term)) {
        throw new InputException("perf stat does not take the term '" + term + "'");
      }
    }
  }

  private void configure(Counter counter, List<Counter> group) {
    long times = READ_FORMAT.bits("TOTAL_TIME_ENABLED", "TOTAL_TIME_RUNNING");
    counter
        .attr
        .set(Field.READ_FORMAT, times | (group.size() > 1 ? READ_FORMAT.bits("ID", "GROUP") : 0))
        .set(Field.SAMPLE_PERIOD, 0)
        .set(Field.SAMPLE_TYPE, SAMPLE_TYPE.bits("IDENTIFIER"));
    counter.set(Field.INHERIT, !arguments.has("no-inherit"));
    counter.restrictLevels(arguments);
    boolean leads = counter.equals(group.get(0));
    counter.set(Field.DISABLED, leads);
    counter.set(Field.ENABLE_ON_EXEC, leads && scope.isWorkload() && !scope.delayed());
  }

  /** With {@code -a --per-thread}, perf opens an event on every thread of every user. */
  private Request perThread(Request request) {
    return arguments.has("per-thread") && scope.allCpus()
        ? request.on(Targets.SOME_PID, -1).targeting(Request.Target.OTHER_USER)
        : request;
  }

  private List<Request> forEachCgroup(List<Request> requests) {
    int cgroups = arguments.value("for-each-cgroup").orElse("").split(",", -1).length;
    if ((long) cgroups * counters.all().size() > Limits.SESSION_EVENTS) {
      throw new InputException("a command has at most " + Limits.SESSION_EVENTS + " events");
    }
    List<Request> all = new ArrayList<>(requests);
    for (int i = 1; i < cgroups && !arguments.has("bpf-counters"); i++) {
      all.addAll(requests);
    }
    return all;
  }
}
