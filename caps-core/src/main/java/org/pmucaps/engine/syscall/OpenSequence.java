package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Bit;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/**
 * The syscall, for each event of a request in turn: the order of its stages, and what it rewrites
 * between them.
 */
public final class OpenSequence {
  final Stage beforePmu;
  final PmuSearch search;
  private final Stage beforePmuOnUbuntu;
  private final BoundExpression locksOutFirst;
  private final BoundFact oneContext;
  private final IntPredicate isUsable;

  public OpenSequence(Binding whole, Pmus pmus) {
    beforePmu = beforePmu(whole, CoreStage.COPY_ATTR, CoreStage.LOCKOUT);
    beforePmuOnUbuntu = beforePmu(whole, CoreStage.LOCKOUT, CoreStage.COPY_ATTR);
    locksOutFirst = whole.condition("lockout.comes_first");
    search = new PmuSearch(whole, pmus);
    oneContext = whole.fact("kernel.one_context");
    CpuSet online = Cpus.surelyOnline(whole.machine());
    int last = Cpus.last(whole.machine());
    isUsable = cpu -> cpu <= last && online.test(cpu);
  }

  private static Stage beforePmu(Binding whole, CoreStage second, CoreStage third) {
    return whole.stages(CoreStage.ENTRY, second, third, CoreStage.ACCESS, CoreStage.ALLOC);
  }

  /** Opens a request, and narrows a class of CPUs to those on which the run would be the same. */
  public RunResult open(Run run, @Nullable CpuClass alike) {
    run.cpuClass = alike;
    RunResult result = open(run);
    run.cpuClass = null;
    return result;
  }

  /** Opens each event in turn, and then sees whether the group gets onto its counters. */
  public RunResult open(Run run) {
    run.chooseEarlier();
    Request request = run.request();
    long situation =
        Situation.of(run) | (run.cpuMeets(isUsable, run.cpu()) ? Situation.USABLE_CPU : 0);
    boolean ungrouped = (request.flags() & Request.FD_NO_GROUP) != 0;
    boolean leaderless = false;
    List<OpenEvent> opened = ungrouped ? new ArrayList<>() : run.group();
    for (int i = 0; i < request.events().size() && (run.stop() == null || run.isHeard()); i++) {
      OpenEvent event = begin(run, i, situation);
      if (goesOn(run, run.holds(locksOutFirst) ? beforePmuOnUbuntu : beforePmu)
          && !leaderless
          && search.find(run)
          && goesOn(
              run,
              run.is(oneContext) ? event.pmu().attaching : event.pmu().attachingToOwnContext)) {
        event.takeFixedFields();
        if (run.isHeard()) {
          event.pmu().advice().forEach(run::passes);
        }
        run.group().add(event);
        if (ungrouped) {
          opened.add(event);
        }
      } else {
        run.stopHere();
        leaderless = run.group().isEmpty() && !ungrouped;
      }
    }
    RunResult stop = run.stop();
    if (stop != null || run.doubts().any()) {
      return stop != null ? stop : run.result(RunResult.Kind.UNDETERMINED, -1, List.of());
    }
    boolean runs = Scheduling.runs(run, ungrouped ? opened.subList(0, 1) : opened);
    RunResult.Kind kind = runs ? RunResult.Kind.RUNS : RunResult.Kind.NEVER_RUNS;
    RunResult result = run.result(run.doubts().any() ? RunResult.Kind.MAY_RUN : kind, -1, opened);
    if (run.isHeard()) {
      run.listener().opened(result);
      adviseOnGroup(run, opened.get(0));
    }
    return result;
  }

  /** Looks at the group from its leader, with all the other members as the ones before it. */
  private static void adviseOnGroup(Run run, OpenEvent leader) {
    // Doubts about scheduling would otherwise suppress every warning below.
    run.doubts().dropSince(0);
    List<OpenEvent> members = List.copyOf(run.group());
    run.turnTo(leader);
    run.group().remove(leader);
    run.passes(leader.pmu().groupAdvice);
    run.group().clear();
    run.group().addAll(members);
  }

  /** Turns the run to one of its request's events. */
  public static OpenEvent begin(Run run, int index, long situation) {
    if ((run.request().flags() & Request.FD_NO_GROUP) != 0) {
      run.leaveGroup();
    }
    OpenEvent leader = run.group().isEmpty() ? null : run.group().get(0);
    OpenEvent event =
        new OpenEvent(
            run, index, leader, situation | (run.earlier().isEmpty() ? 0 : Situation.HAS_EARLIER));
    run.turnTo(event);
    settleBranchFilter(event);
    return event;
  }

  /**
   * The core's stages do not rest on each other, so a run with a listener goes on past a refusal.
   */
  private static boolean goesOn(Run run, Stage stage) {
    if (run.passes(stage)) {
      return true;
    }
    run.stopHere();
    return run.isHeard();
  }

  /**
   * A branch filter counts only with a branch stack, and one with no privilege level takes the
   * event's.
   */
  private static void settleBranchFilter(OpenEvent event) {
    // With sample_type hidden, go on only for a filter that is known to be set.
    if (!event.knows(Field.SAMPLE_TYPE)
        && (!event.knows(Field.BRANCH_SAMPLE_TYPE) || !event.has(Field.BRANCH_SAMPLE_TYPE))) {
      return;
    }
    if ((event.get(Field.SAMPLE_TYPE) & Bit.Sample.BRANCH_STACK.mask()) == 0) {
      event.set(Field.BRANCH_SAMPLE_TYPE, 0);
    } else if (event.knows(Field.BRANCH_SAMPLE_TYPE)) {
      long filter = event.get(Field.BRANCH_SAMPLE_TYPE);
      if ((filter & (Bit.Branch.USER.mask() | Bit.Branch.KERNEL.mask() | Bit.Branch.HV.mask()))
          == 0) {
        filter |= event.has(Field.EXCLUDE_USER) ? 0 : Bit.Branch.USER.mask();
        filter |= event.has(Field.EXCLUDE_KERNEL) ? 0 : Bit.Branch.KERNEL.mask();
        filter |= event.has(Field.EXCLUDE_HV) ? 0 : Bit.Branch.HV.mask();
        event.set(Field.BRANCH_SAMPLE_TYPE, filter);
      }
    }
  }
}
