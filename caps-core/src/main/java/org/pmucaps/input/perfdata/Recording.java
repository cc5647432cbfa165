package org.pmucaps.input.perfdata;

import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * The headers of a perf.data file. Its collections are unmodifiable, and empty where the file does
 * not say.
 *
 * @param pipe whether it was written as a stream, by {@code perf record -o -}
 * @param compressed whether its samples are; the headers never are
 * @param cutOff whether a file ends before the sections that its header announces
 * @param tracingData whether a file's header announces the section of its tracepoints' formats
 * @param newestRecord the highest of perf's own record types among the first records, or 0
 * @param events the attrs that opened, after perf's fallbacks
 * @param pmuTypes the recorder's PMUs, by name
 * @param pmuCaps the files of each PMU's {@code caps/} folder
 * @param pmuCpus the CPUs of each kind of core on a hybrid machine
 * @param trace the kind of hardware trace that it holds, such as {@code intel_pt}
 * @param warnings what is cut off or damaged, and where
 */
public record Recording(
    boolean pipe,
    ByteOrder order,
    boolean compressed,
    boolean cutOff,
    boolean tracingData,
    int newestRecord,
    Recorder recorder,
    List<Entry> events,
    Map<String, Long> pmuTypes,
    Map<String, Map<String, String>> pmuCaps,
    Map<String, String> pmuCpus,
    @Nullable String trace,
    @Nullable EtmMetadata etm,
    List<String> warnings) {
  /** Returns the name of the recorder's PMU that an attr names by its type or extended type. */
  public Optional<String> pmuOf(Attr attr) {
    long type = attr.get(Field.TYPE);
    boolean generic = type == Attr.HARDWARE || type == Attr.HW_CACHE;
    long named = generic ? attr.get(Field.CONFIG) >>> 32 : type;
    if (generic && named == 0) {
      return Optional.empty();
    }
    if (etm != null && etm.pmuType() == named) {
      return Optional.of("cs_etm");
    }
    return pmuTypes.entrySet().stream()
        .filter(pmu -> pmu.getValue() == named)
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /**
   * One recorded event.
   *
   * @param leader the index of its group's leader, which is its own if it is in no group
   */
  public record Entry(Attr attr, @Nullable String name, int leader) {}

  /**
   * The machine and the program that recorded.
   *
   * @param tool the program and its version, such as {@code perf 6.1.187}
   * @param cpus the number of CPUs online, or 0
   */
  public record Recorder(
      @Nullable String tool,
      @Nullable String arch,
      @Nullable String osrelease,
      @Nullable String cpu,
      @Nullable String cpuid,
      long cpus,
      List<String> command) {}
}
