package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfPlatform;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.text.Limits;

/** Metrics, as sets of their distinct events. A pass opens the union of its metrics' sets. */
final class Metrics {
  /** A pass counts as full once it has refused this many metrics. */
  private static final int MOST_MISSES = 128;

  private final Checker checker;
  private final EventEncoder encoder;
  private final Session.Options options;
  private final List<Single> events = new ArrayList<>();
  private final List<BitSet> metrics;

  /** One event as a request of its own, its verdict, and the PMU whose counter it takes. */
  private record Single(Request request, Prediction alone, @Nullable BoundPmu pmu) {}

  Metrics(Checker checker, EventEncoder encoder, Session session) {
    this.checker = checker;
    this.encoder = encoder;
    this.options = session.options();
    Map<Object, Integer> numbers = new HashMap<>();
    List<BitSet> all = new ArrayList<>();
    for (Request metric : session.requests()) {
      BitSet own = new BitSet();
      for (Event event : metric.events()) {
        Request single = single(metric, event);
        own.set(numbers.computeIfAbsent(Groups.asMember(single), key -> add(single)));
      }
      int[] usable = own.stream().filter(i -> events.get(i).alone.works()).toArray();
      if (usable.length == own.cardinality() && fits(own)) {
        all.add(own);
      } else {
        IntStream.of(usable).mapToObj(Packing::only).forEach(all::add);
      }
    }
    metrics = all.stream().distinct().toList();
    if (metrics.size() > Limits.PLAN_RIVALS) {
      throw new InputException("more metrics and events than the limit of " + Limits.PLAN_RIVALS);
    }
  }

  /** Returns the verdicts on the events that do not work even alone. */
  List<Prediction> leftOut() {
    return events.stream().map(Single::alone).filter(verdict -> !verdict.works()).toList();
  }

  /** Divides the metrics among the fewest passes. */
  Packing pack(Consumer<Fit> used) {
    Fit fit = new Fit(checker, encoder, events.stream().map(Single::request).toList());
    used.accept(fit);
    Map<BoundPmu, List<Set<Integer>>> counters = new HashMap<>();
    for (int i = 0; i < events.size(); i++) {
      BoundPmu pmu = events.get(i).pmu;
      if (pmu != null) {
        counters.computeIfAbsent(pmu, key -> new ArrayList<>()).add(fit.counters(i));
      }
    }
    List<Integer> left =
        IntStream.range(0, metrics.size())
            .boxed()
            .sorted(Comparator.comparingInt(metric -> -metrics.get(metric).cardinality()))
            .collect(Collectors.toCollection(ArrayList::new));
    List<Integer> order = List.copyOf(left);
    List<BitSet> passes = new ArrayList<>();
    while (!left.isEmpty()) {
      BitSet pass = filled(left);
      left.removeIf(pass::get);
      passes.add(pass);
    }
    int bound = counters.values().stream().mapToInt(Packing::lowerBound).max().orElse(1);
    return Packing.improving(passes, bound, order, chosen -> fits(eventsOf(chosen)));
  }

  /** Returns the events of some metrics, by the group that they are opened in. */
  List<List<Request>> groupsOf(BitSet chosen) {
    return grouped(eventsOf(chosen));
  }

  /** Fills a pass: the first metric, and then always the one that it has most of already. */
  private BitSet filled(List<Integer> left) {
    BitSet pass = Packing.only(left.get(0));
    List<Integer> untried = new ArrayList<>(left.subList(1, left.size()));
    int misses = 0;
    for (boolean grown = true;
        !untried.isEmpty() && misses < MOST_MISSES;
        misses += grown ? 0 : 1) {
      if (grown) {
        BitSet open = eventsOf(pass);
        double[] shared = new double[metrics.size()];
        for (int metric : untried) {
          BitSet own = metrics.get(metric);
          shared[metric] = (double) own.stream().filter(open::get).count() / own.cardinality();
        }
        untried.sort(Comparator.comparingDouble(metric -> -shared[metric]));
      }
      grown = Packing.add(pass, untried.remove(0), chosen -> fits(eventsOf(chosen)));
    }
    return pass;
  }

  private BitSet eventsOf(BitSet chosen) {
    BitSet union = new BitSet();
    chosen.stream().forEach(metric -> union.or(metrics.get(metric)));
    return union;
  }

  /** A group for each PMU with counters; every other event stands alone. */
  private List<List<Request>> grouped(BitSet chosen) {
    Map<Object, List<Request>> groups = new LinkedHashMap<>();
    for (int i : chosen.stream().toArray()) {
      Single event = events.get(i);
      groups
          .computeIfAbsent(event.pmu == null ? i : event.pmu, key -> new ArrayList<>())
          .add(event.request);
    }
    return List.copyOf(groups.values());
  }

  private boolean fits(BitSet chosen) {
    List<Request> requests = new ArrayList<>();
    for (List<Request> group : grouped(chosen)) {
      Object opening = Groups.opening(group.get(0));
      if (!group.stream().map(Groups::opening).allMatch(opening::equals)) {
        return false;
      }
      Prediction verdict = Fit.withLeader(checker, encoder, Groups.merged(group));
      if (!verdict.works()) {
        return false;
      }
      requests.add(verdict.asked());
    }
    // Tracers and breakpoints refuse each other.
    return requests.size() == 1
        || checker.check(new Session(requests, options)).stream().allMatch(Prediction::works);
  }

  private int add(Request single) {
    Prediction alone = Fit.alone(checker, encoder, single, options);
    BoundPmu pmu = alone.works() ? Planner.countingPmu(alone) : null;
    events.add(new Single(single, alone, pmu));
    return events.size() - 1;
  }

  /** A metric has one target, which suits the first of its PMUs that lists CPUs. */
  private Request single(Request metric, Event event) {
    PerfPlatform platform = encoder.platform();
    Request single = Groups.part(metric, List.of(event));
    SysfsPmu own = Targets.pmuOf(platform, single.events());
    SysfsPmu first = Targets.pmuOf(platform, metric.events());
    boolean suited = metric.cpu() != -1 && Objects.equals(own, first);
    if (own != null && own.isShared() && !suited) {
      return single.onEach(-1, platform.cpusOf(own).toList()).targeting(Request.Target.OWN);
    }
    return !suited && metric.equals(metric.onEach(metric.pid(), platform.cpusOf(first).toList()))
        ? single.onEach(metric.pid(), platform.cpusOf(own).toList())
        : single;
  }
}
