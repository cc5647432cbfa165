package org.pmucaps.engine.syscall;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;
import org.pmucaps.rules.Table;
import org.pmucaps.text.LazyList;

/**
 * What a kernel driver does that is an algorithm and not a condition. There is one for each PMU of
 * a machine; it is shared between threads, so what it learns of an event goes in {@link
 * OpenEvent#state}. As it stands, this class runs the driver's stages in order and gives any event
 * any counter, which is all that most drivers need.
 */
public class Driver {
  /** In a placement, an event that takes no counter. */
  public static final int NO_COUNTER = -1;

  private final Binding binding;
  private final List<Stage> stages;

  /** The places in {@link #stages} of those that a subclass does not run by itself. */
  private final BitSet inListOrder = new BitSet();

  // Bound late, as their facts may ask the finished driver.
  private final List<BoundExpression> leastAndMost;

  public Driver(Binding binding) {
    this.binding = binding;
    stages = binding.spec().stages().stream().map(binding::stage).toList();
    inListOrder.set(0, stages.size());
    leastAndMost =
        LazyList.of(
            () -> List.of(binding.number(binding.spec().data(), "least"), binding.counters()));
  }

  /** Returns a stage that a subclass runs by itself, with {@link #passes}. For constructors. */
  protected final Stage ownStage(String name) {
    Stage stage = binding.stage(name);
    if (stages.contains(stage)) {
      inListOrder.clear(stages.indexOf(stage));
    }
    return stage;
  }

  /** Runs one of {@link #ownStage}, after any others that the rule file lists before it. */
  protected final boolean passes(Run run, Stage own) {
    return (inListOrder.isEmpty() || passesListed(run, stages.indexOf(own))) && run.passes(own);
  }

  /**
   * Does what the driver's {@code event_init} does with {@link Run#event}. The stages that it has
   * not run when it accepts are run afterwards.
   *
   * @return true if it accepts; false once {@link Run#passes} or {@link Run#decline} has
   */
  protected boolean init(Run run) {
    return passesListed(run, stages.size());
  }

  final boolean takes(Run run) {
    run.event().nextStage = 0;
    return init(run) && (inListOrder.isEmpty() || passesListed(run, stages.size()));
  }

  private boolean passesListed(Run run, int end) {
    OpenEvent event = run.event();
    for (; event.nextStage < end; event.nextStage++) {
      if (inListOrder.get(event.nextStage) && !run.passes(stages.get(event.nextStage))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether it has got far enough with an event for its terms to be read. */
  public boolean hasWorkedOut(OpenEvent event) {
    return true;
  }

  /** Returns whether {@link #place} is modelled, so that events may have to share counters. */
  public boolean hasCounters() {
    return !binding.spec().counters().isEmpty();
  }

  /**
   * Puts enabled events of this PMU on its counters as the kernel does, beside the NMI watchdog.
   * One event, or as many as {@code least} in the driver's data, fit without a look at a count that
   * may be unknown.
   *
   * @param events the members of one group, or of several in the order they were opened
   * @return each event's counter, or null if they cannot all run at once
   */
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    boolean counted = hasCounters();
    if (counted
        && events.size() > Math.max(1, run.number(leastAndMost.get(0)))
        && events.size() > run.number(leastAndMost.get(1))) {
      return null;
    }
    int[] counters = new int[events.size()];
    Arrays.setAll(counters, i -> counted ? i : NO_COUNTER);
    return counters;
  }

  /** Returns whether its events cannot share a group, so that a pass has to hold several. */
  public final boolean countsApart() {
    Table data = binding.spec().data();
    return data.has("apart") && binding.condition(data, "apart").isAlways();
  }

  /** Returns the raw config that an accepted event stands for, if the driver models that. */
  public OptionalLong rawConfig(OpenEvent event) {
    return OptionalLong.empty();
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
