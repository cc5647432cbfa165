package org.pmucaps.drivers.arm;

import java.util.HashSet;
import java.util.Set;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** The values of terms, in attrs and in events/, where drivers list only what the hardware has. */
final class TermValues {
  static final long ABSENT = -1;

  private TermValues() {}

  /** Returns every value that the PMU's named events give to a term. */
  static Set<Long> valuesOf(SysfsPmu pmu, String term) {
    Set<Long> values = new HashSet<>();
    for (Alias alias : pmu.ownEvents().values()) {
      values.add(valueOf(alias, term));
    }
    values.remove(ABSENT);
    return values;
  }

  static long valueOf(Alias alias, String term) {
    for (String part : alias.terms().split(",", -1)) {
      String setting = part.strip();
      if (setting.startsWith(term) && setting.startsWith("=", term.length())) {
        return Numbers.tryParse(setting.substring(term.length() + 1)).orElse(ABSENT);
      }
    }
    return ABSENT;
  }

  /** Returns the value that an event's attr gives to a term; 0 if the PMU has no such format. */
  static long valueIn(SysfsPmu pmu, OpenEvent event, String term) {
    SysfsFormat format = pmu.formats().get(term);
    return format == null ? 0 : format.extract(event.get(format.field()));
  }
}
