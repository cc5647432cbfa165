package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Scheduling;

/** The share of time that each group of one PMU gets when all are open at once. */
final class Rotation {
  private Rotation() {}

  /**
   * At each tick the kernel starts one group further down its list, and adds groups until one does
   * not fit.
   */
  static double[] shares(BoundPmu pmu, List<Prediction> groups) {
    double[] shares = new double[groups.size()];
    for (int start = 0; start < groups.size(); start++) {
      List<OpenEvent> running = new ArrayList<>();
      for (int i = 0; i < groups.size(); i++) {
        int next = (start + i) % groups.size();
        running.addAll(Scheduling.enabledOn(pmu, groups.get(next).opened()));
        if (i > 0 && groups.get(start).place(pmu, running) == null) {
          break;
        }
        shares[next] += 1.0 / groups.size();
      }
    }
    return shares;
  }
}
