package org.pmucaps.text;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import org.pmucaps.model.InputException;

/**
 * Reads text, and undoes what chats and word processors do to it. Every failure is an {@link
 * InputException}.
 */
public final class TextInput {
  private static final Pattern FENCE =
      Pattern.compile("(?md)^[^\\S\\n]*+(?:`{3,}+[^`\\n]*+|~~~.*+)$");

  private TextInput() {}

  /** Returns a stream's whole text, with {@code \n} after every line, and closes the stream. */
  public static String read(InputStream in, String name) {
    StringBuilder text = new StringBuilder();
    try (TextLines lines = new TextLines(in, name, Limits.TEXT_BYTES)) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        text.append(line).append('\n');
      }
    }
    return text.toString();
  }

  /** Returns all of a stream's bytes as they are, or refuses it if there are over {@code limit}. */
  public static byte[] bytes(InputStream in, String name, int limit) {
    try {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw tooLarge(name, limit);
      }
      return bytes;
    } catch (IOException e) {
      throw failure(name, e);
    }
  }

  /** Returns the error for input that could not be read. */
  public static InputException failure(String name, IOException cause) {
    return new InputException("cannot read " + name + ": " + reason(cause), cause);
  }

  /** Returns why a stream could not be read or written, in plain words. */
  public static String reason(IOException failure) {
    if (failure instanceof EOFException) {
      return "it is cut short";
    } else if (failure instanceof ZipException) {
      return "its gzip data is damaged";
    }
    String reason = failure.getMessage();
    return reason == null || reason.isEmpty()
        ? "input/output error"
        : reason.substring(0, 1).toLowerCase(Locale.ROOT) + reason.substring(1);
  }

  static InputException tooLarge(String name, long limit) {
    return new InputException(name + " is larger than the limit of " + Limits.size(limit));
  }

  /**
   * Undoes what word processors, chats and web pages do to a command: curly quotes, long dashes,
   * unusual spaces and invisible characters. Plain text is returned as it is.
   */
  public static String straighten(String text) {
    int plain = 0;
    while (plain < text.length() && text.charAt(plain) < 0x80) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    StringBuilder straight = new StringBuilder(text.length()).append(text, 0, plain);
    for (int i = plain; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\u2018', '\u2019', '\u201a', '\u201b', '\u2032' -> straight.append('\'');
        case '\u201c', '\u201d', '\u201e', '\u201f', '\u2033' -> straight.append('"');
        case '\u2010', '\u2011', '\u2012', '\u2212' -> straight.append('-');
        case '\u2013', '\u2014' -> straight.append(standsForTwoDashes(text, i) ? "--" : "-");
        case '\u2026' -> straight.append("...");
        case '\u00ad', '\u200b', '\u200c', '\u200d', '\u200e', '\u200f', '\u2060', '\ufeff' -> {}
        default -> straight.append(Character.isSpaceChar(c) ? ' ' : c);
      }
    }
    return straight.toString();
  }

  /** A long dash was "--" if it stands alone or starts a long option, and "-" as in "-e". */
  private static boolean standsForTwoDashes(String text, int dash) {
    if (dash > 0 && !isGap(text.charAt(dash - 1))) {
      return false;
    }
    int end = dash + 1;
    while (end < text.length() && Character.isLetter(text.charAt(end))) {
      end++;
    }
    int letters = end - dash - 1;
    return letters == 0 ? end == text.length() || isGap(text.charAt(end)) : letters > 2;
  }

  private static boolean isGap(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }

  /** Returns whether a line opens or closes a Markdown code block. */
  public static boolean isFence(String line) {
    return FENCE.matcher(line).matches();
  }

  /** Blanks the lines that are Markdown fences, so that the others keep their numbers. */
  public static String withoutFences(String text) {
    // The pattern is slow on a paste of megabytes.
    return text.contains("```") || text.contains("~~~") ? FENCE.matcher(text).replaceAll("") : text;
  }
}
