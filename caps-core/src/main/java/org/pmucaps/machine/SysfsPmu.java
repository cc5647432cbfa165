package org.pmucaps.machine;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Field;

/**
 * One folder of {@code /sys/bus/event_source/devices}. Its maps are unmodifiable and sorted by
 * name.
 *
 * @param type its {@code attr.type}, or {@link #NO_TYPE} if the file is missing or malformed
 * @param caps the files of {@code caps/}
 * @param cpus the CPUs that a core PMU serves
 * @param cpumask the CPUs on which a system PMU wants its events opened
 * @param alias another name that perf accepts for it
 * @param fixed the proposed {@code attr/} folder: fields that act as if they always had a value
 * @param files every file of the folder, by relative path, such as {@code nr_addr_filters}
 */
public record SysfsPmu(
    String name,
    long type,
    Map<String, SysfsFormat> formats,
    Map<String, Alias> events,
    Map<String, String> caps,
    @Nullable CpuSet cpus,
    @Nullable CpuSet cpumask,
    @Nullable String alias,
    Map<Field, Long> fixed,
    Map<String, String> files) {
  public static final long NO_TYPE = -1;
  public static final String DEVICES = "/sys/bus/event_source/devices";

  /** Returns a PMU with no files. */
  public static SysfsPmu bare(String name, long type) {
    return new SysfsPmu(
        name, type, Map.of(), Map.of(), Map.of(), null, null, null, Map.of(), Map.of());
  }

  /** Returns the path of one of its files, for evidence. */
  public String path(String file) {
    return DEVICES + "/" + name + "/" + file;
  }

  /**
   * Returns the aliases in its {@code events/} folder. Only these say what the PMU supports: {@link
   * #events} may also hold a vendor's names.
   */
  public Map<String, Alias> ownEvents() {
    Map<String, Alias> own = new TreeMap<>(events);
    own.keySet().removeIf(event -> !files.containsKey("events/" + event));
    return own;
  }

  /** Returns the format that each term of an event string stands for. */
  public Map<String, SysfsFormat> terms() {
    Map<String, SysfsFormat> terms = new HashMap<>(formats);
    // Only a proposal had a format named pid. On every other layout, contextid traces the PID.
    if (name.equals("cs_etm") && terms.containsKey("contextid")) {
      terms.putIfAbsent("pid", terms.get("contextid"));
    }
    return terms;
  }

  /** Returns the CPUs that its {@code cpus} or else its {@code cpumask} names, if it has either. */
  public @Nullable CpuSet ownCpus() {
    return cpus != null ? cpus : cpumask;
  }

  /** Returns whether it counts for a part of the machine, and names the CPUs to open it on. */
  public boolean isShared() {
    return cpumask != null && !isCore();
  }

  /** Returns whether it is a CPU's own PMU, by the test that perf uses. */
  public boolean isCore() {
    return cpus != null || name.equals("cpu") || name.equals("cpum_cf") || name.equals("cpum_sf");
  }
}
