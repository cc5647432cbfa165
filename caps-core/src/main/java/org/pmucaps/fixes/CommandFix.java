package org.pmucaps.fixes;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Verdict;

/**
 * A fix for a whole session.
 *
 * @param run the perf command to type next, if one was given
 */
public record CommandFix(Fix fix, @Nullable String run) {
  /** Returns the fixes of a verdict that is about no command. */
  public static List<CommandFix> of(Verdict verdict) {
    return verdict.fixes().stream().map(fix -> new CommandFix(fix, null)).toList();
  }
}
