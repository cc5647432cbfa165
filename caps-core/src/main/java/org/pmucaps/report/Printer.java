package org.pmucaps.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.pmucaps.model.Finding;

/** Writes lines, with LF at their ends on every system. */
public record Printer(Appendable out, boolean colour) {
  private static final int WIDTH = 100;

  /** Prints an empty line. */
  public void line() {
    verbatim("\n");
  }

  /** Prints one line, with any control character in it made visible. */
  public void line(String text) {
    line(Text.of(text));
  }

  public void line(Text text) {
    verbatim(text.render(colour) + "\n");
  }

  /** Prints prose after a label, wrapped so that later lines start under its first word. */
  public void paragraph(Text label, String prose) {
    Text start = label;
    StringBuilder words = new StringBuilder();
    for (String word : prose.strip().replace('\n', ' ').split(" ", -1)) {
      if (!words.isEmpty() && label.width() + words.length() + word.length() >= WIDTH) {
        line(start.add(words.toString()));
        start = Text.of(" ".repeat(label.width()));
        words.setLength(0);
      }
      words.append(words.isEmpty() ? "" : " ").append(word);
    }
    line(start.add(words.toString()));
  }

  /** Prints one JSON value on a line of its own. */
  public void json(JsonWriter json) {
    verbatim(json.endLine());
  }

  /** Prints a message for standard error. Its later lines may show the place. */
  public void message(Finding.Severity level, String message) {
    Text label = Text.of("pmucaps: ").add(Labels.style(level), Labels.word(level)).add(": ");
    for (String line : message.split("\n", -1)) {
      line(label.add(line));
      label = Text.EMPTY;
    }
  }

  /** Prints an error, and marks its place in a text. */
  public void error(String message, String text, int start, int end) {
    message(Finding.Severity.ERROR, message);
    new Snippet(text).mark(start, end).print(this, Style.ERROR, "");
  }

  /** Prints text exactly as it is: for formats that do their own escaping. */
  public void verbatim(CharSequence text) {
    try {
      out.append(text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
