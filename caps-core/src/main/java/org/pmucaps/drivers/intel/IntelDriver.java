package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.drivers.tables.CacheTable;
import org.pmucaps.drivers.x86.Constraint;
import org.pmucaps.drivers.x86.X86Driver;
import org.pmucaps.drivers.x86.X86Event;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;

/** Intel's core PMU, or one of a hybrid CPU's. */
final class IntelDriver extends X86Driver {
  private static final Verdict.Missing TABLES =
      new Verdict.Missing(
          "the driver's tables for this CPU",
          "no rule has them; check --live asks the kernel, and --rules can add them");
  private static final Verdict.Missing CPUID_COUNTERS =
      new Verdict.Missing(
          "the counters that CPUID allows for this feature",
          "no file shows them; check --live asks the kernel");

  private final Binding binding;
  private final boolean hybrid;
  private final long transactional;
  private final Stage period;
  private final Stage[] hwConfig;
  private final Stage sharing;

  // Made late, as they use terms that ask the finished driver. Racing threads store equal objects.
  private volatile @Nullable Bound bound;

  IntelDriver(Binding binding) {
    super(binding);
    this.binding = binding;
    hybrid = binding.pmu().cpus() != null;
    transactional =
        binding.pmu().formats().containsKey("in_tx")
            ? EventSelect.IN_TX | EventSelect.CHECKPOINTED
            : 0;
    period = ownStage("intel.period");
    hwConfig =
        new Stage[] {
          ownStage("intel.registers"),
          ownStage("intel.bts"),
          ownStage("intel.lbr"),
          ownStage("intel.pebs"),
          ownStage("intel.reload"),
          ownStage("intel.topdown"),
          ownStage("intel.threads")
        };
    sharing = ownStage("intel.sharing");
  }

  @Override
  protected X86Event newEvent() {
    return new IntelEvent();
  }

  @Override
  protected boolean configure(Run run) {
    if (!checkAttr(run) || !passes(run, period) || !lookUpCode(run)) {
      return false;
    }
    Bound bound = bound();
    OpenEvent event = run.event();
    IntelEvent state = IntelEvent.of(event);
    if (!bound.tables.known.isAlways()
        && run.holds(bound.restsOnTables)
        && !run.holds(bound.tables.known)) {
      run.doubt(TABLES);
    }
    if (event.get(Field.TYPE) != Attr.HARDWARE) {
      state.register = bound.tables.registers.of(run, state.code());
      state.config1 = state.register == null ? 0 : event.get(Field.CONFIG1);
    }
    for (Stage stage : hwConfig) {
      if (!passes(run, stage)) {
        return false;
      }
    }
    settle(run, state, bound);
    return !state.claimsRegisters() || event.isLeader() || passes(run, sharing);
  }

  /** Works out what an accepted event needs of the hardware. */
  private void settle(Run run, IntelEvent state, Bound bound) {
    OpenEvent event = run.event();
    long config = event.get(Field.CONFIG);
    long kept =
        EventSelect.EVENT_AND_UMASK
            | EventSelect.THRESHOLD
            | (isRaw(event) ? EventSelect.ANY_THREAD : 0);
    state.setCode((state.code() & kept) | (config & transactional));
    state.isBts = event.get(Field.SAMPLE_PERIOD) == 1 && run.holds(bound.isBts);
    if (event.has(Field.BRANCH_SAMPLE_TYPE) && run.holds(bound.usesLbr)) {
      state.branchSelection =
          bound.tables.branchFilters.selection(run, event.get(Field.BRANCH_SAMPLE_TYPE));
    }
    if (EventSelect.metric(config) >= 0 && run.holds(bound.isMetric)) {
      state.markMetric();
    }
    if (!bound.restsOnCpuid.isNever() && run.holds(bound.restsOnCpuid)) {
      run.doubt(CPUID_COUNTERS);
    }
    state.setConstraint(Constraint.of(bound.tables.counters.counters(run, state)));
  }

  @Override
  protected Constraint constraint(Run run) {
    return IntelEvent.of(run.event()).constraint();
  }

  @Override
  protected @Nullable CacheTable cacheTable(Run run) {
    CacheTable table = bound().tables.cacheTable(run);
    if (table == null) {
      run.doubt(TABLES);
    }
    return table;
  }

  @Override
  protected FactValue generalCountersUnlogged() {
    return CounterCounts.general(binding);
  }

  @Override
  protected FactValue fixedCountersUnlogged() {
    return CounterCounts.fixed(binding);
  }

  @Override
  protected int mostMetrics(Run run) {
    return (int) run.number(bound().mostMetrics);
  }

  @Override
  protected Constraint watchdog(Run run) {
    return Constraint.of(bound().tables.counters.watchdog(run));
  }

  @Override
  protected int generalLimitWhileRunning(Run run, List<OpenEvent> events, int limit) {
    int claims = 0;
    boolean leaks = false;
    for (int i = 0; i < events.size(); i++) {
      IntelEvent event = IntelEvent.of(events.get(i));
      claims += event.claimsRegisters() ? 1 : 0;
      leaks |= event.leaks;
    }
    if ((claims > 1 && !takenAmong(events).isEmpty()) || (hybrid && spansCoreTypes(run))) {
      return -1;
    }
    return leaks && run.is(bound().guardsAgainstLeaks) ? limit / 2 : limit;
  }

  @Override
  public String counterName(int counter) {
    if (counter == CounterChoice.BTS) {
      return "BTS";
    } else if (counter == CounterChoice.GUEST_LBR) {
      return "LBR";
    }
    return counter >= CounterChoice.FIRST_METRIC
        ? "metric " + (counter - CounterChoice.FIRST_METRIC)
        : super.counterName(counter);
  }

  /**
   * Returns the kind of register that the event finds taken in its group; empty if there is none.
   */
  String takenRegister(Run run) {
    return takenAmong(run.membersWith(X86Driver::isValidated));
  }

  private String takenAmong(List<OpenEvent> events) {
    List<IntelEvent> claims = new ArrayList<>();
    for (OpenEvent event : events) {
      IntelEvent state = IntelEvent.of(event);
      if (state.claimsRegisters()) {
        claims.add(state);
      }
    }
    return bound().tables.registers.taken(claims);
  }

  /** Before 6.2 a group of two core types opens, and then waits for a CPU that is of both. */
  private boolean spansCoreTypes(Run run) {
    List<OpenEvent> group = run.group();
    boolean own = false;
    boolean other = false;
    for (int i = 0; i < group.size(); i++) {
      Driver driver = group.get(i).pmu().driver();
      own |= equals(driver);
      other |= driver instanceof IntelDriver && !equals(driver);
    }
    return own && other;
  }

  private Bound bound() {
    Bound known = bound;
    if (known == null) {
      known =
          new Bound(
              new CoreTables(binding, this),
              binding.condition("intel.rests_on_tables"),
              binding.condition("intel.rests_on_cpuid"),
              binding.condition("intel.is_bts"),
              binding.condition("intel.uses_lbr"),
              binding.condition("intel.is_metric"),
              binding.number(binding.spec().data(), "most_metrics"),
              binding.fact("intel.ht_workaround"));
      bound = known;
    }
    return known;
  }

  private record Bound(
      CoreTables tables,
      BoundExpression restsOnTables,
      BoundExpression restsOnCpuid,
      BoundExpression isBts,
      BoundExpression usesLbr,
      BoundExpression isMetric,
      BoundExpression mostMetrics,
      BoundFact guardsAgainstLeaks) {}
}
