package org.pmucaps.report;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** A line of the user's text, with carets under the parts at fault. */
public final class Snippet {
  private static final int WIDTH = 160;
  private static final int LEAD_IN = 40;
  private static final String CUT = "...";

  private final String text;
  private final BitSet marked = new BitSet();

  public Snippet(String text) {
    this.text = text;
  }

  /** Marks some characters; an empty range marks the place where something is missing. */
  public Snippet mark(int start, int end) {
    marked.set(start, Math.max(end, start + 1));
    return this;
  }

  String text() {
    return text;
  }

  /** Some characters of a text, up to but not including the end. */
  record Range(int start, int end) {}

  /** Returns the first marks. One for something missing at the end of the text is empty. */
  List<Range> marks(int most) {
    List<Range> marks = new ArrayList<>();
    for (int start = marked.nextSetBit(0); start >= 0 && marks.size() < most; ) {
      int end = start;
      while (marked.get(end)) {
        end++;
      }
      marks.add(new Range(Math.min(start, text.length()), Math.min(end, text.length())));
      start = marked.nextSetBit(end);
    }
    return marks;
  }

  public boolean isMarked() {
    return !marked.isEmpty();
  }

  /** Prints the text, or of a long one the part around the first mark, and the carets. */
  public void print(Printer out, Style style, String label) {
    int from =
        text.length() <= WIDTH
            ? 0
            : Math.max(0, Math.min(marked.nextSetBit(0) - LEAD_IN, text.length() - WIDTH));
    int to = Math.min(text.length(), from + WIDTH);
    StringBuilder carets = new StringBuilder(from > 0 ? " ".repeat(CUT.length()) : "");
    for (int i = from; i < to; i += Character.charCount(text.codePointAt(i))) {
      // A control character is printed as an escape, which is wider.
      int width = Text.of(Character.toString(text.codePointAt(i))).width();
      carets.append((marked.get(i) ? "^" : " ").repeat(width));
    }
    carets.append(marked.get(to) && to == text.length() ? "^" : "");
    Text margin = Text.of(Style.MARGIN, "  | ");
    out.line(
        margin.add(
            (from > 0 ? CUT : "") + text.substring(from, to) + (to < text.length() ? CUT : "")));
    if (isMarked()) {
      out.line(
          margin.add(style, (carets.toString().stripTrailing() + " " + label).stripTrailing()));
    }
  }
}
