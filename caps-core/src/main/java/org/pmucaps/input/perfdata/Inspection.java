package org.pmucaps.input.perfdata;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/**
 * A recording, with what follows from it.
 *
 * @param pid where its CoreSight trace has the PID, or null if it holds no such trace
 */
public record Inspection(Recording recording, @Nullable TracePid pid, Readers readers) {
  /** Inspects a recording, and holds it against the machine that made it, if that is given. */
  public static Inspection of(Recording recording, @Nullable MachineSnapshot machine) {
    return new Inspection(
        recording, TracePid.of(recording, machine).orElse(null), Readers.of(recording));
  }

  /** Returns each event's name: the recorder's, or else one made from its type and config. */
  public List<String> names() {
    return recording.events().stream()
        .map(event -> event.name() != null ? event.name() : nameOf(event.attr()))
        .toList();
  }

  public List<String> warnings() {
    return Stream.concat(
            recording.warnings().stream(), pid == null ? Stream.empty() : pid.warnings().stream())
        .toList();
  }

  private String nameOf(Attr attr) {
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    return GenericEvents.of(type, config)
        .map(GenericEvents.Generic::name)
        .or(
            () ->
                recording
                    .pmuOf(attr)
                    .filter(pmu -> type > Attr.BREAKPOINT)
                    .map(pmu -> pmu + "/config=" + Numbers.hex(config) + "/"))
        .orElse(
            type == Attr.RAW ? "r" + Long.toHexString(config) : type + ":" + Numbers.hex(config));
  }
}
