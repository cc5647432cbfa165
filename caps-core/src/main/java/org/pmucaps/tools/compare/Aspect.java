package org.pmucaps.tools.compare;

import java.util.Comparator;

/**
 * One thing about a machine that can change.
 *
 * @param pmu the PMU that it belongs to; empty if it is the whole machine's
 */
public record Aspect(Kind kind, String pmu, String name) implements Comparable<Aspect> {
  private static final Comparator<Aspect> ORDER =
      Comparator.comparing(Aspect::kind).thenComparing(Aspect::pmu).thenComparing(Aspect::name);

  /** In the order of a report. */
  public enum Kind {
    PMU,
    FORMAT,
    EVENT,
    /** An event's scale, unit and the like. */
    UNIT,
    FIXED_FIELD,
    CAPABILITY,
    CPUS,
    /** What a PMU's driver shows of it, such as the number of its counters. */
    TRAIT,
    TRACEPOINT,
    PERMISSION,
    FACT,
    RULE,
    /** The type numbers of PMUs, which depend on the boot. */
    TYPE
  }

  @Override
  public int compareTo(Aspect other) {
    return ORDER.compare(this, other);
  }
}
