package org.pmucaps.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Verdict;

/**
 * How one run ended.
 *
 * @param rule the rule that refused, if one did
 * @param event the index of the event that was refused
 * @param opened the group, if it opened
 * @param choices the way that the unknown facts were taken to be
 * @param missing why the run proves nothing, if it is undetermined
 */
record RunResult(
    Kind kind,
    @Nullable BoundRule rule,
    int event,
    List<OpenEvent> opened,
    List<Choices.Choice> choices,
    List<Verdict.Missing> missing) {
  @Nullable Errno errno() {
    return rule == null ? null : rule.errno;
  }

  boolean opens() {
    return kind == Kind.RUNS || kind == Kind.NEVER_RUNS || kind == Kind.MAY_RUN;
  }

  /** Returns what a user could tell the endings apart by. */
  String signature() {
    return kind + " " + errno() + " " + event;
  }

  enum Kind {
    RUNS,
    NEVER_RUNS,
    /** It opens, and whether it runs is undetermined. */
    MAY_RUN,
    REFUSED,
    UNDETERMINED
  }
}
