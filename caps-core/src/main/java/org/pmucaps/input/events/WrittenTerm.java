package org.pmucaps.input.events;

import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;

/**
 * One item between an event's slashes.
 *
 * @param common what the name means, if perf knows it on every PMU
 * @param number the value of a {@code NUMBER} or {@code RAW} term; 1 for a {@code BARE} one
 * @param word the value of a {@code WORD} term
 * @param fromAlias whether an alias stands for it, in which case its place is the alias's
 */
record WrittenTerm(
    Form form,
    String name,
    @Nullable CommonTerm common,
    long number,
    String word,
    int start,
    int end,
    boolean fromAlias) {
  enum Form {
    /** {@code edge} */
    BARE,
    /** {@code event=0x3c} */
    NUMBER,
    /** {@code name=mine} */
    WORD,
    /** {@code r1a8}, unless the PMU has an alias of that name, as {@code read} may be. */
    RAW,
    /** {@code @tmc_etr0} */
    DRIVER
  }

  static WrittenTerm bare(String name, int start, int end) {
    return new WrittenTerm(Form.BARE, name, null, 1, "", start, end, false);
  }

  /** Returns the term that selects a generic event on a PMU. */
  static WrittenTerm generic(GenericEvents.Generic event, int start, int end) {
    CommonTerm common =
        switch (event.type()) {
          case Attr.HARDWARE -> CommonTerm.LEGACY_HARDWARE_CONFIG;
          case Attr.HW_CACHE -> CommonTerm.LEGACY_CACHE_CONFIG;
          default -> CommonTerm.CONFIG;
        };
    return new WrittenTerm(Form.NUMBER, event.name(), common, event.config(), "", start, end, true);
  }

  /** Returns this term of an alias's definition, placed where the user wrote the alias. */
  WrittenTerm standingFor(WrittenTerm alias) {
    return new WrittenTerm(form, name, common, number, word, alias.start, alias.end, true);
  }
}
