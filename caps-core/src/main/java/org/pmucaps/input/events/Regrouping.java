package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** Rearranges groups as perf does, so that each is one that a PMU can take. */
record Regrouping(PerfPlatform platform) {
  /**
   * Splits a group into one for each PMU, in the order of their names. Software events stay with
   * the first hardware event, and a tracer that leads keeps the whole group.
   */
  List<List<EventDraft>> byPmu(List<EventDraft> group) {
    SysfsPmu leader = pmuOf(group.get(0));
    if (group.size() == 1 || (leader != null && TracePmus.includes(leader))) {
      return List.of(group);
    }
    String firstHardware = null;
    for (int i = 0; firstHardware == null && i < group.size(); i++) {
      firstHardware = hardwareOf(group.get(i));
    }
    if (firstHardware == null) {
      return List.of(group);
    }
    Map<String, List<EventDraft>> parts = new TreeMap<>();
    for (EventDraft event : group) {
      String own = event.staysPut ? null : hardwareOf(event);
      parts.computeIfAbsent(own == null ? firstHardware : own, key -> new ArrayList<>()).add(event);
    }
    return new ArrayList<>(parts.values());
  }

  /**
   * Intel's topdown metrics count only behind {@code slots}. They all join the first group that has
   * one of them, and {@code slots} leads it, asked for or not. An older perf does less of this.
   */
  void gatherTopdown(List<List<EventDraft>> groups, PerfVersion perf) {
    SysfsPmu core = platform.machine().pmuOfType(Attr.RAW).orElse(null);
    if (core == null
        || !core.events().containsKey("slots")
        || !perf.has(PerfVersion.Feature.SLOTS_LEAD_THEIR_GROUP)) {
      return;
    } else if (!perf.has(PerfVersion.Feature.REGROUPS)) {
      groups.stream()
          .filter(group -> group.stream().anyMatch(Regrouping::isMetric))
          .forEach(Regrouping::putSlotsFirst);
      return;
    }
    List<EventDraft> all = groups.stream().flatMap(List::stream).toList();
    EventDraft metric = all.stream().filter(Regrouping::isMetric).findFirst().orElse(null);
    List<EventDraft> home = null;
    for (List<EventDraft> group : groups) {
      if (home == null && group.stream().anyMatch(Regrouping::moves)) {
        home = group;
      } else if (home != null) {
        home.addAll(group.stream().filter(Regrouping::moves).toList());
        group.removeIf(Regrouping::moves);
      }
    }
    if (home != null) {
      if (metric != null
          && perf.has(PerfVersion.Feature.ADDS_SLOTS)
          && all.stream().noneMatch(Regrouping::isSlots)) {
        home.add(metric.companion("slots", Topdown.SLOTS));
      }
      putSlotsFirst(home);
      groups.removeIf(List::isEmpty);
    }
  }

  private static void putSlotsFirst(List<EventDraft> group) {
    group.sort(Comparator.comparing(event -> !isSlots(event)));
  }

  private static boolean moves(EventDraft event) {
    return !event.staysPut && (isSlots(event) || isMetric(event));
  }

  private static boolean isSlots(EventDraft event) {
    return Topdown.isSlots(event.attr);
  }

  private static boolean isMetric(EventDraft event) {
    return Topdown.isMetric(event.attr);
  }

  /** Returns the name of an event's PMU, or null if it can join any group. */
  private @Nullable String hardwareOf(EventDraft event) {
    long type = event.attr.get(Field.TYPE);
    if (event.problem != null
        || type == Attr.SOFTWARE
        || type == Attr.TRACEPOINT
        || type == Attr.BREAKPOINT) {
      return null;
    }
    SysfsPmu pmu = pmuOf(event);
    String name = pmu == null ? "cpu" : pmu.name();
    return name.equals("msr") || name.equals("kprobe") || name.equals("uprobe") ? null : name;
  }

  private @Nullable SysfsPmu pmuOf(EventDraft event) {
    if (event.pmu != null) {
      return event.pmu;
    }
    List<PmuVocabulary> cores = platform.pmus().cores();
    return platform
        .machine()
        .pmuOfType(event.attr.get(Field.TYPE))
        .orElse(cores.isEmpty() ? null : cores.get(0).pmu);
  }
}
