package org.pmucaps.engine.syscall;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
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
public record RunResult(
    Kind kind,
    @Nullable BoundRule rule,
    int event,
    List<OpenEvent> opened,
    List<Choices.Choice> choices,
    List<Verdict.Missing> missing) {
  public @Nullable Errno errno() {
    return rule == null ? null : rule.errno;
  }

  public boolean opens() {
    return kind == Kind.RUNS || kind == Kind.NEVER_RUNS || kind == Kind.MAY_RUN;
  }

  /** Returns a key that is equal for results which look the same to a user. */
  public List<Object> signature() {
    return List.of(kind, Optional.ofNullable(errno()), event);
  }

  public enum Kind {
    RUNS,
    NEVER_RUNS,
    /** It opens, and whether it runs is undetermined. */
    MAY_RUN,
    REFUSED,
    UNDETERMINED
  }
}
