package org.pmucaps.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;

/** Standard output or standard error: buffered, in UTF-8. */
public final class Output implements Appendable {
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream stream;
  private final boolean colour;

  Output(OutputStream stream, boolean colour) {
    this.stream = new BufferedOutputStream(stream, BUFFER_BYTES);
    this.colour = colour;
  }

  @Override
  public Output append(CharSequence text) {
    try {
      stream.write(text.toString().getBytes(UTF_8));
    } catch (IOException e) {
      throw new Failure(e);
    }
    return this;
  }

  @Override
  public Output append(CharSequence text, int start, int end) {
    return append(text.subSequence(start, end));
  }

  @Override
  public Output append(char c) {
    return append(String.valueOf(c));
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
