package org.pmucaps.input.events;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.text.SafeText;

/** A version of perf. The sources that were read are 5.10, 6.1, 6.12 and 7.3. */
public record PerfVersion(KernelRelease series) {
  public static final PerfVersion NEWEST = parse("7.3");

  private static final List<PerfVersion> READ =
      List.of(parse("5.10"), parse("6.1"), parse("6.12"), NEWEST);

  /** What perf has done since some version, and did not do before. */
  public enum Feature {
    MEMORY_EVENTS_ON_ARM(5, 11),
    WEIGHT_STRUCT(5, 12),
    REFUSES_TWO_RATES(5, 13),
    SLOTS_LEAD_THEIR_GROUP(5, 17),
    CALL_CHAIN_DEPTH(5, 19),
    LOCK_CONTENTION(5, 19),
    USER_AND_SYSTEM_TIME(5, 19),
    LOST_COUNT(6, 1),
    MEMORY_EVENTS_ON_AMD(6, 1),
    BPF_FILTERS(6, 4),
    REGROUPS(6, 4),
    TOPDOWN_FROM_METRICS(6, 4),
    DEFAULT_EXCLUDES_HYPERVISOR(6, 5),
    BRANCH_COUNTERS(6, 8),
    FALLS_BACK_TO_TASK_CLOCK(6, 8),
    NO_DUMMY_FOR_COMPUTED_VALUES(6, 12),
    INHERITS_SAMPLED_READS(6, 13),
    ADDS_SLOTS(6, 17),
    BUILD_IDS_IN_MMAPS(6, 17),
    FILTERS_USERS_IN_BPF(6, 17),
    STAT_SKIPS_ANY_FAILURE(6, 18),
    RECORD_SKIPS_FAILURES(6, 19),
    DEFAULTS_FROM_METRICS(6, 19),

    PREFERS_ALIASES(6, 19);

    private final int major;
    private final int minor;

    Feature(int major, int minor) {
      this.major = major;
      this.minor = minor;
    }
  }

  /** Reads the start of what {@code perf --version} prints after "perf version". */
  public static PerfVersion parse(String text) {
    return new PerfVersion(
        KernelRelease.parse(text.strip())
            .orElseThrow(
                () ->
                    new InputException(
                        "expected a version of perf such as 6.1, not " + SafeText.quoted(text)))
            .branch());
  }

  /**
   * Returns the versions that a machine's perf may be like, the likeliest first. Distributions
   * build it from their kernel's tree, so one that adds later features to its kernel adds them to
   * perf too.
   */
  public static List<PerfVersion> on(MachineSnapshot machine) {
    FactValue release = MachineFact.KERNEL_RELEASE.on(machine);
    if (!release.isKnown()) {
      return List.of(NEWEST, READ.get(2), READ.get(1), READ.get(0));
    }
    PerfVersion own = parse((String) release.value());
    // Debian's backports keep older kernels, but only the newest perf.
    boolean backport =
        MachineFact.KERNEL_DISTRIBUTION.on(machine).is("debian")
            && READ.get(2).isBefore(own)
            && own.isBefore(NEWEST);
    return backport ? List.of(own, NEWEST) : own.asBuiltFor(machine);
  }

  /**
   * Returns the versions that a perf which gives this one as its own may be like, the newest first.
   */
  public List<PerfVersion> asBuiltFor(MachineSnapshot machine) {
    FactValue release = MachineFact.KERNEL_RELEASE.on(machine);
    if (!MachineFact.KERNEL_BACKPORTS.on(machine).is(true)
        || !release.isKnown()
        || !equals(parse((String) release.value()))) {
      return List.of(this);
    }
    return Stream.concat(
            Stream.of(this).filter(own -> !own.isBefore(READ.get(0))),
            READ.stream().filter(this::isBefore).limit(2))
        .sorted(Comparator.comparing(PerfVersion::series).reversed())
        .toList();
  }

  public boolean has(Feature feature) {
    return !series.isBefore(feature.major, feature.minor);
  }

  public boolean isBefore(PerfVersion other) {
    return series.compareTo(other.series) < 0;
  }

  /** Returns the size of its own {@code struct perf_event_attr}. */
  public int attrSize() {
    return series.isBefore(5, 13)
        ? 120
        : series.isBefore(6, 3) ? 128 : series.isBefore(6, 19) ? 136 : 144;
  }

  @Override
  public String toString() {
    return series.toString();
  }
}
