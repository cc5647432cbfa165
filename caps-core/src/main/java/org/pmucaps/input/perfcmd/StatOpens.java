package org.pmucaps.input.perfcmd;

import static org.pmucaps.input.events.MaskNames.READ_FORMAT;
import static org.pmucaps.input.events.MaskNames.SAMPLE_TYPE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.input.events.PerfVersion;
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

  /** What each {@code -d} added before the defaults were metrics. */
  private static final List<String> OLDER_DETAILS =
      List.of(
          "L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses",
          "L1-icache-loads,L1-icache-load-misses,dTLB-loads,dTLB-load-misses,iTLB-loads,iTLB-load-misses",
          "L1-dcache-prefetches,L1-dcache-prefetch-misses");

  private static final List<String> NEED_CPUS =
      List.of(
          "cgroup",
          "for-each-cgroup",
          "no-aggr",
          "per-cache",
          "per-cluster",
          "per-core",
          "per-die",
          "per-node",
          "per-socket");

  private final Arguments arguments;
  private final PerfHost host;
  private final CounterList counters;
  private final CommandScope scope;
  private final List<String> remarks = new ArrayList<>();

  StatOpens(Arguments arguments, PerfHost host) {
    this.arguments = arguments;
    this.host = host;
    this.counters = new CounterList(arguments, host);
    new MetricEvents(arguments, host, counters).add(remarks);
    CommandScope asked = CommandScope.of(arguments, host);
    List<Counter> all = counters.all();
    boolean onlyUncore = !all.isEmpty() && all.stream().allMatch(c -> CommandScope.isUncore(c.pmu));
    this.scope = asked.isWorkload() && onlyUncore ? asked.onAllCpus() : asked;
  }

  Opens opens() {
    for (String option : NEED_CPUS) {
      if (arguments.has(option) && !scope.isCpuWide()) {
        throw new Stop("perf stat takes --" + option + " only with -a or -C");
      }
    }
    if (arguments.has("per-thread") && scope.pid() == null && !scope.allCpus()) {
      throw new Stop("perf stat takes --per-thread only with -p, -t or -a");
    }
    List<Request> requests = requests(counters.groups);
    int named = requests.size();
    int groups = counters.groups.size();
    if (!arguments.has("null")) {
      addDefaults(groups == 0 && !arguments.has("event") && !arguments.has("metrics"));
    }
    requests.addAll(requests(counters.groups.subList(groups, counters.groups.size())));
    // For cgroups, perf makes the same opens with another BPF program, which has other needs.
    boolean byCgroup = arguments.has("bpf-counters") && arguments.has("for-each-cgroup");
    if (byCgroup) {
      remarks.add("what perf's BPF program for cgroups needs, beyond these opens, is not modelled");
    }
    if (arguments.has("bpf-counters")) {
      remarks.add(
          "--bpf-counters takes a perf that was built with BPF skeletons, which Debian's is not");
    }
    Session.Options options = new Session.Options(0, 0, arguments.has("bpf-counters") && !byCgroup);
    return new Opens(requests, named, options, false, remarks);
  }

  private List<Request> requests(List<List<Counter>> groups) {
    List<Request> requests = new ArrayList<>();
    for (List<Counter> group : splitByCpus(groups)) {
      group.forEach(StatOpens::requireCounting);
      if (arguments.has("bpf-counters") || group.stream().anyMatch(c -> c.has(Event.Hint.BPF))) {
        // The attr stays as it was parsed.
        scope
            .onAllCpus()
            .request(group, true, host.platform())
            .ifPresent(request -> requests.add(BpfCounters.opens(request, host.machine())));
        continue;
      }
      for (Counter counter : group) {
        configure(counter, group);
        counter.inCgroup |= arguments.has("for-each-cgroup");
      }
      scope
          .request(group, false, host.platform())
          .map(this::perThread)
          .filter(
              request ->
                  requests.isEmpty() || !Targets.isTwin(requests.get(requests.size() - 1), request))
          .ifPresent(requests::add);
    }
    return forEachCgroup(requests);
  }

  /** A member that would be opened on other CPUs than its leader leaves the group. */
  private List<List<Counter>> splitByCpus(List<List<Counter>> written) {
    List<List<Counter>> groups = new ArrayList<>();
    for (List<Counter> group : written) {
      List<Counter> staying = new ArrayList<>();
      groups.add(staying);
      for (Counter counter : group) {
        if (counter.equals(group.get(0)) || cpusOf(counter).equals(cpusOf(group.get(0)))) {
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
        .request(List.of(counter), false, host.platform())
        .map(alone -> alone.cpus().isEmpty() ? List.of(alone.cpu()) : alone.cpus())
        .orElse(List.of());
  }

  private void addDefaults(boolean noneNamed) {
    if (!host.has(PerfVersion.Feature.DEFAULTS_FROM_METRICS)) {
      addOlderDefaults(noneNamed);
    } else if (noneNamed) {
      addDefaultMetrics();
    }
  }

  /** Here {@code -d} adds to the user's events too. */
  private void addOlderDefaults(boolean noneNamed) {
    if (noneNamed) {
      counters.add(
          (scope.isCpuWide() ? "cpu-clock" : "task-clock")
              + ",context-switches,cpu-migrations,page-faults,cycles");
      Stream.of("stalled-cycles-frontend", "stalled-cycles-backend")
          .filter(
              event ->
                  host.machine()
                      .pmu("cpu")
                      .filter(pmu -> pmu.events().containsKey(event))
                      .isPresent())
          .forEach(counters::add);
      counters.add("instructions,branches,branch-misses");
    }
    OLDER_DETAILS.stream().limit(arguments.count("detailed")).forEach(counters::add);
  }

  private void addDefaultMetrics() {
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
  }

  private static long pmuType(Counter counter) {
    return counter.pmu == null ? 0 : counter.pmu.type();
  }

  private static void requireCounting(Counter counter) {
    for (String term : counter.selector.sampling().written()) {
      if (!COUNTING_TERMS.contains(term)) {
        throw new Stop("perf stat does not take the term '" + term + "'");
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
