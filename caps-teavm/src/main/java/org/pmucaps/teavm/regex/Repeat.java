package org.pmucaps.teavm.regex;

import java.util.function.UnaryOperator;

/**
 * A part that is repeated. Only a loop over several characters that may give some back takes stack.
 */
record Repeat(Part body, int least, int most) {
  Part greedy(int slots) {
    CharSet set = body.single();
    return part(
        next ->
            set == null
                ? new Loop(this, true, slots, next).entry()
                : (search, at) -> longestFirst(set, search, at, next));
  }

  Part lazy(int slots) {
    CharSet set = body.single();
    return part(
        next ->
            set == null
                ? new Loop(this, false, slots, next).entry()
                : (search, at) -> shortestFirst(set, search, at, next));
  }

  Part possessive() {
    Step once = body.before(Step.END);
    return part(
        next ->
            (search, start) -> {
              int at = start;
              int count = 0;
              while (count < most
                  && once.matches(search, at)
                  && (count++ < least || search.reached > at)) {
                at = search.reached;
              }
              return count >= least && next.matches(search, at);
            });
  }

  private Part part(UnaryOperator<Step> link) {
    return new Part(link, Part.capped((long) body.longest() * most), null);
  }

  private boolean longestFirst(CharSet set, Search search, int start, Step next) {
    int at = start;
    int count = 0;
    for (int after; count < most && (after = search.after(at, set)) >= 0; count++) {
      at = after;
    }
    for (; count >= least; count--) {
      if (next.matches(search, at)) {
        return true;
      }
      at -= at - 2 >= start && search.text.codePointAt(at - 2) > Character.MAX_VALUE ? 2 : 1;
    }
    return false;
  }

  private boolean shortestFirst(CharSet set, Search search, int start, Step next) {
    for (int at = start, count = 0; at >= 0 && count <= most; at = search.after(at, set), count++) {
      if (count >= least && next.matches(search, at)) {
        return true;
      }
    }
    return false;
  }

  /** The step after each round. Its two slots hold the rounds so far, and where the last began. */
  private static final class Loop implements Step {
    private final Repeat repeat;
    private final boolean greedy;
    private final int rounds;
    private final Step next;
    private final Step round;

    Loop(Repeat repeat, boolean greedy, int slots, Step next) {
      this.repeat = repeat;
      this.greedy = greedy;
      this.rounds = slots;
      this.next = next;
      Step body = repeat.body().before(this);
      this.round = (search, at) -> Part.noting(search, slots + 1, at, body, at);
    }

    Step entry() {
      return (search, at) -> after(0, search, at);
    }

    @Override
    public boolean matches(Search search, int at) {
      // A round that took nothing would go on for ever.
      return at > search.slots[rounds + 1]
          ? after(search.slots[rounds], search, at)
          : next.matches(search, at);
    }

    private boolean after(int count, Search search, int at) {
      boolean mayEnd = count >= repeat.least();
      return (!greedy && mayEnd && next.matches(search, at))
          || (count < repeat.most() && Part.noting(search, rounds, count + 1, round, at))
          || (greedy && mayEnd && next.matches(search, at));
    }
  }
}
