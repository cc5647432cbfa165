package org.pmucaps.input.events;

import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** The PMUs that write a trace to an AUX area, which perf treats apart from the rest. */
public final class TracePmus {
  public static final String CORESIGHT = "cs_etm";
  public static final String INTEL_PT = "intel_pt";
  public static final String INTEL_BTS = "intel_bts";

  /** perf aims Intel PT's two packet periods at this encoding. */
  private static final int PREFERRED_PERIOD = 3;

  private TracePmus() {}

  public static boolean includes(SysfsPmu pmu) {
    return hasDefaults(pmu) || pmu.name().equals(INTEL_BTS) || pmu.name().startsWith("hisi_ptt");
  }

  public static boolean isSpe(SysfsPmu pmu) {
    return pmu.name().startsWith("arm_spe");
  }

  static boolean hasDefaults(SysfsPmu pmu) {
    return pmu.name().equals(CORESIGHT) || pmu.name().equals(INTEL_PT) || isSpe(pmu);
  }

  /** Returns the config that {@code pmu//} stands for: timing and branch packets, on Intel PT. */
  static long defaultConfig(SysfsPmu pmu) {
    if (!pmu.name().equals(INTEL_PT)) {
      return 0;
    }
    long config = bits(pmu, "tsc", 1);
    long mtcPeriods = capability(pmu, "mtc", 1) == 0 ? 0 : capability(pmu, "mtc_periods", 0);
    if (mtcPeriods != 0) {
      config |= bits(pmu, "mtc", 1) | bits(pmu, "mtc_period", nearestPeriod(mtcPeriods));
      long psbPeriods = capability(pmu, "psb_cyc", 1) == 0 ? 0 : capability(pmu, "psb_periods", 0);
      config |= psbPeriods == 0 ? 0 : bits(pmu, "psb_period", nearestPeriod(psbPeriods));
    }
    if (pmu.formats().containsKey("pt") && pmu.formats().containsKey("branch")) {
      config |= bits(pmu, "pt", 1) | bits(pmu, "branch", 1);
    }
    return config;
  }

  /** Picks the largest offered encoding up to the preferred one, or else the smallest above it. */
  private static int nearestPeriod(long offered) {
    long upToPreferred = offered & ((2L << PREFERRED_PERIOD) - 1);
    return Long.numberOfTrailingZeros(
        upToPreferred != 0 ? Long.highestOneBit(upToPreferred) : offered);
  }

  private static long bits(SysfsPmu pmu, String term, long value) {
    SysfsFormat format = pmu.formats().get(term);
    return format == null ? 0 : format.deposit(value);
  }

  private static long capability(SysfsPmu pmu, String name, long otherwise) {
    return Numbers.tryParse(pmu.caps().getOrDefault(name, "").strip(), 16).orElse(otherwise);
  }
}
