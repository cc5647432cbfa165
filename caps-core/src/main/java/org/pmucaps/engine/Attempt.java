package org.pmucaps.engine;

import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.CpuClass;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.RunListener;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;

/**
 * One request on one of its CPUs, in its session: all that it takes to run it, and to run it again.
 */
record Attempt(Checker checker, Request request, int cpu, SessionView session) {
  Run start(Choices choices, RunListener listener) {
    Caller caller = request.caller();
    return new Run(
        request.isEncoded() ? request : Unencoded.withStandIns(request),
        cpu,
        caller == null ? checker.machine().caller() : caller,
        session,
        choices,
        listener);
  }

  RunResult decide(Choices choices, @Nullable CpuClass alike) {
    return checker.sequence().open(start(choices, RunListener.NONE), alike);
  }

  RunResult run(Choices choices, RunListener listener) {
    return checker.sequence().open(start(choices, listener));
  }
}
