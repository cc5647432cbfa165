package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;

/**
 * Finds a machine's PMUs by name, pattern or event. Each table is built when it is first needed.
 */
final class PmuIndex {
  private final MachineSnapshot machine;
  private final Map<String, PmuVocabulary> byName = new ConcurrentHashMap<>();
  private volatile @Nullable List<PmuVocabulary> cores;
  private volatile @Nullable List<PmuVocabulary> all;
  private volatile @Nullable Map<String, List<PmuVocabulary>> byEvent;

  PmuIndex(MachineSnapshot machine) {
    this.machine = machine;
  }

  /** Returns the PMU whose folder has this name. */
  @Nullable PmuVocabulary named(String name) {
    PmuVocabulary known = byName.get(name);
    if (known != null) {
      return known;
    }
    SysfsPmu pmu = machine.pmus().get(name);
    return pmu == null ? null : of(pmu);
  }

  /** Returns the PMU that has this alias, or else all that the name is a stem or pattern of. */
  List<PmuVocabulary> matching(String name) {
    List<PmuVocabulary> found = new ArrayList<>();
    for (PmuVocabulary candidate : all()) {
      if (name.equals(candidate.pmu.alias())
          || (candidate.pmu.isCore() && name.equals("default_core"))) {
        return List.of(candidate);
      }
      if (PmuNames.matches(name, candidate.pmu)) {
        found.add(candidate);
      }
    }
    return found;
  }

  /** Returns the PMUs that have an event of this name. */
  List<PmuVocabulary> offering(String event) {
    Map<String, List<PmuVocabulary>> table = byEvent;
    if (table == null) {
      table = new HashMap<>();
      for (PmuVocabulary pmu : all()) {
        for (String name : pmu.aliasKeys()) {
          table.computeIfAbsent(name, key -> new ArrayList<>(1)).add(pmu);
        }
      }
      byEvent = table;
    }
    return table.getOrDefault(event.toLowerCase(Locale.ROOT), List.of());
  }

  List<PmuVocabulary> cores() {
    List<PmuVocabulary> found = cores;
    if (found == null) {
      found = new ArrayList<>();
      for (SysfsPmu pmu : machine.pmus().values()) {
        // s390's sampling PMU serves the same CPUs as its counting one: not a second kind of core.
        if (pmu.isCore() && pmu.type() != SysfsPmu.NO_TYPE && !pmu.name().equals("cpum_sf")) {
          found.add(of(pmu));
        }
      }
      cores = found;
    }
    return found;
  }

  /** Returns every PMU in perf's order: the cores first, then by name and number. */
  List<PmuVocabulary> all() {
    List<PmuVocabulary> found = all;
    if (found == null) {
      found = new ArrayList<>();
      for (SysfsPmu pmu : machine.pmus().values()) {
        found.add(of(pmu));
      }
      found.sort(
          (left, right) ->
              left.pmu.isCore() == right.pmu.isCore()
                  ? PmuNames.compare(left.pmu.name(), right.pmu.name())
                  : Boolean.compare(right.pmu.isCore(), left.pmu.isCore()));
      all = found;
    }
    return found;
  }

  private PmuVocabulary of(SysfsPmu pmu) {
    PmuVocabulary made = new PmuVocabulary(pmu);
    PmuVocabulary earlier = byName.putIfAbsent(pmu.name(), made);
    return earlier == null ? made : earlier;
  }
}
