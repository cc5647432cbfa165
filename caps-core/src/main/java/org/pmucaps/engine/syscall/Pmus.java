package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.DriverSpec;
import org.pmucaps.rules.ValueType;

/** A machine's PMUs as the kernel looks them up, each bound to its driver when first needed. */
public final class Pmus {
  private static final int DIRECT_TYPES = 64;
  private static final SysfsPmu SOFTWARE = SysfsPmu.bare("software", Attr.SOFTWARE);

  private final Binding whole;
  private final Map<Long, SysfsPmu> byType = new HashMap<>();
  private final List<Verdict.Missing> unplaced = new ArrayList<>();
  private final Map<String, Verdict.Missing> gaps;
  private final Map<String, BoundPmu> bound = new ConcurrentHashMap<>();

  // Racing threads store equal objects, whose fields are final.
  private final @Nullable BoundPmu[] direct = new BoundPmu[DIRECT_TYPES];
  private final boolean[] directExists = new boolean[DIRECT_TYPES];
  private volatile @Nullable List<BoundPmu> tryingAnyType;

  public Pmus(Binding whole) {
    this.whole = whole;
    this.gaps = whole.machine().pmuGaps();
    whole.machine().pmuGap().ifPresent(unplaced::add);
    for (SysfsPmu pmu : whole.machine().pmus().values()) {
      if (pmu.type() != SysfsPmu.NO_TYPE) {
        byType.putIfAbsent(pmu.type(), pmu);
      } else if (!gaps.containsKey(pmu.name())) {
        unplaced.add(new Verdict.Missing("the type of " + pmu.name(), pmu.path("type")));
      }
    }
    // Every kernel with perf has it, whatever a hand-made tree leaves out.
    byType.putIfAbsent(SOFTWARE.type(), SOFTWARE);
    for (int type = 0; type < DIRECT_TYPES; type++) {
      directExists[type] = byType.containsKey((long) type);
    }
  }

  @Nullable BoundPmu ofType(long type) {
    if (type >= DIRECT_TYPES) {
      SysfsPmu pmu = byType.get(type);
      return pmu == null ? null : of(pmu);
    }
    BoundPmu pmu = direct[(int) type];
    if (pmu == null && directExists[(int) type]) {
      pmu = of(Objects.requireNonNull(byType.get(type)));
      direct[(int) type] = pmu;
    }
    return pmu;
  }

  public BoundPmu of(SysfsPmu pmu) {
    BoundPmu known = bound.get(pmu.name());
    if (known != null) {
      return known;
    }
    BoundPmu made = new BoundPmu(whole.of(pmu, driverOf(pmu)));
    BoundPmu raced = bound.putIfAbsent(pmu.name(), made);
    return raced == null ? made : raced;
  }

  /** Returns the PMUs that may answer for a type that is not theirs, oldest first. */
  List<BoundPmu> tryingAnyType() {
    List<BoundPmu> pmus = tryingAnyType;
    if (pmus == null) {
      pmus = new ArrayList<>();
      for (SysfsPmu pmu : new TreeMap<>(byType).values()) {
        DriverSpec driver = driverOf(pmu);
        if (driver.triesAnyType() || (driver.name().equals(DriverSpec.UNKNOWN) && pmu.isCore())) {
          pmus.add(of(pmu));
        }
      }
      // Types follow the order of registration, except that cpu_core has the raw one.
      if (pmus.size() > 1 && pmus.get(1).pmu().name().equals("cpu_atom")) {
        Collections.swap(pmus, 0, 1);
      }
      tryingAnyType = pmus;
    }
    return pmus;
  }

  /** Returns what was not read, and may hide a PMU of any type. */
  List<Verdict.Missing> unplaced() {
    return unplaced;
  }

  /** Returns what was not read of a PMU's folder, by which its driver is judged. */
  Verdict.@Nullable Missing gapIn(SysfsPmu pmu) {
    return gaps.isEmpty() || pmu.type() == Attr.SOFTWARE ? null : gaps.get(pmu.name());
  }

  private DriverSpec driverOf(SysfsPmu pmu) {
    DriverSpec chosen = null;
    for (DriverSpec driver : whole.book().driversNaming(pmu.name())) {
      if (!driver.name().equals(DriverSpec.UNKNOWN)
          && whole
              .of(pmu, driver)
              .compiler()
              .compile(driver.where(), "when", driver.when(), ValueType.BOOLEAN)
              .isAlways()) {
        chosen = driver;
      }
    }
    return chosen != null ? chosen : whole.book().driver(DriverSpec.UNKNOWN);
  }
}
