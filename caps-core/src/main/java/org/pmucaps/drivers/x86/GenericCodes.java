package org.pmucaps.drivers.x86;

import java.util.List;
import java.util.OptionalLong;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.Numbers;

/**
 * The codes of the generic hardware events. The driver shows its own table in the PMU's events/
 * folder, less the events that the CPU or its hypervisor lacks.
 */
final class GenericCodes {
  private static final List<String> NAMES =
      List.of(
          "cpu-cycles",
          "instructions",
          "cache-references",
          "cache-misses",
          "branch-instructions",
          "branch-misses",
          "bus-cycles",
          "stalled-cycles-frontend",
          "stalled-cycles-backend",
          "ref-cycles");
  private static final long UNREADABLE = -1;

  private final SysfsPmu pmu;
  private final long[] codes = new long[NAMES.size()];

  GenericCodes(SysfsPmu pmu) {
    this.pmu = pmu;
    for (int id = 0; id < codes.length; id++) {
      String terms = pmu.files().get("events/" + NAMES.get(id));
      codes[id] = terms != null ? encode(terms) : pmu.ownEvents().isEmpty() ? UNREADABLE : 0;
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

  private long encode(String terms) {
    long code = 0;
    for (String term : terms.strip().split(",", -1)) {
      String[] parts = term.split("=", 2);
      SysfsFormat format = pmu.formats().get(parts[0]);
      OptionalLong value = parts.length == 1 ? OptionalLong.of(1) : Numbers.tryParse(parts[1]);
      if (format == null || value.isEmpty()) {
        return UNREADABLE;
      }
      code |= format.deposit(value.getAsLong());
    }
    return code;
  }
}
