package org.pmucaps.text;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import org.apache.commons.io.function.IOConsumer;
import org.pmucaps.model.InputException;

/**
 * How far a parser has got in a text.
 *
 * @param read the text up to there
 */
public record TextPlace(String read) {
  /** Finds where a parser fails, by giving it the text again, one character at a time. */
  public static TextPlace ofFailure(String text, IOConsumer<Reader> parser) {
    int[] count = {0};
    try (Reader slow =
        new StringReader(text) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            count[0]++;
            return super.read(buffer, offset, 1);
          }
        }) {
      parser.accept(slow);
    } catch (IOException | InputException expected) {
      // This second parse only counts characters; the caller reports the failure.
    }
    return new TextPlace(text.substring(0, Math.min(count[0], text.length())).stripTrailing());
  }

  public int line() {
    return (int) Math.max(1, read.lines().count());
  }

  /** Returns the column of the last character read, from 1. */
  public int column() {
    return Math.max(1, read.length() - read.lastIndexOf('\n') - 1);
  }
}
