package org.pmucaps.engine.terms;

import java.util.List;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * The software events of a session.
 *
 * @param configs a bit for the config of each
 */
record SoftwareEvents(long configs) {
  private static final long EITHER_CLOCK = 0b00011;
  private static final long FAULTS_SWITCHES_AND_MIGRATIONS = 0b11100;

  static SoftwareEvents of(SessionView session) {
    return session.once(SoftwareEvents.class, () -> in(session.groups()));
  }

  private static SoftwareEvents in(List<List<OpenEvent>> groups) {
    long configs = 0;
    for (List<OpenEvent> group : groups) {
      for (OpenEvent event : group) {
        Attr attr = event.asked().attr();
        configs |= attr.get(Field.TYPE) == Attr.SOFTWARE ? 1L << attr.get(Field.CONFIG) : 0;
      }
    }
    return new SoftwareEvents(configs);
  }

  boolean hasStatDefaults() {
    return (configs & EITHER_CLOCK) != 0 && (~configs & FAULTS_SWITCHES_AND_MIGRATIONS) == 0;
  }
}
