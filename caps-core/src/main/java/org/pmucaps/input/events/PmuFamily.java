package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.pmucaps.machine.SysfsPmu;

/** PMUs that differ only in their number, such as 64 uncore boxes. */
public record PmuFamily(List<SysfsPmu> pmus) {
  /**
   * Sorts PMUs into families: the CPUs' own first, then those of tasks, then those of the system.
   */
  public static List<PmuFamily> of(Collection<SysfsPmu> pmus) {
    List<SysfsPmu> sorted = new ArrayList<>(pmus);
    sorted.sort(
        Comparator.comparingInt(PmuFamily::rank).thenComparing(SysfsPmu::name, PmuNames::compare));
    Map<List<Object>, List<SysfsPmu>> families = new LinkedHashMap<>();
    for (SysfsPmu pmu : sorted) {
      // Numbered core PMUs serve different cores, whose counters may differ.
      String name = pmu.isCore() ? pmu.name() : starred(pmu.name());
      families
          .computeIfAbsent(List.of(name, pmu.formats(), pmu.fixed()), key -> new ArrayList<>())
          .add(pmu);
    }
    return families.values().stream().map(family -> new PmuFamily(List.copyOf(family))).toList();
  }

  /** Returns the PMU's name, or a pattern for several. */
  public String name() {
    String first = pmus.get(0).name();
    return pmus.size() == 1 ? first : starred(first);
  }

  /**
   * Returns what an event string calls them. A stem is closer than a pattern, where there is one.
   */
  public String selector() {
    String name = name();
    return name.indexOf('*') == name.length() - 1 && name.endsWith("_*")
        ? PmuNames.stem(pmus.get(0).name())
        : name;
  }

  private static int rank(SysfsPmu pmu) {
    return pmu.isCore() ? 0 : pmu.cpumask() == null ? 1 : 2;
  }

  /** Returns a name with a star for each number, as in hisi_sccl*_l3c*. */
  private static String starred(String name) {
    String stem = PmuNames.stem(name);
    return stem.equals(name) ? name.replaceAll("[0-9]+(?=_|$)", "*") : stem + "_*";
  }
}
