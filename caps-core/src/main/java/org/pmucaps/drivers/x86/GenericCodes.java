package org.pmucaps.drivers.x86;

import java.util.List;
import java.util.Set;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.input.events.AliasBits;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;

/**
 * The codes of the generic hardware events. The driver shows its own table in the PMU's events/
 * folder, less the events that the CPU or its hypervisor lacks.
 */
final class GenericCodes {
  // sysfs has the long names of two of them.
  private static final List<String> NAMES =
      GenericEvents.hardwareNames().stream()
          .map(
              name ->
                  name.equals("cycles")
                      ? "cpu-cycles"
                      : name.equals("branches") ? "branch-instructions" : name)
          .toList();
  private static final long UNREADABLE = -1;

  private final SysfsPmu pmu;
  private final long[] codes = new long[NAMES.size()];

  GenericCodes(SysfsPmu pmu) {
    this.pmu = pmu;
    Set<String> listed = pmu.ownEvents().keySet();
    for (int id = 0; id < codes.length; id++) {
      codes[id] =
          listed.contains(NAMES.get(id))
              ? encode(NAMES.get(id))
              : listed.isEmpty() ? UNREADABLE : 0;
    }
  }

  static boolean isInRange(long config) {
    return config >= 0 && config < NAMES.size();
  }

  /** Returns an event's code, or 0 if the PMU lacks it. */
  long code(Run run, int id) {
    if (codes[id] == UNREADABLE) {
      run.doubt(
          new Verdict.Missing("the code of " + NAMES.get(id), pmu.path("events/" + NAMES.get(id))));
      return 0;
    }
    return codes[id];
  }

  private long encode(String name) {
    AliasBits bits = AliasBits.of(pmu, name);
    return bits.rest().isEmpty() ? bits.words().getOrDefault(Field.CONFIG, 0L) : UNREADABLE;
  }
}
