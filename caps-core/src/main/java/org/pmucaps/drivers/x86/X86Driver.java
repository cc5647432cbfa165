package org.pmucaps.drivers.x86;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.drivers.tables.CacheTable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Scheduling;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * A core PMU of x86. A vendor's {@code [[driver]]} lists the stages {@code x86.init}, {@code
 * x86.hw_config}, {@code x86.event} and {@code x86.validate} with its own, and sets {@code
 * tries_any_type}.
 */
public abstract class X86Driver extends Driver {
  private final Binding binding;
  private final long type;
  private final Stage init;
  private final Stage hwConfig;
  private final Stage lookUp;
  private final Stage validate;
  private final GenericCodes generic;
  private final BoundFact watchdogHoldsCounter;

  // Made late, as its facts ask the finished driver. Racing threads store equal, immutable objects.
  private @Nullable Counters counters;

  protected X86Driver(Binding binding) {
    super(binding);
    this.binding = binding;
    type = binding.pmu().type();
    init = ownStage("x86.init");
    hwConfig = ownStage("x86.hw_config");
    lookUp = ownStage("x86.event");
    validate = ownStage("x86.validate");
    generic = new GenericCodes(binding.pmu());
    watchdogHoldsCounter = binding.fact("watchdog.holds_counter");
  }

  /**
   * Does the vendor's {@code hw_config}, which calls {@link #checkAttr} and then {@link
   * #lookUpCode}.
   */
  protected abstract boolean configure(Run run);

  /** Returns the counters that the event may use, once {@link #configure} has accepted it. */
  protected abstract Constraint constraint(Run run);

  /** Returns the CPU's cache events; or null, having left a doubt, if they are not known. */
  protected abstract @Nullable CacheTable cacheTable(Run run);

  /** Returns what can be said of {@code x86.counters} without the kernel's log. */
  protected abstract FactValue generalCountersUnlogged();

  /** Returns what can be said of {@code x86.fixed_counters} without the kernel's log. */
  protected abstract FactValue fixedCountersUnlogged();

  protected X86Event newEvent() {
    return new X86Event();
  }

  /** Returns how many topdown metrics can run at once. */
  protected int mostMetrics(Run run) {
    return 0;
  }

  /** Returns the counters that the NMI watchdog's cycles event may use. */
  protected Constraint watchdog(Run run) {
    return Constraint.of(generalCounters(run));
  }

  /**
   * Returns how many events may be on general counters while these run, or -1 if something other
   * than counters keeps them from running together.
   *
   * @param limit the number if nothing interferes
   */
  protected int generalLimitWhileRunning(Run run, List<OpenEvent> events, int limit) {
    return limit;
  }

  @Override
  protected final boolean init(Run run) {
    OpenEvent event = run.event();
    long asked = event.get(Field.TYPE);
    if (asked != type && asked != Attr.HARDWARE && asked != Attr.HW_CACHE) {
      return run.decline();
    }
    X86Event state = newEvent();
    event.setState(state);
    if (!passes(run, init) || !configure(run)) {
      return false;
    }
    state.setConstraint(constraint(run));
    state.fit =
        state.constraint().weight() == 0
            ? Fit.NO_COUNTER
            : event.isLeader() ? Fit.FITS : fitOfGroup(run);
    return passes(run, validate);
  }

  /** Does the checks of {@code x86_pmu_hw_config}, and notes a raw event's code. */
  protected final boolean checkAttr(Run run) {
    OpenEvent event = run.event();
    if (isRaw(event)) {
      X86Event.of(event).setCode(event.get(Field.CONFIG));
    }
    return passes(run, hwConfig);
  }

  /** Does {@code x86_setup_perfctr}: gives a generic or cache event its code. */
  protected final boolean lookUpCode(Run run) {
    OpenEvent event = run.event();
    if (isRaw(event)) {
      return true;
    }
    long config = event.get(Field.CONFIG);
    X86Event state = X86Event.of(event);
    if (event.get(Field.TYPE) == Attr.HARDWARE) {
      state.setCode(GenericCodes.isInRange(config) ? generic.code(run, (int) config) : 0);
      return passes(run, lookUp);
    }
    CacheTable table = CacheTable.isInRange(config) ? cacheTable(run) : null;
    state.setCode(table == null ? CacheTable.UNSUPPORTED : table.code(config));
    if (!passes(run, lookUp)) {
      return false;
    }
    event.set(Field.CONFIG1, table == null ? 0 : table.config1(config));
    return true;
  }

