package org.pmucaps.input.events;

import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** How perf recognises Intel's topdown events. */
public final class Topdown {
  static final long SLOTS = 0x400;

  /** Event 0 with a unit mask from 0x80 to 0x87. */
  private static final long METRIC = 0x8000;

  private static final long METRIC_MASK = 0xfffff8ffL;

  private Topdown() {}

  public static boolean isSlots(Attr.Builder attr) {
    return attr.get(Field.TYPE) == Attr.RAW && attr.get(Field.CONFIG) == SLOTS;
  }

  public static boolean isMetric(Attr.Builder attr) {
    return attr.get(Field.TYPE) == Attr.RAW
        && (attr.get(Field.CONFIG) & METRIC_MASK) == METRIC
        && attr.get(Field.CONFIG1) == 0;
  }
}
