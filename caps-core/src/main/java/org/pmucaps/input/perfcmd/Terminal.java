package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;

/**
 * A pasted terminal: a perf command, what it printed, or both.
 *
 * @param command the command as it was typed; empty if the paste has none
 * @param asRoot whether its prompt is root's
 * @param failure the message or the table of a failure
 * @param onlyRows whether that is a table's {@code <not supported>}, which perf's own choice of
 *     events may show in a run that works
 */
public record Terminal(
    String command,
    boolean asRoot,
    @Nullable PerfMessage failure,
    boolean onlyRows,
    @Nullable Integer paranoid,
    @Nullable PerfVersion perf) {
  public static final Terminal EMPTY = new Terminal("", false, null, false, null, null);

  private static final String REFUSED_ROWS =
      "the kernel refused the events that show <not supported>";
  private static final int MOST_ROWS = 64;
  private static final int LONGEST_OUTPUT = 1 << 16;
  private static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;?]{0,40}[A-Za-z]");
  private static final Pattern QUOTING = Pattern.compile("^(?:\\s*+>){1,20}");

  /** A prompt or the line's start, the words that may come before perf, and one of its commands. */
  private static final Pattern COMMAND =
      Pattern.compile(
          "^\\s*+(?:(?<prompt>.{0,120}?[$#%>\u276f]|\\P{ASCII}.{0,120}? ) ?)??\\s*+"
              + "(?<command>(?:(?:"
              + Launcher.NAMES
              + "|cd|\\w++=\\S*+) .{0,200}?)?"
              + "(?<!\\S)(?:\\S{0,200}/)?(?:simple)?perf(?:_[\\d.]++)? ++(?:-\\S++ ++){0,4}(?:stat|record|top|trace|mem|c2c|sched|kmem|lock|kvm)(?: .*+)?)$");

  private static final Pattern ROW =
      Pattern.compile(
          "<not supported>(?:([,;|])[^,;|\\n]*+\\1(\\S+?)\\1\\d|\".*?\"event\" *+: *+\"([^\"]++)|[ \\t]++(?:(?:msec|ns|Joules|MiB|Bytes) ++)?([A-Za-z]\\S*+))");
  private static final Pattern HEADING =
      Pattern.compile("stats for (?:(process|thread) id )?'(.*)'");
  private static final Pattern PARANOID =
      Pattern.compile(
          "(?:perf_event_paranoid setting is|The current value is|^kernel.perf_event_paranoid ?=) ?(-?\\d{1,2})\\b",
          Pattern.MULTILINE);
  private static final Pattern VERSION = Pattern.compile("perf version (\\d{1,3}\\.\\d{1,3})\\b");

  /**
   * Reads the first command that fails, or else the last; nothing if the text has no trace of perf.
   */
  public static Optional<Terminal> in(String pasted) {
    String text =
        COLOUR.matcher(TextInput.withoutFences(TextInput.straighten(pasted))).replaceAll("");
    List<String> lines =
        text.replaceAll("\\\\\\r?\\n(?:> )?", " ")
            .lines()
            .limit(Limits.PASTE_LINES)
            .map(line -> QUOTING.matcher(line).replaceFirst("").strip())
            .toList();
    Terminal chosen = null;
    Terminal current = EMPTY;
    int start = 0;
    for (int i = 0; i <= lines.size(); i++) {
      Matcher command =
          COMMAND.matcher(
              i < lines.size() && lines.get(i).contains("perf") ? unticked(lines.get(i)) : "");
      boolean typed = command.matches() && opensEvents(command.group("command"));
      if (typed || i == lines.size()) {
        Terminal ended = current.printing(lines.subList(start, i));
        chosen =
            chosen != null && chosen.failure != null && !chosen.command.isEmpty()
                ? chosen
                : ended.command.isEmpty() && ended.failure == null ? chosen : ended;
      }
      if (typed) {
        current =
            new Terminal(
                command.group("command"),
                String.valueOf(command.group("prompt")).endsWith("#"),
                null,
                false,
                null,
                null);
        start = i + 1;
      }
    }
    Matcher version = VERSION.matcher(text);
    PerfVersion perf =
        chosen != null && version.find() ? PerfVersion.parse(version.group(1)) : null;
    return Optional.ofNullable(chosen)
        .map(
            found ->
                new Terminal(
                    found.command,
                    found.asRoot,
                    found.failure,
                    found.onlyRows,
                    found.paranoid,
                    perf));
  }

  /** Returns the command, or else one with the event that failed; empty if there is none. */
  public String commandOrTrial() {
    return command.isEmpty() && failure != null && failure.namesEvent() ? failure.trial() : command;
  }

  private static String unticked(String line) {
    return line.length() > 2 && line.startsWith("`") && line.endsWith("`")
        ? line.substring(1, line.length() - 1)
        : line;
  }

  /** perf's own hints and usage lines name commands too. */
  private static boolean opensEvents(String command) {
    return !command.matches(
        ".*(\\[<|\\.\\.\\.$| (mem|c2c|sched|kmem|lock|kvm|kvm stat) (report|latency|timehist|script)).*");
  }

  private Terminal printing(List<String> lines) {
    String whole = String.join("\n", lines);
    String output = whole.substring(0, Math.min(whole.length(), LONGEST_OUTPUT));
    Matcher level = PARANOID.matcher(output);
    Optional<PerfMessage> message = PerfMessage.in(output);
    return new Terminal(
        command,
        asRoot,
        message.or(() -> table(output)).orElse(null),
        message.isEmpty(),
        level.find() ? Integer.valueOf(level.group(1)) : null,
        null);
  }

  private static Optional<PerfMessage> table(String output) {
    List<MatchResult> rows = ROW.matcher(output).results().toList();
    if (rows.isEmpty()) {
      return output.contains("<not supported>")
          ? Optional.of(new PerfMessage(null, REFUSED_ROWS, "perf stat true", false))
          : Optional.empty();
    }
    String events =
        rows.stream()
            .map(row -> row.group(row.group(2) != null ? 2 : row.group(3) != null ? 3 : 4))
            .distinct()
            .limit(MOST_ROWS)
            .collect(Collectors.joining(","));
    return Optional.of(
        new PerfMessage(
            null,
            REFUSED_ROWS,
            "perf stat -e " + SafeText.shellWord(events) + target(output),
            true));
  }

  private static String target(String output) {
    Matcher heading = HEADING.matcher(output);
    String what = heading.find() ? heading.group(2) : "true";
    if (what.equals("system wide") || what.startsWith("CPU(s) ")) {
      return (what.startsWith("CPU")
              ? " -C " + SafeText.shellWord(what.substring("CPU(s) ".length()))
              : " -a")
          + " sleep 1";
    }
    return what.matches("[\\d,]+")
        ? " -p " + what + " sleep 1"
        : " -- "
            + Stream.of(what.split(" +")).map(SafeText::shellWord).collect(Collectors.joining(" "));
  }
}
