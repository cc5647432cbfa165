package org.pmucaps.fixes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.CheckedFix;
import org.pmucaps.engine.Prediction;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Verdict;

/**
 * A fix for a whole session.
 *
 * @param run the perf command to type next, if one was given
 */
public record CommandFix(CheckedFix checked, @Nullable String run) {
  /** Returns a fix of which nothing more is known. */
  public static CommandFix of(Fix fix) {
    return new CommandFix(CheckedFix.of(fix), null);
  }

  /** Returns the fixes of a verdict that is about no command. */
  public static List<CommandFix> of(Verdict verdict) {
    return verdict instanceof Prediction predicted
        ? predicted.checkedFixes().stream().map(fix -> new CommandFix(fix, null)).toList()
        : verdict.fixes().stream().map(CommandFix::of).toList();
  }

  public Fix fix() {
    return checked.fix();
  }
}
