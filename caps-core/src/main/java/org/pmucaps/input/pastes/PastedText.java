package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;

/**
 * A tool's output with the traces of its journey removed: colours, quoting, a log's prefixes and a
 * terminal's line breaks. Lines keep their numbers, for the notes that are gathered here.
 */
final class PastedText {
  static final String BLOCK_HEADER = "perf_event_attr:";

  private static final int MOST_NOTES = 20;
  private static final int LONGEST_PREFIX = 200;
  private static final int NARROWEST_TERMINAL = 40;

  private static final String TOO_MANY =
      "more attrs and calls than the limit of " + Limits.SESSION_EVENTS;
  private static final Pattern PLAIN_SIGHTING =
      Pattern.compile("perf_event_(?:attr:|open: |open\\()");
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]{0,40}[mK]");
  private static final Pattern QUOTING =
      Pattern.compile("(?:\\s*+(?:\\w{0,4}>|[#|*](?= +\\S))){1,20}");
  private static final Pattern BARE_EQUALS = Pattern.compile("=(?!\\n|[0-9A-F]{2})");
  private static final Pattern REST_OF_NUMBER = Pattern.compile("[0-9a-fx]*+(?:[,:]| \\(|$)");
  private static final Pattern EVLIST_ENTRY =
      Pattern.compile(": (?:type:|size:|sample_freq=|name =)");
  private static final Pattern EVLIST_FIELD = Pattern.compile("[a-z}](?::| =) [0-9A-Z]");

  private final String name;
  private final String text;
  private final List<String> notes = new ArrayList<>();
  private int counted;

  PastedText(String pasted, String name) {
    this.name = name;
    if (pasted.lines().skip(Limits.PASTE_LINES).findAny().isPresent()) {
      throw new InputException(name + " has more lines than the limit of " + Limits.PASTE_LINES);
    }
    // Searching is slow, so what is plainly too much is refused first.
    if (PLAIN_SIGHTING
        .matcher(pasted)
        .results()
        .skip(Limits.SESSION_EVENTS)
        .findAny()
        .isPresent()) {
      throw new InputException(name + " has " + TOO_MANY);
    }
    String plain = TextInput.withoutFences(TextInput.straighten(pasted));
    plain = COLOUR.matcher(plain).replaceAll("").replace('`', ' ');
    if (plain.contains("=3D") || (plain.contains("=\n") && !BARE_EQUALS.matcher(plain).find())) {
      // An e-mail's source, in quoted-printable.
      plain = plain.replace("=\n", "").replaceAll("=20|=09|=C2=A0", " ").replace("=3D", "=");
    }
    this.text = unwrapped(unquoted(plain));
  }

  String text() {
    return text;
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  /** Says that something at an index of the text was passed over. */
  void note(int index, String message) {
    if (notes.size() < MOST_NOTES) {
      notes.add(place(index) + message);
    } else if (notes.size() == MOST_NOTES) {
      notes.add(name + ": further notes are left out");
    }
  }

  /** Says something of the whole text. */
  void note(String message) {
    notes.add(name + ": " + message);
  }

  InputException error(int index, String problem) {
    return new InputException(place(index) + problem);
  }

  /** Counts an attr or a call that was found, against the limit. */
  void count(int index) {
    if (++counted > Limits.SESSION_EVENTS) {
      throw error(index, TOO_MANY);
    }
  }

  private String place(int index) {
    return name + ", line " + (1 + text.chars().limit(index).filter(c -> c == '\n').count()) + ": ";
  }

  private static String unquoted(String text) {
    StringBuilder bare = new StringBuilder();
    Matcher quoting = QUOTING.matcher("");
    String before = "";
    Pattern prefix = null;
    for (String quoted : (Iterable<String>) text.lines()::iterator) {
      String line =
          withoutContinuation(
              quoting.reset(quoted).lookingAt() ? quoted.substring(quoting.end()) : quoted);
      int header = line.indexOf(BLOCK_HEADER);
      if (header >= 0 && !(header == before.length() && line.startsWith(before))) {
        before = line.substring(0, header);
        prefix = shapeOf(before);
      }
      Matcher logged = prefix == null ? null : prefix.matcher(line);
      bare.append(line, logged != null && logged.lookingAt() ? logged.end() : 0, line.length())
          .append('\n');
    }
    return bare.toString();
  }

  /** Removes the backslash by which a script goes on in the next line. */
  private static String withoutContinuation(String line) {
    String text = line.stripTrailing();
    boolean continued = text.endsWith(" \\") || text.endsWith("\t\\");
    return continued ? text.substring(0, text.length() - 2) : line;
  }

  /** What a log puts before a block's first line it puts before the others, with other digits. */
  private static @Nullable Pattern shapeOf(String prefix) {
    if (prefix.isBlank() || prefix.length() > LONGEST_PREFIX) {
      return null;
    }
    StringBuilder shape = new StringBuilder();
    for (String part : prefix.replaceAll("\\s", "").replaceAll("\\d+", "0").split("", -1)) {
      shape.append("\\s*+").append(part.equals("0") ? "\\d[\\d ]*+" : Pattern.quote(part));
    }
    return Pattern.compile(shape.toString());
  }

  /**
   * A terminal breaks {@code perf evlist}'s lines in mid-word, which shows as several of the same,
   * greatest length, and one of those not at the start of an entry.
   */
  private static String unwrapped(String text) {
    int width =
        text.lines().filter(PastedText::listsFields).mapToInt(String::length).max().orElse(0);
    if (text.lines()
        .noneMatch(line -> line.length() == width && listsFields(line) && !startsEntry(line))) {
      return text;
    }
    StringBuilder joined = new StringBuilder();
    String previous = "";
    int breaks = 0;
    for (String line : (Iterable<String>) text.lines()::iterator) {
      if (previous.length() != width || !continues(previous, line)) {
        joined.append("\n".repeat(breaks));
        breaks = 0;
      }
      joined.append(line);
      previous = line;
      breaks++;
    }
    return joined.append('\n').toString();
  }

  private static boolean continues(String full, String next) {
    if (full.isEmpty() || full.endsWith(",") || next.startsWith(" ") || startsEntry(next)) {
      return false;
    }
    return !Character.isDigit(full.charAt(full.length() - 1))
        || REST_OF_NUMBER.matcher(next).lookingAt();
  }

  private static boolean listsFields(String line) {
    return line.length() >= NARROWEST_TERMINAL
        && line.contains(", ")
        && (line.contains(": ") || line.contains(" = "))
        && EVLIST_FIELD.matcher(line).find();
  }

  private static boolean startsEntry(String line) {
    return EVLIST_ENTRY.matcher(line).find();
  }
}
