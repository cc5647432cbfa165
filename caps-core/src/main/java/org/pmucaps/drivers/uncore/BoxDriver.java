package org.pmucaps.drivers.uncore;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.drivers.x86.Constraint;
import org.pmucaps.drivers.x86.Scheduler;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;

/** The driver of a box of Intel's uncore: which events fit its counters and its filter together. */
final class BoxDriver extends SharedPmu {
  /** The fixed counter is numbered after the general ones. */
  private static final int FIXED_COUNTER = Box.MOST_COUNTERS;

  private final Box box;
  private final BoundFact counters;
  private final Verdict.Missing description;

  BoxDriver(Binding binding) {
    super(binding);
    box = new Box(binding);
    counters = binding.fact("uncore.counters");
    description =
        new Verdict.Missing(
            UncorePlatform.FACT,
            "no rule describes the counters of "
                + binding.pmu().name()
                + " on this CPU; check --live asks the kernel");
  }

  boolean isFreeRunning() {
    return box.isFreeRunning();
  }

  boolean hasFreeRunningCounter(Run run) {
    if (!box.isFreeRunning()) {
      return false;
    }
    long config = run.event().get(Field.CONFIG);
    if (box.isDescribed()) {
      return box.hasFreeRunning(config);
    }
    if (!box.lists(config)) {
      run.doubt(description);
    }
    return true;
  }

  /** Returns the field of the filter on which the validated members disagree; empty if none. */
  String clashingFilter(Run run) {
    return box.filters().isEmpty() ? "" : clashingFilter(validated(run));
  }

  boolean isTooMany(Run run) {
    return hasCounters() && isTooMany(run, validated(run));
  }

  /** Returns whether there are counters enough, and yet a member gets none. */
  boolean hasClash(Run run) {
    List<OpenEvent> members = validated(run);
    return hasCounters() && !isTooMany(run, members) && assign(run, members) == null;
  }

  @Override
  public boolean hasCounters() {
    return !box.isFreeRunning();
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    return isTooMany(run, events) || !clashingFilter(events).isEmpty() ? null : assign(run, events);
  }

  @Override
  public String counterName(int counter) {
    return counter == FIXED_COUNTER ? "fixed" : super.counterName(counter);
  }

  private String clashingFilter(List<OpenEvent> events) {
    for (Filter filter : box.filters()) {
      for (int i = 1; i < events.size(); i++) {
        for (int j = 0; j < i; j++) {
          if (filter.separates(events.get(i), events.get(j))) {
            return filter.name();
          }
        }
      }
    }
    return "";
  }

  private boolean isTooMany(Run run, List<OpenEvent> events) {
    int general = 0;
    for (OpenEvent event : events) {
      general += event.get(Field.CONFIG) == Box.FIXED_EVENT ? 0 : 1;
    }
    return general > 1 && general > run.number(counters);
  }

  private int @Nullable [] assign(Run run, List<OpenEvent> events) {
    // Every box has a counter 0, so a lone event needs no count.
    boolean lone = events.size() <= 1;
    if (!lone && !box.isDescribed()) {
      run.doubt(description);
    }
    long any = lone ? 1 : (1L << Math.min(run.number(counters), FIXED_COUNTER)) - 1;
    Constraint[] wanted = new Constraint[events.size()];
    for (int i = 0; i < wanted.length; i++) {
      long config = events.get(i).get(Field.CONFIG);
      long limit = config == Box.FIXED_EVENT ? 1L << FIXED_COUNTER : box.limit(config);
      wanted[i] = Constraint.of(limit != 0 ? limit : any);
    }
    return Scheduler.assign(wanted, wanted.length, wanted.length);
  }
}
