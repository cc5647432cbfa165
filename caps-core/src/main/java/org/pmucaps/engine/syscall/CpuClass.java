package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * The CPUs that the runs on one CPU cannot tell from it. They pass and fail the same tests, so the
 * request would take the same path on each of them.
 */
public final class CpuClass {
  private final int cpu;
  private final List<IntPredicate> passed = new ArrayList<>();
  private final Set<IntPredicate> tests = new HashSet<>();
  private boolean numberRead;

  public CpuClass(int cpu) {
    this.cpu = cpu;
  }

  /** Returns whether a run has read the CPU's number, which no other CPU has. */
  public boolean isLone() {
    return numberRead;
  }

  public boolean contains(int other) {
    for (int i = 0; i < passed.size(); i++) {
      if (!passed.get(i).test(other)) {
        return false;
      }
    }
    return !numberRead;
  }

  void tested(IntPredicate test) {
    if (tests.add(test)) {
      passed.add(test.test(cpu) ? test : test.negate());
    }
  }

  void numberRead() {
    numberRead = true;
  }
}
