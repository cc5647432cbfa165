package org.pmucaps.engine.syscall;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.DriverSpec;

/**
 * Finds an event's PMU as {@code perf_init_event} does: by its type, or else by asking each PMU
 * until one answers other than ENOENT.
 */
final class PmuSearch {
  private static final int EXTENDED_TYPE_SHIFT = 32;
  private static final long FIRST_DYNAMIC_TYPE = 6;

  private final Pmus pmus;
  final Stage noPmu;
  private final BoundFact extendedType;
  private final BoundFact clockPmus;

  PmuSearch(Binding whole, Pmus pmus) {
    this.pmus = pmus;
    this.noPmu = whole.stage(CoreStage.NO_PMU.id());
    this.extendedType = whole.fact("kernel.extended_type");
    this.clockPmus = whole.fact("kernel.clock_pmus");
  }

  /** Returns whether a PMU accepts the event. If none does, {@link Run#refusal} says why. */
  boolean find(Run run) {
    OpenEvent event = run.event();
    long type = event.get(Field.TYPE);
    boolean extended = false;
    if (type == Attr.HARDWARE || type == Attr.HW_CACHE) {
      long named = event.get(Field.CONFIG) >>> EXTENDED_TYPE_SHIFT;
      extended = named != 0 && run.is(extendedType);
      type = extended ? named : Attr.RAW;
      if (extended) {
        event.set(Field.CONFIG, event.get(Field.CONFIG) & ((1L << EXTENDED_TYPE_SHIFT) - 1));
      }
    }
    // Until the clocks became PMUs, the software PMU could not be looked up by its type.
    if (extended && type == Attr.SOFTWARE && !run.is(clockPmus)) {
      return findUnlisted(run, type, true, null);
    }
    Misses misses = null;
    for (BoundPmu pmu = pmus.ofType(type); pmu != null; pmu = pmus.ofType(type)) {
      if (extended
          && type != Attr.RAW
          && !run.holds(pmu.has(DriverSpec.Capability.EXTENDED_TYPE))) {
        return refuse(run, noPmu);
      }
      int mark = run.listener().mark();
      if (offer(run, pmu)) {
        return true;
      }
      if (!Misses.isMiss(run)) {
        return false;
      }
      misses = Misses.add(misses, run, mark);
      if (extended || event.get(Field.TYPE) == type) {
        return misses.report(run, noPmu);
      }
      type = event.get(Field.TYPE);
    }
    return findUnlisted(run, type, extended, misses);
  }

  private boolean findUnlisted(Run run, long type, boolean extended, @Nullable Misses missesSoFar) {
    OpenEvent event = run.event();
    pmus.unplaced().forEach(run::doubt);
    // The two software clocks take the first dynamic types, and have no folder.
    long clock = type - FIRST_DYNAMIC_TYPE;
    if ((clock == 0 || clock == 1) && run.is(clockPmus)) {
      if (extended || event.get(Field.CONFIG) != clock) {
        return refuse(run, noPmu);
      }
      event.set(Field.TYPE, Attr.SOFTWARE);
      return find(run);
    }
    Misses misses = missesSoFar;
    List<BoundPmu> candidates = pmus.tryingAnyType();
    boolean newestFirst = candidates.size() > 1 && run.is(clockPmus);
    for (int i = 0; i < candidates.size(); i++) {
      int mark = run.listener().mark();
      if (offer(run, candidates.get(newestFirst ? candidates.size() - 1 - i : i))) {
        return true;
      }
      if (!Misses.isMiss(run)) {
        return false;
      }
      misses = Misses.add(misses, run, mark);
    }
    return misses == null ? refuse(run, noPmu) : misses.report(run, noPmu);
  }

  /** Answers ENOENT, also where a hidden type or config leaves every rule for it undecided. */
  private static boolean refuse(Run run, Stage noPmu) {
    return run.passes(noPmu) && run.decline();
  }

  private boolean offer(Run run, BoundPmu pmu) {
    Verdict.Missing gap = pmus.gapIn(pmu.pmu());
    if (gap != null) {
      run.doubt(gap);
    }
    OpenEvent event = run.event();
    event.setPmu(pmu);
    if (!pmu.fixesFields) {
      return pmu.driver().takes(run) && run.passes(pmu.capabilityChecks);
    }
    // The driver sees its fixed values; the core, and any PMU that is tried next, see what was
    // asked.
    event.takeFixedFields();
    boolean accepted = pmu.driver().takes(run);
    pmu.pmu().fixed().keySet().forEach(field -> event.set(field, event.asked().attr().get(field)));
    return accepted && run.passes(pmu.capabilityChecks);
  }

  /**
   * The best reason among the ENOENTs so far: the first from a PMU that serves the event's CPU.
   *
   * @param restore gives the listener back what was found while that PMU was tried
   */
  private record Misses(@Nullable BoundRule rule, boolean servesCpu, Runnable restore) {
    static boolean isMiss(Run run) {
      BoundRule rule = run.refusal();
      return rule == null || rule.errno == Errno.ENOENT;
    }

    static Misses add(@Nullable Misses best, Run run, int mark) {
      Runnable restore = run.listener().setAsideSince(mark);
      CpuSet cpus = run.event().pmu().pmu().cpus();
      boolean serves = cpus == null || run.cpu() == -1 || cpus.contains(run.cpu());
      boolean better =
          best == null
              || (run.refusal() != null && (best.rule == null || (serves && !best.servesCpu)));
      return best == null || better ? new Misses(run.refusal(), serves, restore) : best;
    }

    boolean report(Run run, Stage noPmu) {
      if (rule == null) {
        return refuse(run, noPmu);
      }
      restore.run();
      run.setRefusal(rule);
      return false;
    }
  }
}
