package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One use of an option, and its place in the command's text.
 *
 * @param topic its name, or that of the option that does the same job
 * @param value what the shell makes of its value
 * @param written the value with its quotes, which ends where the option does
 */
public record TypedOption(String topic, int start, int end, String value, String written) {
  private static final String EVENT = "event";

  /** Taking away one of a pair would leave the other to fail alike. */
  private static final Map<String, String> ALIKE =
      Map.of("cpu", "all-cpus", "g", "call-graph", "branch-any", "branch-filter", "tid", "pid");

  public static List<TypedOption> in(PerfCommand command) {
    List<TypedOption> options = new ArrayList<>();
    int at = command.head().length();
    for (String part : command.arguments().spellings()) {
      Arguments.Given given = command.arguments().all().get(options.size());
      int start = part.startsWith(" ") ? at + 1 : at;
      at += part.length();
      options.add(new TypedOption(topic(given), start, at, given.value(), given.word().spelling()));
    }
    return options;
  }

  /** Returns a command without the options of a topic. */
  public static PerfCommand without(PerfCommand command, String topic) {
    return command.with(command.arguments().without(given -> topic(given).equals(topic)));
  }

  private static String topic(Arguments.Given given) {
    return ALIKE.getOrDefault(given.option().name(), given.option().name());
  }

  public boolean namesEvents() {
    return topic.equals(EVENT);
  }

  /** Returns where a character of the value stands in the command, past quotes and backslashes. */
  public int placeOf(int index) {
    int at = -1;
    for (int i = 0; i <= index && i < value.length(); i++) {
      at = Math.max(at, written.indexOf(value.charAt(i), at + 1));
    }
    return end - written.length() + Math.max(0, at);
  }
}
