package org.pmucaps.cli.options;

import org.pmucaps.Setup;
import org.pmucaps.model.Caller;

/** The options that say who opens events, and at which paranoid level. */
public final class CallerOptions {
  private final Option<Caller> caller;
  private final Option<Long> paranoid;

  public CallerOptions(Usage usage) {
    caller =
        usage.option(
            "--caller",
            "WHO",
            Caller::of,
            "root, user, or capabilities such as perfmon,sys_ptrace. Default: the machine's.");
    paranoid =
        usage.option(
            "--paranoid",
            "LEVEL",
            Usage.number(Integer.MIN_VALUE, Integer.MAX_VALUE),
            "The level of perf_event_paranoid. Default: the machine's.");
  }

  public Setup setup() {
    Setup called = caller.value().map(Setup.DEFAULT::by).orElse(Setup.DEFAULT);
    return paranoid.given() ? called.atParanoid(paranoid.get().intValue()) : called;
  }
}
