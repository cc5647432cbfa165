package org.pmucaps.engine;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;

/**
 * What a kernel driver does that is an algorithm and not a condition. There is one for each PMU of
 * a machine; it is shared between threads, so what it learns of an event goes in {@link
 * OpenEvent#state}. As it stands, this class runs the driver's stages in order, which is all that
 * most drivers need.
 */
public class Driver {
  /** In a placement, an event that takes no counter. */
  public static final int NO_COUNTER = -1;

  private final Stage[] stages;

  protected Driver(Binding binding) {
    List<String> names = binding.spec().stages();
    stages = new Stage[names.size()];
    for (int i = 0; i < stages.length; i++) {
      stages[i] = binding.stage(names.get(i));
    }
  }

  /**
   * Does what the driver's {@code event_init} does with {@link Run#event}.
   *
   * @return true if it accepts; false once {@link Run#run} or {@link Run#decline} has
   */
  public boolean init(Run run) {
    for (Stage stage : stages) {
      if (!run.passes(stage)) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether {@link #place} is modelled, so that events may have to share counters. */
  public boolean hasCounters() {
    return false;
  }

  /**
   * Puts enabled events of this PMU on its counters as the kernel does, beside the NMI watchdog.
   *
   * @param events the members of one group, or of several in the order they were opened
   * @return each event's counter, or null if they cannot all run at once
   */
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    int[] counters = new int[events.size()];
    Arrays.fill(counters, NO_COUNTER);
    return counters;
  }

  /** Returns a short name for a counter of {@link #place}. */
  public String counterName(int counter) {
    return "counter " + counter;
  }

  /** Returns the fields that act as if fixed, though no {@code attr/} file says so. */
  public Map<Field, FactValue> fixedFields() {
    return Map.of();
  }

  /** Returns what to say of formats whose meaning depends on the machine, by their name. */
  public Map<String, String> formatNotes() {
    return Map.of();
  }

  /**
   * Returns what an accepted event counts, such as exception levels; nothing if that is not known.
   */
  public List<String> counted(OpenEvent event) {
    return List.of();
  }
}
