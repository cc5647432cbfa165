package org.pmucaps.drivers.arm;

import org.pmucaps.drivers.uncore.SharedPmu;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;

/** An Arm PMU outside the cores. Unlike a CPU's, its check of a group counts disabled members. */
abstract class SystemPmu extends SharedPmu {
  SystemPmu(Binding binding) {
    super(binding);
  }

  @Override
  public final boolean hasCounters() {
    return true;
  }

  /** Returns whether the event and the earlier members on its PMU can count at once. */
  boolean groupFits(Run run) {
    return place(run, members(run)) != null;
  }
}
