package org.pmucaps.teavm.regex;

/** A place in a pattern. */
interface Step {
  /** Ends a part that is matched on its own. */
  Step END =
      (search, at) -> {
        search.reached = at;
        return true;
      };

  /** Returns whether all the rest of the pattern matches from here. */
  boolean matches(Search search, int at);
}
