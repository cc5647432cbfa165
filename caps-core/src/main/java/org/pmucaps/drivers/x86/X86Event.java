package org.pmucaps.drivers.x86;

import org.pmucaps.engine.syscall.OpenEvent;

/** What an x86 core PMU's driver works out about an event. A vendor's driver may extend it. */
public class X86Event {
  private long code;
  private Constraint constraint = Constraint.NONE;
  private boolean metric;
  X86Driver.Fit fit = X86Driver.Fit.FITS;

  public static X86Event of(OpenEvent event) {
    return event.state(X86Event.class);
  }

  /** Returns what is counted: a raw event's config, or the code that a table gives. */
  public long code() {
    return code;
  }

  public void setCode(long newCode) {
    code = newCode;
  }

  public Constraint constraint() {
    return constraint;
  }

  public void setConstraint(Constraint counters) {
    constraint = counters;
  }

  /** Returns whether it is a topdown metric, which does not count towards a group's size. */
  public boolean isMetric() {
    return metric;
  }

  public void markMetric() {
    metric = true;
  }
}
