package org.pmucaps.input.perfcmd;

import java.util.function.Function;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfPlatform;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * Where a command runs, and who runs it.
 *
 * @param settings the machine for its sysctls, which a fix may have changed from the encoder's
 * @param paranoid the level of {@code perf_event_paranoid} as perf reads it
 * @param othersProcess whether the process of {@code -p} is known to be another user's
 * @param kernel answers perf's opens, with the caller and the level filled in
 */
public record PerfHost(
    EventEncoder encoder,
    MachineSnapshot settings,
    PerfVersion perf,
    Caller caller,
    int paranoid,
    boolean othersProcess,
    Function<Request, Verdict> kernel) {
  MachineSnapshot machine() {
    return encoder.machine();
  }

  PerfPlatform platform() {
    return encoder.platform();
  }

  boolean has(PerfVersion.Feature feature) {
    return perf.has(feature);
  }

  /** Returns whether the caller may do what anyone may at a paranoid level. */
  boolean isAllowedAt(int level) {
    return paranoid <= level
        || caller.includes(Caller.of("perfmon"))
        || caller.includes(Caller.of("sys_admin"));
  }
}
