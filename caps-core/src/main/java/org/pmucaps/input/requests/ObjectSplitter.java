package org.pmucaps.input.requests;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/**
 * Cuts a stream into JSON objects: one a line, pretty-printed, or the members of an array. It only
 * counts brackets, so that a broken object costs one error and the next one is still found.
 */
public final class ObjectSplitter {
  private static final Pattern STARTS_OBJECT = Pattern.compile("[\\s\\h,\\[]*+\\{");

  private final TextLines lines;
  private String line = "";
  private int at;
  private boolean started;
  private boolean oneLiners;
  private boolean inArray;
  private @Nullable Piece title;

  /**
   * Whether no input was waiting behind the last line that is not blank, and the blanks after it.
   */
  private boolean drained = true;

  /** Whether the line came by itself, as from a co-process that now waits for its answer. */
  private boolean alone;

  // The state of the object that is being cut.
  private int depth;
  private boolean inString;
  private char last;

  /**
   * The text of one object, or of what stands where one was expected.
   *
   * @param line the number of its first line
   * @param column the characters before it on that line
   */
  public record Piece(String text, int line, int column) {}

  public ObjectSplitter(TextLines lines) {
    this.lines = lines;
  }

  /** Returns the next piece, or null after the last. */
  public @Nullable Piece next() {
    while (!skipFiller()) {
      if (!advance()) {
        // If no request follows, the supposed title is reported as bad JSON.
        Piece orphan = started ? null : title;
        started = true;
        return orphan;
      }
    }
    started = true;
    if (line.charAt(at) == '{') {
      return object();
    }
    Piece stray = new Piece(line.substring(at), lines.number(), at);
    at = line.length();
    return stray;
  }

  /** Returns whether {@link #next} has something to start on without waiting for input. */
  public boolean isReady() {
    while (!skipFiller()) {
      if (!lines.isReady()) {
        return false;
      } else if (!advance()) {
        break;
      }
    }
    return true;
  }

  /** Returns a note on the text that was passed over above the first object, if there was any. */
  public List<String> notes() {
    return title == null
        ? List.of()
        : List.of(
            lines.name()
                + ", line "
                + title.line()
                + ": took "
                + SafeText.quoted(title.text())
                + " for a title, and went on at the first request");
  }

  private boolean advance() {
    String next = lines.next();
    line = next == null ? "" : next;
    at = 0;
    boolean isLast = !lines.isReady();
    alone = drained && isLast && !line.isBlank();
    drained = isLast || (drained && line.isBlank());
    return next != null;
  }

  /** Passes over what may lie between objects, and returns whether the line holds more. */
  private boolean skipFiller() {
    // Such a line is owed an answer, even if a file could have it as filler.
    if (alone
        && at == 0
        && !STARTS_OBJECT.matcher(line).lookingAt()
        && !(inArray && line.strip().equals("]"))) {
      return true;
    }
    for (; at < line.length(); at++) {
      char c = line.charAt(at);
      if (c == '{') {
        return true;
      } else if (c == '[' && !inArray && opensArray()) {
        inArray = true;
        started = true;
      } else if (c == ']' && inArray) {
        inArray = false;
      } else if (c != ',' && c > ' ' && !Character.isSpaceChar(c)) {
        if (!isDecoration(line.substring(at))) {
          return true;
        }
        at = line.length();
        break;
      }
    }
    return false;
  }

  private boolean opensArray() {
    String rest = line.substring(at + 1).stripLeading();
    return rest.isEmpty() || rest.startsWith("{") || rest.startsWith("]");
  }

  private boolean isDecoration(String rest) {
    if (rest.startsWith("#")
        || rest.startsWith("//")
        || TextInput.isFence(rest)
        || rest.strip().endsWith("$")) {
      return true;
    }
    // A co-process that sends nonsense first, and then waits, is owed its error.
    boolean isTitle = !started && !rest.contains("\":") && !rest.contains("{") && lines.isReady();
    if (isTitle && title == null) {
      title = new Piece(rest, lines.number(), at);
    }
    return isTitle;
  }

  private Piece object() {
    int first = lines.number();
    int start = at;
    depth = 0;
    inString = false;
    if (scan()) {
      oneLiners = true;
      return new Piece(line.substring(start, at), first, start);
    }
    StringBuilder text = new StringBuilder().append(line, start, at);
    boolean closed = false;
    boolean goesOn = (last == '{' || last == '[' || last == ',') && !oneLiners && !alone;
    goesOn |= lines.isReady();
    while (goesOn && !closed && !inString && advance() && !startsAnother()) {
      closed = scan();
      if (text.length() + at > Limits.LINE_BYTES) {
        throw lines.error(
            "the object is longer than the limit of " + Limits.size(Limits.LINE_BYTES));
      }
      text.append('\n').append(line, 0, at);
    }
    return new Piece(text.toString(), first, start);
  }

  /** Returns whether a line cannot belong to the unfinished object above it. */
  private boolean startsAnother() {
    boolean attrMayFollow = depth > 1 && (last == '[' || last == ',' || last == ':');
    return line.startsWith("{") && (!attrMayFollow || line.contains("\"events\""));
  }

  /** Moves to the end of the object or of the line, and returns whether the object has ended. */
  private boolean scan() {
    String text = line;
    int i = at;
    boolean closed = false;
    while (i < text.length() && !closed) {
      char c = text.charAt(i++);
      if (c == '"') {
        while (i < text.length() && text.charAt(i) != '"') {
          i += text.charAt(i) == '\\' ? 2 : 1;
        }
        inString = i++ >= text.length();
      } else if (c == '{' || c == '[') {
        depth++;
      } else if (c == '}' || c == ']') {
        closed = --depth == 0;
      }
      last = c > ' ' ? c : last;
    }
    at = Math.min(i, text.length());
    return closed;
  }
}
