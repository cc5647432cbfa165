package org.pmucaps.drivers.amd;

import java.util.List;
import org.pmucaps.drivers.tables.CacheTable;
import org.pmucaps.drivers.x86.Constraint;
import org.pmucaps.drivers.x86.X86Driver;
import org.pmucaps.drivers.x86.X86Event;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Table;

/** The core PMU of AMD and Hygon. */
final class AmdDriver extends X86Driver {
  private static final long EVENT_BITS = 0xf_0000_00ffL;

  /** Retired floating-point operations, of which a cycle can have more than one counter can add. */
  private static final long PAIRED_EVENT = 0x003;

  private static final long EVEN_COUNTERS = 0x5555_5555L;
  private static final long RETIRED_OPERATIONS = 0xc1;
  private static final long IBS_COUNTS_OPERATIONS = 1L << 19;
  private static final Constraint FIRST_COUNTER = Constraint.of(1);
  private static final Verdict.Missing FAMILY_15H =
      new Verdict.Missing(
          "the counters that each event of AMD's family 15h may use",
          "no rule describes them; check --live asks the kernel");

  private final Binding binding;
  private final Stage precise;
  private final Stage hwConfig;
  private final Stage branches;
  private final long ibsType;
  private final BoundFact zen;
  private final BoundFact pairs;
  private final BoundExpression usesBranchSampling;
  private final BoundExpression isFamily15h;
  private final CacheTable zenCaches;
  private final CacheTable olderCaches;

  AmdDriver(Binding binding) {
    super(binding);
    this.binding = binding;
    precise = ownStage("amd.precise");
    hwConfig = ownStage("amd.hw_config");
    branches = ownStage("amd.branches");
    ibsType = binding.machine().pmu("ibs_op").map(SysfsPmu::type).orElse(SysfsPmu.NO_TYPE);
    zen = binding.fact("amd.zen");
    pairs = binding.fact("amd.has_counter_pairs");
    usesBranchSampling = binding.condition("amd.uses_brs");
    isFamily15h = binding.condition("!amd.zen && cpu.flag('perfctr_core')");
    Table data = binding.spec().data();
    zenCaches = new CacheTable(List.of(data.table("zen_caches")));
    olderCaches = new CacheTable(List.of(data.table("older_caches")));
  }

  @Override
  protected boolean configure(Run run) {
    OpenEvent event = run.event();
    if (ibsType != SysfsPmu.NO_TYPE && event.has(Field.PRECISE_IP)) {
      return passes(run, precise) && forwardToIbs(run);
    }
    // IBS may be among the PMUs that were not read.
    if (ibsType == SysfsPmu.NO_TYPE && event.has(Field.PRECISE_IP)) {
      binding.machine().pmuGap().ifPresent(run::doubt);
    }
    return passes(run, hwConfig) && checkAttr(run) && lookUpCode(run) && passes(run, branches);
  }

  @Override
  protected Constraint constraint(Run run) {
    OpenEvent event = run.event();
    // Family 15h's constraints are not modelled: only a lone generic event is sure to fit.
    if ((isRaw(event) || !event.isLeader()) && run.holds(isFamily15h)) {
      run.doubt(FAMILY_15H);
    }
    if (run.holds(usesBranchSampling)) {
      return FIRST_COUNTER;
    }
    long all = generalCounters(run);
    return (X86Event.of(event).code() & EVENT_BITS) == PAIRED_EVENT && run.is(pairs)
        ? new Constraint(all >>> 1 & EVEN_COUNTERS, false, true)
        : Constraint.of(all);
  }

  @Override
  protected int generalLimitWhileRunning(Run run, List<OpenEvent> events, int limit) {
    if (events.size() > 1 && run.holds(isFamily15h)) {
      run.doubt(FAMILY_15H);
    }
    return limit;
  }

  @Override
  protected CacheTable cacheTable(Run run) {
    return run.is(zen) ? zenCaches : olderCaches;
  }

  @Override
  protected FactValue generalCountersUnlogged() {
    return AmdCoreFacts.counters(binding);
  }

  @Override
  protected FactValue fixedCountersUnlogged() {
    return FactValue.inferred(0, "AMD's cores have none");
  }

  private boolean forwardToIbs(Run run) {
    OpenEvent event = run.event();
    event.set(
        Field.CONFIG, event.get(Field.CONFIG) == RETIRED_OPERATIONS ? IBS_COUNTS_OPERATIONS : 0);
    event.set(Field.TYPE, ibsType);
    return run.decline();
  }
}
