package org.pmucaps.tools.overview;

import java.util.Collection;
import java.util.List;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.PmuDescription;
import org.pmucaps.input.events.PmuFamily;
import org.pmucaps.machine.SysfsPmu;

/**
 * PMUs that differ only in their number, such as 64 uncore boxes.
 *
 * @param description what the rules know of all of them
 */
public record PmuKind(List<SysfsPmu> pmus, PmuDescription description) {
  /** Sorts PMUs into kinds: the CPUs' own first, then those of tasks, then those of the system. */
  public static List<PmuKind> of(Checker checker, Collection<SysfsPmu> pmus) {
    return PmuFamily.of(pmus).stream()
        .map(
            family ->
                new PmuKind(
                    family.pmus(),
                    PmuDescription.shared(family.pmus().stream().map(checker::describe).toList())))
        .toList();
  }

  public SysfsPmu first() {
    return pmus.get(0);
  }

  /** Returns the PMU's name, or a pattern for several. */
  public String name() {
    return new PmuFamily(pmus).name();
  }
}
