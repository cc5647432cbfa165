package org.pmucaps.drivers.power;

import org.pmucaps.engine.syscall.OpenEvent;

/** What the driver has worked out about an event. */
final class PowerEvent {
  /** The code that the attr stands for. */
  final long askedCode;

  /** The code that it is counted by: an alternative, if its group needed one. */
  long code;

  /** How many members of its group are on the PMU, with this one. */
  int members;

  /** What those members compete for; empty if they fit. */
  String clash = "";

  boolean lacksCacheSelector;

  PowerEvent(long code) {
    this.askedCode = code;
    this.code = code;
  }

  static PowerEvent of(OpenEvent event) {
    return event.state(PowerEvent.class);
  }
}
