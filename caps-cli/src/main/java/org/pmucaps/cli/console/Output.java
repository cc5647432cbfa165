package org.pmucaps.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.pmucaps.input.requests.JsonWriter;

/** Standard output or standard error: buffered, in UTF-8, with LF line ends on every system. */
public final class Output {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int PARAGRAPH_WIDTH = 100;

  private final OutputStream stream;
  private final boolean colour;

  Output(OutputStream stream, boolean colour) {
    this.stream = new BufferedOutputStream(stream, BUFFER_BYTES);
    this.colour = colour;
  }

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
      if (!words.isEmpty() && label.width() + words.length() + word.length() >= PARAGRAPH_WIDTH) {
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
    verbatim(json.toString());
    line();
  }

  /** Prints text exactly as it is: for formats that do their own escaping, such as a capture. */
  public void verbatim(String text) {
    try {
      stream.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  public void flush() {
    try {
      stream.flush();
    } catch (IOException e) {
      throw new Failure(e);
    }
  }

  public boolean hasColour() {
    return colour;
  }

  /** Output could not be written. */
  public static final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private Failure(IOException cause) {
      super(String.valueOf(cause.getMessage()), cause);
    }

    /** Returns whether the reader went away, as {@code head} does. Java gives only the text. */
    public boolean isClosedPipe() {
      return String.valueOf(getMessage()).toLowerCase(Locale.ROOT).contains("pipe");
    }
  }
}
