package org.pmucaps.answers;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;

/**
 * A perf command, and what is known of how it is run.
 *
 * @param caller who runs it; if null, whom sudo makes it, or else the machine's caller
 * @param paranoid the level of {@code perf_event_paranoid}, or null for the machine's
 * @param versions what its perf may be, the likeliest first
 * @param othersProcess whether the process of {@code -p} is known to be another user's
 */
public record Invocation(
    PerfCommand command,
    @Nullable Caller caller,
    @Nullable Integer paranoid,
    List<PerfVersion> versions,
    boolean othersProcess) {
  /** Returns a command as a machine's own caller would run it there. */
  public static Invocation of(String command, MachineSnapshot machine) {
    return new Invocation(
        PerfCommand.parse(List.of(command)), null, null, PerfVersion.on(machine), false);
  }

  /** Returns this with the command that a text reads as. */
  public Invocation typing(String text) {
    return new Invocation(
        PerfCommand.parse(List.of(text)), caller, paranoid, versions, othersProcess);
  }

  public Invocation by(@Nullable Caller other, @Nullable Integer level) {
    return new Invocation(command, other, level, versions, othersProcess);
  }

  public Invocation onOthersProcess() {
    return new Invocation(command, caller, paranoid, versions, true);
  }

  /** Returns the caller, where it is not simply the machine's. */
  @Nullable Caller callerOn(MachineSnapshot machine) {
    return caller != null ? caller : command.caller(machine);
  }
}
