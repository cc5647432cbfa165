package org.pmucaps.drivers.intel;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.pmucaps.drivers.x86.Constraint;
import org.pmucaps.drivers.x86.X86Driver;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Field;
import org.pmucaps.rules.Table;
import org.pmucaps.text.Numbers;

/** Finds the counters that an event may use, as the driver's {@code get_event_constraints} does. */
final class CounterChoice {
  static final int BTS = 47;
  static final int FIRST_METRIC = 48;
  static final int GUEST_LBR = 58;

  private static final int SLOTS = 3;
  private static final long CHECKPOINT_COUNTER = 1 << 2;
  private static final long TSX_COUNTER = 1 << 3;
  private static final long BRANCH_COUNTERS = 1 << 19;

  private final X86Driver driver;
  private final EventTable<Row> fixed;
  private final EventTable<Row> general;
  private final EventTable<Row> pebs;
  private final List<Long> preciseCycles;
  private final Distribution distribution;
  private final long metrics;
  private final long withheld;
  private final long branchCounters;
  private final BoundExpression pebsOnAnyEvent;
  private final BoundFact clipsToCounters;
  private final BoundFact checksSlots;
  private final BoundFact tremontClaims;
  private final BoundExpression narrowsMember;

  CounterChoice(Binding binding, Table core, X86Driver driver) {
    this.driver = driver;
    fixed =
        new EventTable<>(
            binding, core.tables("fixed_events"), EventSelect.NOT_ON_FIXED, Row.READER);
    general = new EventTable<>(binding, core.tables("constraints"), 0, Row.READER);
    pebs = new EventTable<>(binding, core.tables("pebs"), EventSelect.NOT_WITH_PEBS, Row.READER);
    preciseCycles = core.numbers("precise_cycles");
    distribution = core.choice("distribution", Distribution.NONE);
    metrics = core.number("metrics", 0);
    Map<String, String> files = binding.pmu().files();
    withheld =
        files.getOrDefault("allow_tsx_force_abort", "").strip().equals("0") ? TSX_COUNTER : 0;
    String logged = files.getOrDefault("caps/branch_counter_nr", "").strip();
    branchCounters = (1L << Numbers.tryParse(logged).orElse(0)) - 1;
    pebsOnAnyEvent = binding.condition(core.expression("pebs_on_any_event", "intel.adaptive_pebs"));
    clipsToCounters = binding.fact("kernel.intel_counter_masks");
    checksSlots = binding.fact("kernel.intel_golden_cove");
    tremontClaims = binding.fact("kernel.intel_tremont_claims_registers");
    narrowsMember = binding.condition("intel.branch_counter_member_is_placed");
  }

  static boolean countsInBranches(OpenEvent event) {
    return (event.get(Field.BRANCH_SAMPLE_TYPE) & BRANCH_COUNTERS) != 0;
  }

  /** Returns the counters for the event being opened, and notes how it claims its registers. */
  long counters(Run run, IntelEvent state) {
    OpenEvent event = run.event();
    long precise = event.get(Field.PRECISE_IP);
    long code = state.code();
    if (precise != 0
        && !preciseCycles.isEmpty()
        && (code & (EventSelect.EVENT_AND_UMASK | EventSelect.THRESHOLD)) == EventSelect.CYCLES) {
      // These cores cannot sample cycles precisely, so an event that fires each cycle stands in.
      code ^= EventSelect.CYCLES ^ preciseCycles.get(precise < 3 ? 0 : preciseCycles.size() - 1);
    }
    long counters;
    if (EventSelect.isPlain(code, EventSelect.GUEST_LBR) || state.isBts) {
      state.claim = IntelEvent.Claim.NONE;
      counters = 1L << (state.isBts ? BTS : GUEST_LBR);
    } else {
      counters = precise == 0 ? plain(run, state, code) : precise(run, state, code);
    }
    if (countsInBranches(event) && (event.isLeader() || run.holds(narrowsMember))) {
      counters &= branchCounters;
    }
    if ((code & EventSelect.CHECKPOINTED) != 0) {
      counters &= CHECKPOINT_COUNTER;
    }
    if (precise != 0) {
      counters = distribution.counters(event, code, counters);
      state.claim = distribution.claim(event, code);
      if (distribution == Distribution.TREMONT
          && state.claimsRegisters()
          && precise == 3
          && !run.is(tremontClaims)) {
        state.claim = IntelEvent.Claim.NONE;
      }
    }
    return counters & ~withheld;
  }

  long watchdog(Run run) {
    long secondFixed = 2L << Constraint.FIRST_FIXED;
    return (driver.generalCounters(run) | (driver.fixedCounters(run) & secondFixed)) & ~withheld;
  }

  private long precise(Run run, IntelEvent state, long code) {
    Row row = pebs.find(run, code);
    if (row != null) {
      state.leaks = row.leaks;
      return row.counters;
    }
    return run.holds(pebsOnAnyEvent) ? plain(run, state, code) : 0;
  }

  private long plain(Run run, IntelEvent state, long code) {
    Row row = fixed.find(run, code);
    if (row != null) {
      // A code with no event number is made up to name the fixed counter, and counts nowhere else.
      boolean madeUp = (code & EventSelect.EVENT) == 0;
      return present(run, row.counters) | (madeUp ? 0 : driver.generalCounters(run));
    }
    int metric = EventSelect.metric(code);
    if (metric >= 0 && metric < metrics) {
      boolean hasSlots = present(run, 1L << (Constraint.FIRST_FIXED + SLOTS)) != 0;
      return hasSlots ? 1L << (FIRST_METRIC + metric) : 0;
    }
    row = general.find(run, code);
    long all = driver.generalCounters(run);
    if (row == null) {
      return all;
    }
    state.leaks = row.leaks;
    return (row.counters & ~all) != 0 && run.is(clipsToCounters)
        ? row.counters & all
        : row.counters;
  }

  /** Returns a fixed counter's bit if the driver takes the PMU to have it, or else 0. */
  private long present(Run run, long counter) {
    boolean isSlots = counter == 1L << (Constraint.FIRST_FIXED + SLOTS);
    return isSlots && !run.is(checksSlots) ? counter : counter & driver.fixedCounters(run);
  }

  private record Row(long counters, boolean leaks) {
    static final Function<Table, Row> READER = Row::read;

    private static Row read(Table row) {
      long counters = row.has("fixed") ? 1L << (Constraint.FIRST_FIXED + row.number("fixed")) : 0;
      if (row.has("counters")) {
        for (int counter : CpuSet.parse(row.text("counters")).toList()) {
          counters |= 1L << counter;
        }
      }
      return new Row(counters, row.flag("leaks"));
    }
  }
}
