package org.pmucaps.drivers.arm;

import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Run;

/** A number of counters that may be unknown. It is read only when its bounds do not decide. */
final class CounterCount {
  private final BoundFact count;
  private final long fewest;

  CounterCount(BoundFact count) {
    long least = count.fact().values().isEmpty() ? 0 : Long.MAX_VALUE;
    for (Object value : count.fact().values()) {
      least = Math.min(least, (Long) value);
    }
    this.count = count;
    this.fewest = least;
  }

  /** Returns whether there is a counter of this index. */
  boolean has(Run run, int index) {
    return index < fewest || index < run.number(count);
  }
}
