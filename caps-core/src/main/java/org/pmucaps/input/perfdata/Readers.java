package org.pmucaps.input.perfdata;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfdata.EtmMetadata.Tracer;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.KernelRelease;

/**
 * Which mainline versions of perf can read a recording, and why.
 *
 * @param needs what the file asks of its reader
 */
public record Readers(List<Need> needs) {
  /** The newest perf that this was checked against. */
  public static final KernelRelease NEWEST_KNOWN = version("7.3");

  private static final KernelRelease FIRST_WITH_PIPES = version("2.6.35");

  /** The first perf with each size of attr. That of 7.3 is still 144 bytes, unlike the kernel's. */
  private static final NavigableMap<Long, String> FIRST_WITH_ATTR_SIZE =
      new TreeMap<>(
          Map.of(
              64L, "2.6.31", 72L, "2.6.33", 80L, "3.4", 96L, "3.7", 104L, "3.19", 112L, "4.1", 120L,
              "5.5", 128L, "5.13", 136L, "6.3", 144L, "6.19"));

  /** The first perf with each run of record types. Up to 6.12 at least, it stops at a later one. */
  private static final NavigableMap<Integer, String> FIRST_WITH_RECORD =
      new TreeMap<>(
          Map.of(
              69, "3.19", 70, "4.2", 73, "4.5", 79, "4.7", 80, "4.14", 81, "5.2", 82, "6.0", 83,
              "6.16", 84, "6.17"));

  /**
   * One thing that a reader must understand.
   *
   * @param since the first perf that does, or null if none that is known does
   * @param fatal whether another perf refuses the file; if not, it reads it with something missing
   */
  public record Need(@Nullable KernelRelease since, boolean fatal, String why) {
    public boolean isMetBy(KernelRelease perf) {
      return since != null && !perf.isBefore(since.major(), since.minor());
    }
  }

  /** What one version of perf makes of the file. */
  public enum Answer {
    READS,
    REFUSES,
    /** Only a perf newer than any that is known could read it, and this one is. */
    UNKNOWN
  }

  public static Readers of(Recording recording) {
    List<Need> needs = new ArrayList<>();
    needs.add(attrSize(recording));
    Map.Entry<Integer, String> records = FIRST_WITH_RECORD.floorEntry(recording.newestRecord());
    if (records != null) {
      needs.add(required(records.getValue(), "it has records of type " + recording.newestRecord()));
    }
    if (recording.compressed()) {
      needs.add(required("5.2", "its samples are compressed; perf must be built with zstd"));
    }
    if (recording.cutOff()) {
      needs.add(new Need(null, true, "it is not whole"));
    }
    if (!recording.pipe()
        && !recording.tracingData()
        && recording.events().stream()
            .anyMatch(event -> event.attr().get(Field.TYPE) == Attr.TRACEPOINT)) {
      needs.add(
          new Need(null, true, "it has tracepoints, and no header section with their formats"));
    }
    EtmMetadata etm = recording.etm();
    if (etm != null) {
      addEtmNeeds(etm, needs);
      if (TracePid.of(recording, null)
          .filter(pid -> pid.register() == TracePid.Register.CONTEXTIDR_EL2)
          .isPresent()) {
        needs.add(
            new Need(
                version("5.13"),
                false,
                "its PIDs are in CONTEXTIDR_EL2, where an older perf does not look"));
      }
    }
    return new Readers(List.copyOf(needs));
  }

  /** Returns the oldest perf that reads the file; nothing if no known one does. */
  public Optional<KernelRelease> oldest() {
    List<Need> fatal = needs.stream().filter(Need::fatal).toList();
    return fatal.stream().anyMatch(need -> need.since() == null)
        ? Optional.empty()
        : fatal.stream()
            .flatMap(need -> Optional.ofNullable(need.since()).stream())
            .max(Comparator.naturalOrder())
            .or(() -> Optional.of(FIRST_WITH_PIPES));
  }

  public Answer answer(KernelRelease perf) {
    if (needs.stream().allMatch(need -> !need.fatal() || need.isMetBy(perf))) {
      return Answer.READS;
    }
    return NEWEST_KNOWN.isBefore(perf.major(), perf.minor()) ? Answer.UNKNOWN : Answer.REFUSES;
  }

  private static Need attrSize(Recording recording) {
    long size = ByteCursor.FIRST_ATTR_BYTES;
    for (Recording.Entry event : recording.events()) {
      size = Math.max(size, event.attr().get(Field.SIZE));
    }
    String attrs = "its attrs have " + size + " bytes";
    if (recording.pipe()) {
      return new Need(
          version("6.6"),
          false,
          attrs + ", and an older perf whose own differ may fail to match samples to events");
    }
    Map.Entry<Long, String> first = FIRST_WITH_ATTR_SIZE.ceilingEntry(size);
    return new Need(
        first == null ? null : version(first.getValue()),
        true,
        attrs + ", and perf refuses attrs larger than its own");
  }

  private static void addEtmNeeds(EtmMetadata etm, List<Need> needs) {
    String version = "its CoreSight metadata has version " + Long.toUnsignedString(etm.version());
    if (Long.compareUnsigned(etm.version(), EtmMetadata.NEWEST_VERSION) > 0) {
      needs.add(new Need(null, true, version));
      return;
    }
    String since = List.of("4.16", "5.13", "6.4").get((int) etm.version());
    needs.add(required(since, version + "; to decode it, perf must be built with OpenCSD"));
    if (etm.fault() != null) {
      needs.add(new Need(null, true, "its CoreSight metadata is damaged: " + etm.fault()));
    }
    if (etm.hasPidFormatWord()) {
      needs.add(
          new Need(
              null,
              true,
              "its version 0 blocks end with a PID-format word, which was proposed and never merged"));
    }
    if (has(etm, Tracer.UNKNOWN)) {
      needs.add(new Need(null, true, "one of its tracers has an unknown magic number"));
    }
    if (has(etm, Tracer.ETE)) {
      needs.add(required("5.15", "it describes ETE tracers"));
    }
  }

  private static boolean has(EtmMetadata etm, Tracer tracer) {
    return etm.blocks().stream().anyMatch(block -> block.tracer() == tracer);
  }

  private static Need required(String since, String why) {
    return new Need(version(since), true, why);
  }

  private static KernelRelease version(String text) {
    return KernelRelease.parse(text).orElseThrow();
  }
}
