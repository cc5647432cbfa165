package org.pmucaps.input.pastes;

import java.util.List;
import org.pmucaps.model.Field;

/** One attr's own part of a pasted text. */
public record Excerpt(String whole, int start, int end) {
  /** Before the attr on its line stands the call's name or the event's, unless it is a long way. */
  private static final int LONGEST_LEAD = 120;

  /** Where a field and its value stand in the text. */
  public record Stated(Field field, int start, int end) {}

  public String text() {
    int from = start;
    while (from > 0 && whole.charAt(from - 1) != '\n' && start - from < LONGEST_LEAD) {
      from--;
    }
    return whole.substring(start - from < LONGEST_LEAD ? from : start, end).stripTrailing();
  }

  /** Returns the fields that the text shows. */
  public List<Stated> fields() {
    return FieldList.statedIn(text());
  }

  @Override
  public String toString() {
    return text();
  }
}
