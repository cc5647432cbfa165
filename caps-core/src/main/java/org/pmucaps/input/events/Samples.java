package org.pmucaps.input.events;

import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** Edits what an attr's samples hold, by the names of {@code sample_type}'s bits. */
public final class Samples {
  private Samples() {}

  public static void add(Attr.Builder attr, String... names) {
    attr.set(Field.SAMPLE_TYPE, attr.get(Field.SAMPLE_TYPE) | MaskNames.SAMPLE_TYPE.bits(names));
  }

  public static void remove(Attr.Builder attr, String... names) {
    attr.set(Field.SAMPLE_TYPE, attr.get(Field.SAMPLE_TYPE) & ~MaskNames.SAMPLE_TYPE.bits(names));
  }

  public static void choose(Attr.Builder attr, String name, boolean wanted) {
    if (wanted) {
      add(attr, name);
    } else {
      remove(attr, name);
    }
  }

  /** Sets a field, and lets the attr grow if it has to. */
  public static void put(Attr.Builder attr, Field field, long value) {
    if (value != attr.get(field)) {
      attr.set(field, value).growTo(field);
    }
  }
}
