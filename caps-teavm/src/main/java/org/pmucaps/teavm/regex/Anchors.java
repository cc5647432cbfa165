package org.pmucaps.teavm.regex;

/** The places that ^, $ and \b stand for. */
record Anchors(boolean multiline, CharSet lineEnds) {
  boolean isStart(Search search, int at) {
    return multiline
        ? at < search.to
            && (at == search.from || (endsLine(search, at - 1) && !splitsLineEnd(search, at)))
        : at == search.from;
  }

  boolean isEnd(Search search, int at) {
    int left = search.to - at;
    return left <= 0
        || (endsLine(search, at)
            && !splitsLineEnd(search, at)
            && (multiline || left == 1 || (left == 2 && splitsLineEnd(search, at + 1))));
  }

  static boolean isWordEdge(Search search, int at) {
    return (at > search.from && isOfWord(search, at - 1, search.text.codePointBefore(at)))
        != (at < search.to && isOfWord(search, at, search.text.codePointAt(at)));
  }

  /** A combining mark goes with the letter that it follows. */
  private static boolean isOfWord(Search search, int at, int c) {
    int base = c;
    for (int i = at;
        i > search.from && base > 0x7f && Character.getType(base) == Character.NON_SPACING_MARK; ) {
      base = search.text.codePointAt(--i);
    }
    return c == '_' || Character.isLetterOrDigit(base);
  }

  private boolean endsLine(Search search, int at) {
    return lineEnds.has(search.text.charAt(at));
  }

  private boolean splitsLineEnd(Search search, int at) {
    return lineEnds.has('\r') && search.text.startsWith("\r\n", at - 1);
  }
}
