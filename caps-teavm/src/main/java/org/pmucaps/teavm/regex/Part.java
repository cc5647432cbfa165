package org.pmucaps.teavm.regex;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A piece of a pattern.
 *
 * @param link gives its first step, from the step that follows it
 * @param longest the most chars that it can match, up to {@link #ENDLESS}
 * @param single the characters that it matches, if it is just one
 */
record Part(UnaryOperator<Step> link, int longest, @Nullable CharSet single) {
  static final int ENDLESS = Integer.MAX_VALUE;
  static final Part EMPTY = new Part(next -> next, 0, null);
  static final Part FIRST_GROUP_AGAIN =
      new Part(
          next ->
              (search, at) -> {
                int length = search.groups[3] - search.groups[2];
                return at + length <= search.to
                    && search.text.regionMatches(at, search.text, search.groups[2], length)
                    && next.matches(search, at + length);
              },
          ENDLESS,
          null);

  static Part of(CharSet set) {
    return new Part(
        next ->
            (search, at) -> {
              int after = search.after(at, set);
              return after >= 0 && next.matches(search, after);
            },
        2,
        set);
  }

  /** Returns a part that takes no text, and holds where a test does. */
  static Part where(Step test) {
    return new Part(
        next -> (search, at) -> test.matches(search, at) && next.matches(search, at), 0, null);
  }

  static int capped(long length) {
    return (int) Math.min(length, ENDLESS);
  }

  Step before(Step next) {
    return link.apply(next);
  }

  Part then(Part other) {
    return new Part(
        next -> before(other.before(next)), capped((long) longest + other.longest), null);
  }

  Part or(Part other) {
    return new Part(
        next -> {
          Step one = before(next);
          Step another = other.before(next);
          return (search, at) -> one.matches(search, at) || another.matches(search, at);
        },
        Math.max(longest, other.longest),
        null);
  }

  Part captured(int group, int slot) {
    return new Part(
        next -> {
          Step inside =
              before(
                  (search, at) -> {
                    int oldStart = search.groups[2 * group];
                    int oldEnd = search.groups[2 * group + 1];
                    search.groups[2 * group] = search.slots[slot];
                    search.groups[2 * group + 1] = at;
                    if (next.matches(search, at)) {
                      return true;
                    }
                    search.groups[2 * group] = oldStart;
                    search.groups[2 * group + 1] = oldEnd;
                    return false;
                  });
          return (search, at) -> noting(search, slot, at, inside, at);
        },
        longest,
        null);
  }

  Part ahead(boolean wanted) {
    Step alone = before(Step.END);
    return where((search, at) -> alone.matches(search, at) == wanted);
  }

  Part behind(boolean wanted, int slot) {
    Step alone = before((search, at) -> at == search.slots[slot]);
    return where(
        (search, at) -> {
          boolean found = false;
          for (int start = at; !found && start >= Math.max(search.from, at - longest); start--) {
            found = noting(search, slot, at, alone, start);
          }
          return found == wanted;
        });
  }

  /** Goes on from a place, with a value in a slot meanwhile. */
  static boolean noting(Search search, int slot, int value, Step next, int at) {
    int old = search.slots[slot];
    search.slots[slot] = value;
    boolean matches = next.matches(search, at);
    search.slots[slot] = old;
    return matches;
  }
}
