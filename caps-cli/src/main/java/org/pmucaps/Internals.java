package org.pmucaps;

import java.util.List;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.Input;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Verdict;

/**
 * The way from the public API to the hidden packages, for {@code capture}, {@code inspect}, {@code
 * diff}, {@code fleet}, {@code verify} and {@code test-rules}, which have no API. It is in the
 * library's package and not in its jar.
 */
public final class Internals {
  private Internals() {}

  public static MachineSnapshot snapshot(Machine machine) {
    return machine.snapshot();
  }

  public static Machine machine(MachineSnapshot snapshot) {
    return new Machine(snapshot);
  }

  public static Checker checker(Preflight preflight) {
    return preflight.checker();
  }

  public static Preflight preflight(Checker checker, EventEncoder encoder) {
    return new Preflight(checker, encoder);
  }

  public static Input input(Answer answer) {
    return answer.input();
  }

  public static Answer withVerdicts(Answer answer, List<Verdict> verdicts) {
    return new Answer(answer, verdicts);
  }
}
