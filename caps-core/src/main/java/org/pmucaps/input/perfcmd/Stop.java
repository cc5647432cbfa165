package org.pmucaps.input.perfcmd;

import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Verdict;

/** perf gives up before it opens anything. */
final class Stop extends RuntimeException {
  private static final long serialVersionUID = 1;

  final String rule;

  /** What would tell, where pmucaps cannot follow perf any further. */
  final transient Verdict.@Nullable Missing missing;

  Stop(String message) {
    this("perf.stops", message);
  }

  Stop(String rule, String message) {
    this(rule, message, null);
  }

  Stop(String rule, String message, Verdict.@Nullable Missing missing) {
    super(message, null, false, false);
    this.rule = rule;
    this.missing = missing;
  }
}
