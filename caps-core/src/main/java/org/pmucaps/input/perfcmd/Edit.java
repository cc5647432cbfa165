package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Event;
import org.pmucaps.model.Fix;

/**
 * A command with one small change. Nothing has checked yet that it helps.
 *
 * @param summary what changes, and what is lost
 * @param loss how much is lost, for comparing edits
 */
public record Edit(PerfCommand command, Fix.Grade grade, String summary, int loss) {
  Edit(PerfCommand command, Fix.Grade grade, String summary) {
    this(command, grade, summary, grade == Fix.Grade.SAME ? 1 : grade == Fix.Grade.LESS ? 10 : 100);
  }

  /**
   * Returns the changes to a command's options, and to the events that a failure concerns.
   *
   * @param denied whether the failure is for want of privilege
   */
  public static List<Edit> of(
      PerfCommand command, List<Event> failing, boolean denied, MachineSnapshot machine) {
    EventEdits events = new EventEdits(command, failing, machine);
    List<Edit> edits = new ArrayList<>(events.all(denied));
    edits.addAll(events.areMisnamed() ? List.of() : new OptionEdits(command).all());
    return edits;
  }
}
