package org.pmucaps.teavm.regex;

import java.util.Arrays;

/** The state of one search in one text. */
public final class Search {
  final String text;

  /** Each group's start and end, or -1. */
  final int[] groups;

  /** What groups and loops note on their way, each in a slot of its own. */
  final int[] slots;

  int from;
  int to;
  int previousEnd;
  boolean mustReachEnd;

  /** Where the last part that matched on its own ended. */
  int reached;

  private final Step first;

  Search(String text, Step first, int groupCount, int slotCount) {
    this.text = text;
    this.first = first;
    this.groups = new int[2 * (groupCount + 1)];
    this.slots = new int[slotCount];
    within(0, text.length());
  }

  /** Starts again, in a part of the text. */
  public void within(int start, int end) {
    from = start;
    to = end;
    previousEnd = start;
    Arrays.fill(groups, -1);
  }

  public void skipTo(int place) {
    previousEnd = place;
  }

  public boolean atStart(boolean whole) {
    return between(from, from, whole);
  }

  public boolean next() {
    // After an empty match, the same one must not be found again.
    return between(
        groups[0] >= 0 && groups[0] == groups[1] ? previousEnd + 1 : previousEnd, to, false);
  }

  /** Returns a copy of each group's start and end. */
  public int[] bounds() {
    return Arrays.copyOf(groups, groups.length);
  }

  private boolean between(int firstStart, int lastStart, boolean whole) {
    mustReachEnd = whole;
    Arrays.fill(groups, -1);
    for (int start = firstStart; start <= lastStart; start++) {
      if (first.matches(this, start)) {
        groups[0] = start;
        groups[1] = reached;
        previousEnd = reached;
        return true;
      }
    }
    return false;
  }

  /** Returns the place after the character at a place, or -1 unless it is in a set. */
  int after(int at, CharSet set) {
    if (at >= to) {
      return -1;
    }
    int c = text.charAt(at);
    if (c >= Character.MIN_SURROGATE) {
      c = text.codePointAt(at);
      if (at > from && text.codePointAt(at - 1) > Character.MAX_VALUE) {
        return -1; // The second half of a pair is no character.
      }
    }
    return set.has(c) ? at + Character.charCount(c) : -1;
  }
}
