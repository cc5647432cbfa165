package org.pmucaps.report;

import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.compare.Cell;

/** The words and styles that every report uses alike. */
public final class Labels {
  private Labels() {}

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  /** Returns the start of a verdict's line, such as "unknown, probably opens". */
  static String outcome(Verdict.Outcome outcome, Optional<Verdict.Outcome> likely) {
    return word(outcome)
        + likely
            .map(
                guess ->
                    guess == Verdict.Outcome.ACCEPTED ? ", probably opens" : ", probably refused")
            .orElse("");
  }

  /** Returns an errno with the text that programs print for it. */
  public static String errno(Errno errno) {
    return errno.name() + " (" + errno.text() + ")";
  }

  public static Style style(Finding.Severity severity) {
    return switch (severity) {
      case ERROR -> Style.ERROR;
      case WARNING -> Style.WARNING;
      case NOTE -> Style.NOTE;
    };
  }

  /** Returns a verdict in a matrix; a dash where the request is not made. */
  static Text cell(@Nullable Cell cell) {
    if (cell == null) {
      return Text.of("-");
    }
    boolean works = cell.outcome() == Verdict.Outcome.ACCEPTED && !cell.neverRuns();
    return Text.of(cell.fails() ? Style.ERROR : works ? Style.GOOD : Style.WARNING, cell.word());
  }

  /** Returns why a request does not work, with the rule that says so; empty if it does. */
  static String reason(Cell cell) {
    return Objects.toString(cell.reason(), "")
        + (cell.rule() == null ? "" : " [" + cell.rule() + "]");
  }

  /** Returns the start of a line of detail, such as {@code = help: }. */
  public static Text detail(String label) {
    return Text.of(Style.MARGIN, "  = ").add(Style.STRONG, label).add(": ");
  }
}