  protected final boolean isRaw(OpenEvent event) {
    return event.get(Field.TYPE) == type;
  }

  /** Returns the general counters, as bits of a {@link Constraint}. */
  public final long generalCounters(Run run) {
    return counters().general(run);
  }

  /** Returns the fixed counters, as bits of a {@link Constraint}. */
  public final long fixedCounters(Run run) {
    return counters().fixed(run);
  }

  /** Returns whether an earlier member of a group is counted when a new one is validated. */
  public static boolean isValidated(OpenEvent member) {
    return member.pmu().driver() instanceof X86Driver
        && (member.isLeader() || !member.has(Field.DISABLED));
  }

  @Override
  public final boolean hasWorkedOut(OpenEvent event) {
    return event.hasState(X86Event.class);
  }

  @Override
  public final boolean hasCounters() {
    return true;
  }

  @Override
  public final int @Nullable [] place(Run run, List<OpenEvent> events) {
    boolean watched = run.is(watchdogHoldsCounter);
    if (Scheduling.isShutOutByExclusive(events, watched)) {
      return null;
    }
    int first = watched ? 1 : 0;
    Constraint[] wanted = new Constraint[first + events.size()];
    if (watched) {
      wanted[0] = watchdog(run);
    }
    int metrics = 0;
    for (int i = 0; i < events.size(); i++) {
      X86Event event = X86Event.of(events.get(i));
      wanted[first + i] = event.constraint();
      metrics += event.isMetric() ? 1 : 0;
    }
    int limit = generalLimitWhileRunning(run, events, generalLimit(run));
    if (limit < 0 || isTooMany(run, wanted.length, metrics)) {
      return null;
    }
    int[] assigned = Scheduler.assign(wanted, wanted.length, limit - pairs(wanted, wanted.length));
    return assigned == null ? null : Arrays.copyOfRange(assigned, first, assigned.length);
  }

  @Override
  public String counterName(int counter) {
    return counter < Constraint.FIRST_FIXED
        ? "counter " + counter
        : "fixed " + (counter - Constraint.FIRST_FIXED);
  }

  /** Does {@code validate_group}, which knows nothing of the watchdog. */
  private Fit fitOfGroup(Run run) {
    List<OpenEvent> group = run.group();
    Constraint[] wanted = new Constraint[group.size() + 1];
    int count = 0;
    int metrics = 0;
    int general = 0;
    for (int i = 0; i <= group.size(); i++) {
      if (i == group.size() || isValidated(group.get(i))) {
        X86Event member = X86Event.of(i == group.size() ? run.event() : group.get(i));
        wanted[count++] = member.constraint();
        metrics += member.isMetric() ? 1 : 0;
        general += (member.constraint().counters() & ~Constraint.GENERAL) == 0 ? 1 : 0;
      }
    }
    int limit = generalLimit(run) - pairs(wanted, count);
    if (general > limit || isTooMany(run, count, metrics)) {
      return Fit.TOO_MANY;
    }
    return Scheduler.assign(wanted, count, limit) == null ? Fit.CLASH : Fit.FITS;
  }

  private int generalLimit(Run run) {
    return Long.SIZE - Long.numberOfLeadingZeros(generalCounters(run));
  }

  private boolean isTooMany(Run run, int events, int metrics) {
    int beyondGeneral = events - metrics - Long.bitCount(generalCounters(run));
    return (metrics > 0 && metrics > mostMetrics(run))
        || (beyondGeneral > 0 && beyondGeneral > Long.bitCount(fixedCounters(run)));
  }

  private static int pairs(Constraint[] wanted, int count) {
    int pairs = 0;
    for (int i = 0; i < count; i++) {
      pairs += wanted[i].pair() ? 1 : 0;
    }
    return pairs;
  }

  private Counters counters() {
    Counters known = counters;
    if (known == null) {
      known = new Counters(binding);
      counters = known;
    }
    return known;
  }

  /** What validation finds. */
  enum Fit {
    FITS,
    NO_COUNTER,
    TOO_MANY,
    CLASH
  }
}
