package org.pmucaps.text;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.InputException;

/**
 * The numbered lines of a stream, each as soon as it has arrived. The stream may be gzipped, and is
 * UTF-8 unless a byte-order mark says UTF-16. {@code BufferedReader} would not do: it has no limit
 * on a line, and cannot say whether a whole one is waiting.
 */
public final class TextLines implements AutoCloseable {
  private static final Pattern UNMARKED_UTF_16 = Pattern.compile("\0?(?:[^\0]\0)++");

  private final InputStream in;
  private final String name;
  private final long limit;
  private final char[] chunk = new char[1 << 12];
  private final StringBuilder unfinished = new StringBuilder();
  private final Deque<String> waiting = new ArrayDeque<>();
  private @Nullable Reader reader;
  private boolean afterReturn;
  private boolean exhausted;
  private long total;
  private int number;

  /** Reads any number of lines. Messages call the stream by its name. */
  public TextLines(InputStream in, String name) {
    this(in, name, Long.MAX_VALUE);
  }

  /** Refuses the stream once its text is longer than a limit. */
  public TextLines(InputStream in, String name, long limit) {
    this.in = in;
    this.name = name;
    this.limit = limit;
  }

  /** Returns the next line without its ending, or null after the last. */
  public @Nullable String next() {
    while (needsInput()) {
      fill();
    }
    if (waiting.isEmpty() && exhausted) {
      return null;
    }
    number++;
    String line = waiting.poll();
    if (line == null || line.length() > Limits.LINE_BYTES) {
      throw error("the line is longer than the limit of " + Limits.size(Limits.LINE_BYTES));
    } else if (number == 1 && UNMARKED_UTF_16.matcher(line).matches()) {
      throw error("this is UTF-16 without a byte-order mark; save it as UTF-8");
    }
    // Joining files with cat leaves their marks in the middle.
    return line.startsWith("\ufeff") ? line.substring(1) : line;
  }

  /** Returns whether {@link #next} would return without waiting. If not, flush the answers. */
  public boolean isReady() {
    try {
      while (needsInput() && reader != null && reader.ready()) {
        fill();
      }
    } catch (IOException e) {
      throw TextInput.failure(name, e);
    }
    return !needsInput();
  }

  /** Returns the number of the line that {@link #next} last returned, counting from 1. */
  public int number() {
    return number;
  }

  public String name() {
    return name;
  }

  /** Returns an error about the line that {@link #next} last returned. */
  public InputException error(String problem) {
    return new InputException(name + ", line " + number + ": " + problem);
  }

  @Override
  public void close() {
    try {
      (reader == null ? in : reader).close();
    } catch (IOException e) {
      throw TextInput.failure(name, e);
    }
  }

  private boolean needsInput() {
    return waiting.isEmpty() && !exhausted && unfinished.length() <= Limits.LINE_BYTES;
  }

  private void fill() {
    int count = read();
    exhausted = count < 0;
    total += Math.max(count, 0);
    if (total > limit) {
      throw TextInput.tooLarge(name, limit);
    }
    int start = 0;
    for (int end; (end = lineEnd(chunk, start, count)) < count; start = end + 1) {
      if (!afterReturn || end > start || chunk[end] == '\r') {
        endLine(start, end);
      }
      afterReturn = chunk[end] == '\r';
    }
    afterReturn &= start >= count;
    unfinished.append(chunk, start, Math.max(count - start, 0));
    if (exhausted && !unfinished.isEmpty()) {
      endLine(0, 0);
    }
  }

  private void endLine(int start, int end) {
    waiting.add(
        unfinished.isEmpty()
            ? new String(chunk, start, end - start)
            : unfinished.append(chunk, start, end - start).toString());
    unfinished.setLength(0);
  }

  private static int lineEnd(char[] chars, int start, int end) {
    int at = start;
    while (at < end && chars[at] != '\n' && chars[at] != '\r') {
      at++;
    }
    return at;
  }

  private int read() {
    try {
      if (reader == null) {
        BufferedInputStream bytes = Gzip.unzipped(in);
        int mark = Gzip.firstTwoBytes(bytes);
        reader = new InputStreamReader(bytes, mark == 0xfeff || mark == 0xfffe ? UTF_16 : UTF_8);
      }
      return reader.read(chunk);
    } catch (IOException e) {
      throw TextInput.failure(name, e);
    }
  }
}
