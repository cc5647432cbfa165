package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/**
 * The syscall, for each event of a request in turn: the order of its stages, and what it rewrites
 * between them.
 */
final class OpenSequence {
  private static final long SAMPLE_BRANCH_STACK = 1 << 11;
  private static final long BRANCH_USER = 1;
  private static final long BRANCH_KERNEL = 1 << 1;
  private static final long BRANCH_HV = 1 << 2;

  final Stage beforePmu;
  final PmuSearch search;
  private final BoundFact oneContext;

  OpenSequence(Binding whole, Pmus pmus) {
    beforePmu =
        whole.stages(CoreStage.ENTRY, CoreStage.COPY_ATTR, CoreStage.ACCESS, CoreStage.ALLOC);
    search = new PmuSearch(whole, pmus);
    oneContext = whole.fact("kernel.one_context");
  }

  /**
   * Runs the request. While explaining, it goes on past a refusal, to find the problems behind it.
   */
  RunResult run(Run run) {
    run.chooseEarlier();
    Request request = run.request();
    FindingCollector explanation = run.explanation();
    long situation = Situation.of(run);
    boolean ungrouped = (request.flags() & OpenFlags.FD_NO_GROUP) != 0;
    boolean leaderless = false;
    List<OpenEvent> opened = ungrouped ? new ArrayList<>() : run.group();
    for (int i = 0; i < request.events().size(); i++) {
      OpenEvent event = begin(run, i, situation);
      boolean hasPmu = passes(run, beforePmu) && !leaderless && search.find(run);
      if (hasPmu
          && passes(
              run,
              run.is(oneContext) ? event.pmu().attaching : event.pmu().attachingToOwnContext)) {
        event.takeFixedFields();
        if (explanation != null) {
          explanation.advise(run);
        }
        run.group().add(event);
        if (ungrouped) {
          opened.add(event);
        }
      } else if (explanation == null) {
        return end(run, RunResult.Kind.REFUSED, i, List.of());
      } else {
        explanation.refused(run);
        leaderless = run.group().isEmpty() && !ungrouped;
      }
    }
    RunResult refusal = explanation == null ? null : explanation.refusal();
    if (refusal != null || run.doubtCount() > 0) {
      return refusal != null ? refusal : end(run, RunResult.Kind.UNDETERMINED, -1, List.of());
    }
    boolean runs = Scheduling.runs(run, ungrouped ? opened.subList(0, 1) : opened);
    RunResult ending =
        end(
            run,
            run.doubtCount() > 0
                ? RunResult.Kind.MAY_RUN
                : runs ? RunResult.Kind.RUNS : RunResult.Kind.NEVER_RUNS,
            -1,
            opened);
    if (explanation != null) {
      // A doubt on whether it runs is no reason to hold other advice back.
      run.dropDoubtsFrom(0);
      explanation.adviseOnGroup(run, ending);
    }
    return ending;
  }

  /** Turns the run to one of its request's events. */
  static OpenEvent begin(Run run, int index, long situation) {
    if ((run.request().flags() & OpenFlags.FD_NO_GROUP) != 0) {
      run.leaveGroup();
    }
    OpenEvent leader = run.group().isEmpty() ? null : run.group().get(0);
    OpenEvent event =
        new OpenEvent(
            run, index, leader, situation | (run.earlier().isEmpty() ? 0 : Situation.HAS_EARLIER));
    run.begin(event);
    settleBranchFilter(event);
    return event;
  }

  /**
   * The core's stages rest on nothing that an earlier one works out, so an explanation can go on
   * past them.
   */
  private static boolean passes(Run run, Stage stage) {
    if (run.passes(stage)) {
      return true;
    }
    FindingCollector explanation = run.explanation();
    if (explanation != null) {
      explanation.refused(run);
    }
    return explanation != null;
  }

  /**
   * A branch filter counts only with a branch stack, and one with no privilege level takes the
   * event's.
   */
  private static void settleBranchFilter(OpenEvent event) {
    // Rules take any bit of the filter to be in force, so a hidden sample_type has to leave a
    // doubt.
    if (!event.knows(Field.SAMPLE_TYPE)
        && (!event.knows(Field.BRANCH_SAMPLE_TYPE) || !event.has(Field.BRANCH_SAMPLE_TYPE))) {
      return;
    }
    if ((event.get(Field.SAMPLE_TYPE) & SAMPLE_BRANCH_STACK) == 0) {
      event.set(Field.BRANCH_SAMPLE_TYPE, 0);
    } else if (event.knows(Field.BRANCH_SAMPLE_TYPE)) {
      long filter = event.get(Field.BRANCH_SAMPLE_TYPE);
      if ((filter & (BRANCH_USER | BRANCH_KERNEL | BRANCH_HV)) == 0) {
        filter |= event.has(Field.EXCLUDE_USER) ? 0 : BRANCH_USER;
        filter |= event.has(Field.EXCLUDE_KERNEL) ? 0 : BRANCH_KERNEL;
        filter |= event.has(Field.EXCLUDE_HV) ? 0 : BRANCH_HV;
        event.set(Field.BRANCH_SAMPLE_TYPE, filter);
      }
    }
  }

  static RunResult end(Run run, RunResult.Kind kind, int event, List<OpenEvent> opened) {
    Choices choices = run.choicesMade();
    List<Choices.Choice> made = choices == null ? List.of() : choices.made();
    if (run.doubtCount() == 0) {
      return new RunResult(
          kind,
          kind == RunResult.Kind.REFUSED ? run.refusal() : null,
          event,
          opened,
          made,
          List.of());
    }
    return new RunResult(
        kind == RunResult.Kind.MAY_RUN ? kind : RunResult.Kind.UNDETERMINED,
        null,
        -1,
        opened,
        made,
        run.missingFrom(0));
  }
}
