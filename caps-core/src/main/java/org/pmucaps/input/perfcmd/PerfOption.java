package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.PerfVersion;

/**
 * An option of one of perf's commands.
 *
 * @param letter 0 if it has none
 * @param absentUpTo the newest perf whose source shows that it lacks the option
 * @param absentFrom the oldest whose source shows that it no longer has it
 */
record PerfOption(
    char letter,
    String name,
    Value value,
    boolean modelled,
    @Nullable PerfVersion absentUpTo,
    @Nullable PerfVersion absentFrom) {
  private static final Pattern ENTRY =
      Pattern.compile("(?:(\\w):)?([\\w-]+)([=?~]?)(?:>([\\d.]+))?(?:<([\\d.]+))?");

  enum Value {
    NONE,
    NEEDED,
    ATTACHED,
    /** The next word, unless it is an option or there is none. */
    NEXT_IF_ANY
  }

  /**
   * Reads entries of the form {@code [LETTER:]NAME}. One ends in {@code =} if it needs a value, in
   * {@code ?} if one may be attached and in {@code ~} if one may follow; then in {@code >VERSION}
   * or {@code <VERSION} if only later or earlier perfs have it.
   */
  static List<PerfOption> table(String entries, boolean modelled) {
    return ENTRY
        .matcher(entries)
        .results()
        .map(
            entry ->
                new PerfOption(
                    entry.group(1) == null ? '\0' : entry.group(1).charAt(0),
                    entry.group(2),
                    switch (entry.group(3)) {
                      case "=" -> Value.NEEDED;
                      case "?" -> Value.ATTACHED;
                      case "~" -> Value.NEXT_IF_ANY;
                      default -> Value.NONE;
                    },
                    modelled,
                    entry.group(4) == null ? null : PerfVersion.parse(entry.group(4)),
                    entry.group(5) == null ? null : PerfVersion.parse(entry.group(5))))
        .toList();
  }

  boolean isAbsentFrom(PerfVersion perf) {
    return (absentUpTo != null && !absentUpTo.isBefore(perf))
        || (absentFrom != null && !perf.isBefore(absentFrom));
  }

  String spelling() {
    return name.length() == 1 ? "-" + name : "--" + name;
  }
}
