package org.pmucaps.input;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextInput;

/**
 * Tells what someone types from what they paste. It goes by the look alone, so that half of a
 * command or of an event gets the message of its own parser.
 *
 * @param lines those that are not blank, with a shell's continuations joined; of a paste, the first
 */
public record TypedText(List<String> lines) {
  /** What {@code check} takes before the names of metrics. */
  public static final String METRICS = "-M ";

  private static final Pattern PERF =
      Pattern.compile("(?:^|[\\s/`$#])(?:simple)?perf(?:_[\\d.]+)?(?:[\\s`]|$)");
  private static final Pattern BEFORE_PERF = Pattern.compile("(?:\\$|sudo|doas)(?:\\s|$)");
  private static final Pattern JSON = Pattern.compile("\\[|\\{\\s*\"");
  private static final Pattern TWO_WORDS = Pattern.compile("[^\\s,{]\\s++[^,}]");

  public static TypedText of(String text) {
    return new TypedText(
        TextInput.withoutFences(TextInput.straighten(text))
            .replace("\\\n", " ")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .limit(Limits.SESSION_EVENTS + 1)
            .toList());
  }

  /** Returns the first line, if it is meant as a command. */
  public Optional<String> command() {
    return lines.stream()
        .findFirst()
        .filter(line -> PERF.matcher(line).find() || BEFORE_PERF.matcher(line).lookingAt());
  }

  /** Returns the names after {@code -M}. */
  public Optional<String> metrics() {
    return lines.size() == 1 && lines.get(0).startsWith(METRICS)
        ? Optional.of(lines.get(0).substring(METRICS.length()))
        : Optional.empty();
  }

  /** Returns one list of events: from any lone line, or from lines that hold no prose. */
  public Optional<String> events() {
    if (lines.isEmpty()
        || JSON.matcher(lines.get(0)).lookingAt()
        || lines.get(0).contains("perf_event_")
        || (lines.size() > 1 && lines.stream().anyMatch(TypedText::isNoList))) {
      return Optional.empty();
    }
    StringBuilder list = new StringBuilder();
    for (String line : lines) {
      boolean goesOn =
          list.isEmpty()
              || ",{".indexOf(list.charAt(list.length() - 1)) >= 0
              || ",}".indexOf(line.charAt(0)) >= 0;
      list.append(goesOn ? "" : ",").append(line);
    }
    return Optional.of(list.toString());
  }

  private static boolean isNoList(String line) {
    return line.startsWith("\"") || TWO_WORDS.matcher(line).find();
  }
}
