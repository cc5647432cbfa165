package org.pmucaps.input.perfcmd;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion.Feature;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.events.VendorNames;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.Metric;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** The events of {@code perf stat}'s {@code -M}, {@code --topdown} and {@code -T}. */
public final class MetricEvents {
  private static final List<String> WITH_SLOTS =
      List.of(
          "slots", "topdown-retiring", "topdown-bad-spec", "topdown-fe-bound", "topdown-be-bound");
  private static final List<String> BEFORE_SLOTS =
      List.of(
          "topdown-total-slots",
          "topdown-slots-retired",
          "topdown-recovery-bubbles",
          "topdown-fetch-bubbles",
          "topdown-slots-issued");

  private final Arguments arguments;
  private final PerfHost host;
  private final CounterList counters;

  MetricEvents(Arguments arguments, PerfHost host, CounterList counters) {
    this.arguments = arguments;
    this.host = host;
    this.counters = counters;
  }

  /** Adds the events, and says what is left out. */
  void add(List<String> remarks) {
    arguments.values("metrics").forEach(list -> Stream.of(list.split(",")).forEach(this::addNamed));
    if (arguments.has("transaction")) {
      addNamed("transaction");
    }
    if (arguments.has("smi-cost")) {
      addNamed("smi");
    }
    if (!arguments.has("topdown")) {
      return;
    }
    String level = "TopdownL" + Math.max(1, arguments.number("td-level").orElse(1));
    boolean byMetrics = host.has(Feature.TOPDOWN_FROM_METRICS);
    if (byMetrics
        && (!host.machine().metrics().isEmpty()
            || !level.equals("TopdownL1")
            || having(WITH_SLOTS).isEmpty())) {
      addNamed(level);
    } else if (!having(WITH_SLOTS).isEmpty()) {
      having(WITH_SLOTS).forEach(counters::add);
      remarks.addAll(
          byMetrics
              ? List.of(
                  "perf's metrics add a few events of this CPU's model, which --vendor-events would give")
              : List.of());
    } else if (having(BEFORE_SLOTS).isEmpty()) {
      throw new Stop(
          "perf " + host.perf() + " takes --topdown only where the kernel lists topdown events");
    } else if (!CommandScope.of(arguments, host).isCpuWide()) {
      throw new Stop("on this CPU, perf " + host.perf() + " takes --topdown only with -a");
    } else {
      // Beside the NMI watchdog the group would not fit, so perf makes none.
      boolean watchdog = !MachineFact.SYSCTL_NMI_WATCHDOG.on(host.settings()).is(0);
      having(BEFORE_SLOTS)
          .forEach(group -> counters.add(watchdog ? group.replaceAll("[{}]", "") : group));
    }
  }

  /** Returns a group of these events for each kind of core that lists them all. */
  private List<String> having(List<String> events) {
    return host.machine().corePmus().stream()
        .filter(pmu -> pmu.events().keySet().containsAll(events))
        .map(
            pmu ->
                events.stream()
                    .map(event -> pmu.name() + "/" + event + "/")
                    .collect(Collectors.joining(",", "{", "}")))
        .toList();
  }

  private void addNamed(String name) {
    MachineSnapshot machine = host.machine();
    List<Metric> metrics = machine.metricsNamed(name);
    if (metrics.isEmpty()
        && machine.corePmus().isEmpty()
        && name.matches("(?i)topdown.*|transaction")) {
      throw new Stop(name + " needs the CPU's own PMU, and this machine has none");
    } else if (machine.metrics().isEmpty() && name.matches("transaction|smi|tsx_.*")) {
      // Where the CPU lacks their events these open nothing, so not even a denial is certain.
      throw new Stop("event.needs-list", notInFiles(name), VendorNames.MISSING);
    } else if (machine.metrics().isEmpty()) {
      counters.addUnlisted(name, notInFiles(name), VendorNames.MISSING);
    } else if (metrics.isEmpty()) {
      throw new Stop(unknown(machine, name));
    }
    metrics.stream()
        .filter(metric -> !metric.events().isEmpty())
        .map(
            metric ->
                arguments.has("metric-no-group")
                    ? String.join(",", metric.events())
                    : group(metric) + ":W")
        .distinct()
        .forEach(counters::add);
  }

  /** Returns a request for each metric with one of these names, or in a group with one. */
  public static List<Request> requests(List<String> names, EventEncoder encoder, Targets targets) {
    MachineSnapshot machine = encoder.machine();
    if (machine.metrics().isEmpty()) {
      String all = String.join(",", names);
      return List.of(
          targets.complete(
              Request.of(List.of(Counter.withoutAttr(all, notInFiles(all), VendorNames.MISSING)))));
    }
    Set<String> groups = new LinkedHashSet<>();
    for (String name : names) {
      if (machine.metricsNamed(name).isEmpty()) {
        throw new InputException(unknown(machine, name));
      }
      machine.metricsNamed(name).stream()
          .filter(metric -> !metric.events().isEmpty())
          .map(MetricEvents::group)
          .forEach(groups::add);
    }
    if (groups.isEmpty()) {
      throw new InputException("these metrics need no event");
    }
    return targets.session(encoder, List.copyOf(groups)).requests();
  }

  private static String notInFiles(String name) {
    return "the events of the metric " + SafeText.quoted(name) + " are in perf's own tables";
  }

  private static String group(Metric metric) {
    return "{" + String.join(",", metric.events()) + "}";
  }

  private static String unknown(MachineSnapshot machine, String name) {
    List<String> known =
        machine.metrics().stream()
            .flatMap(metric -> Stream.concat(Stream.of(metric.name()), metric.groups().stream()))
            .toList();
    return "this CPU's list has no metric or group "
        + SafeText.quoted(name)
        + NearNames.hint(name, known);
  }
}
