package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.pmucaps.input.events.PerfVersion.Feature;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.machine.SysfsPmu;

/** The events that {@code perf mem} and {@code perf c2c} choose for a machine. */
record MemoryEvents(PerfHost host, boolean loads, boolean stores, long latency) {
  private static final String RULE = "perf.no-memory-events";
  private static final long USUAL_LATENCY = 30;

  static Arguments expand(Tool tool, Arguments given, PerfHost host) {
    // Their own -e names a kind of event, such as ldlat-loads.
    Predicate<Arguments.Given> isKind =
        option -> option.is("event") && option.value().matches("ldlat-.*|spe-.*|mem-ldst");
    String kinds =
        given.all().stream()
            .filter(isKind)
            .map(Arguments.Given::value)
            .collect(Collectors.joining(","));
    String wanted =
        kinds.isEmpty()
            ? given.value("type").orElse("load,store")
            : kinds.replace("ldst", "load,store");
    MemoryEvents events =
        new MemoryEvents(
            host,
            wanted.contains("load"),
            wanted.contains("store"),
            given.number("ldlat").orElse(USUAL_LATENCY));
    String options =
        (events.loads ? "-W " : "")
            + (tool == Tool.C2C ? "--phys-data --sample-cpu " : "")
            + "-d -e "
            + String.join(",", events.names());
    return given.without(isKind).after(ArgumentParser.parse(Tool.RECORD, options));
  }

  private List<String> names() {
    List<String> names = new ArrayList<>();
    for (SysfsPmu pmu : host.machine().pmus().values()) {
      if (TracePmus.isSpe(pmu) && host.has(Feature.MEMORY_EVENTS_ON_ARM)) {
        names.add(
            pmu.name()
                + "/ts_enable=1,pa_enable=1,load_filter="
                + (loads ? 1 : 0)
                + ",store_filter="
                + (stores ? 1 : 0)
                + (loads ? ",min_latency=" + latency : "")
                + "/");
      } else if (pmu.name().equals("ibs_op") && host.has(Feature.MEMORY_EVENTS_ON_AMD)) {
        if (!loads || !stores) {
          throw new Stop(
              RULE, "IBS samples loads and stores together, so perf cannot record one kind alone");
        }
        names.add("ibs_op//");
      } else if (pmu.isCore()
          && (pmu.events().containsKey("mem-loads") || pmu.events().containsKey("mem-stores"))) {
        names.addAll(ofCore(pmu));
      }
    }
    if (names.isEmpty()) {
      throw new Stop(
          RULE,
          "no PMU here samples loads and stores in a way that perf " + host.perf() + " knows");
    }
    return names;
  }

  private List<String> ofCore(SysfsPmu pmu) {
    String name = pmu.name();
    boolean intel = pmu.formats().containsKey("ldlat");
    String load = name + "/mem-loads" + (intel ? ",ldlat=" + latency : "") + "/";
    String precise = intel ? "P" : "";
    List<String> names = new ArrayList<>();
    if (loads) {
      names.add(
          pmu.events().containsKey("mem-loads-aux")
              ? "{" + name + "/mem-loads-aux/," + load + "}:P"
              : load + precise);
    }
    if (stores) {
      names.add(name + "/mem-stores/" + precise);
    }
    return names;
  }
}
