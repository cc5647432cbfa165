package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.text.SafeText;

/** One line in several styles. Whatever is added is made safe for a terminal. Immutable. */
public final class Text {
  public static final Text EMPTY = new Text(List.of());

  private final List<Span> spans;

  private Text(List<Span> spans) {
    this.spans = spans;
  }

  public static Text of(String text) {
    return EMPTY.add(text);
  }

  public static Text of(Style style, String text) {
    return EMPTY.add(style, text);
  }

  public Text add(String text) {
    return add(Style.PLAIN, text);
  }

  public Text add(Style style, String text) {
    return add(new Text(List.of(new Span(style, SafeText.terminal(text)))));
  }

  public Text add(Text more) {
    List<Span> all = new ArrayList<>(spans);
    all.addAll(more.spans);
    return new Text(all);
  }

  /** Returns the number of characters that it takes when printed. */
  public int width() {
    int width = 0;
    for (Span span : spans) {
      width += span.text().codePointCount(0, span.text().length());
    }
    return width;
  }

  String render(boolean colour) {
    StringBuilder line = new StringBuilder();
    for (Span span : spans) {
      line.append(colour ? span.style().paint(span.text()) : span.text());
    }
    return line.toString().stripTrailing();
  }

  @Override
  public String toString() {
    return render(false);
  }

  private record Span(Style style, String text) {}
}
