package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.model.Field;

/** Whether open events get onto their PMU's counters. */
public final class Scheduling {
  private Scheduling() {}

  /**
   * Returns whether a group runs once its leader is enabled, with only the NMI watchdog competing.
   */
  static boolean runs(Run run, List<OpenEvent> group) {
    for (int i = 0; i < group.size(); i++) {
      BoundPmu pmu = group.get(i).pmu();
      if (pmu.driver().hasCounters() && isFirstOnItsPmu(group, i)) {
        List<OpenEvent> enabled = enabledOn(pmu, group);
        if (!enabled.isEmpty() && pmu.driver().place(run, enabled) == null) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the events of one PMU that want a counter once their leaders are enabled. */
  public static List<OpenEvent> enabledOn(BoundPmu pmu, List<OpenEvent> events) {
    List<OpenEvent> enabled = new ArrayList<>(events.size());
    for (int i = 0; i < events.size(); i++) {
      OpenEvent event = events.get(i);
      if (event.isOn(pmu)
          && (event.isLeader() || !event.has(Field.DISABLED) || event.has(Field.ENABLE_ON_EXEC))) {
        enabled.add(event);
      }
    }
    return enabled;
  }

  /**
   * An exclusive group lets nothing on after it, and gives way to what is on its own list already:
   * the pinned or the other groups of its task or CPU. The watchdog is on each CPU's pinned list.
   */
  public static boolean isShutOutByExclusive(List<OpenEvent> events, boolean watched) {
    for (int i = 0; i < events.size(); i++) {
      OpenEvent leader = events.get(i).leader();
      if (!leader.has(Field.EXCLUSIVE)) {
        continue;
      }
      boolean pinned = leader.has(Field.PINNED);
      if (watched && pinned && !leader.isPerTask()) {
        return true;
      }
      for (OpenEvent other : events) {
        if (!other.leader().equals(leader) && (pinned || !other.leader().has(Field.PINNED))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isFirstOnItsPmu(List<OpenEvent> group, int index) {
    for (int i = 0; i < index; i++) {
      if (group.get(i).isOn(group.get(index).pmu())) {
        return false;
      }
    }
    return true;
  }
}
