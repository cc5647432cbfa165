package org.pmucaps.drivers.breakpoint;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.model.Field;

/**
 * Counts the debug registers that are spoken for. Breakpoints never take turns: each reserves a
 * register as it opens, enabled or not, on every CPU where it may run.
 */
enum Slots {
  /** One set of registers serves data and instructions. */
  ANY,
  /** Each kind has its own. */
  SAME_KIND;

  private static final long READ_OR_WRITE = 0b11;
  private static final int ANY_CPU = -1;

  long held(Run run) {
    OpenEvent event = run.event();
    long inGroup = rivals(event, run.group()).size();
    List<OpenEvent> earlier = rivals(event, run.earlier());
    int most = heldOn(event.cpu(), event, earlier);
    if (event.cpu() == ANY_CPU) {
      for (OpenEvent other : earlier) {
        most = Math.max(most, heldOn(other.cpu(), event, earlier));
        for (int cpu : other.request().cpus()) {
          most = Math.max(most, heldOn(cpu, event, earlier));
        }
      }
    }
    return inGroup + most;
  }

  private List<OpenEvent> rivals(OpenEvent event, List<OpenEvent> others) {
    if (others.isEmpty()) {
      return List.of();
    }
    List<OpenEvent> rivals = new ArrayList<>();
    for (OpenEvent other : others) {
      if (other.isOn(event.pmu()) && (this == ANY || watchesData(other) == watchesData(event))) {
        rivals.add(other);
      }
    }
    return rivals;
  }

  /** A task's event meets that task's own; a CPU's event meets those of the busiest task. */
  private static int heldOn(int cpu, OpenEvent event, List<OpenEvent> rivals) {
    int cpuWide = 0;
    int ofOneTask = 0;
    for (OpenEvent rival : rivals) {
      if (!rival.isPerTask()) {
        cpuWide += runsOn(cpu, rival) ? 1 : 0;
      } else if (!event.isPerTask() || rival.sharesTaskWith(event)) {
        ofOneTask = Math.max(ofOneTask, heldByTask(cpu, rival, rivals));
      }
    }
    return cpuWide + ofOneTask;
  }

  private static int heldByTask(int cpu, OpenEvent ofTask, List<OpenEvent> rivals) {
    int held = 0;
    for (OpenEvent rival : rivals) {
      held += rival.sharesTaskWith(ofTask) && runsOn(cpu, rival) ? 1 : 0;
    }
    return held;
  }

  private static boolean runsOn(int cpu, OpenEvent event) {
    return event.cpu() == ANY_CPU || event.cpu() == cpu || event.request().cpus().contains(cpu);
  }

  private static boolean watchesData(OpenEvent event) {
    return (event.get(Field.BP_TYPE) & READ_OR_WRITE) != 0;
  }
}
