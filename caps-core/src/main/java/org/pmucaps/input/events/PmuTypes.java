package org.pmucaps.input.events;

import java.util.List;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.text.SafeText;

/**
 * Carries events to another machine. A dynamic PMU's type depends on the boot; its name does not.
 */
public final class PmuTypes {
  private static final int EXTENDED_TYPE_SHIFT = 32;

  private PmuTypes() {}

  public static Request carry(Request request, MachineSnapshot machine) {
    return request.withEvents(
        request.events().stream().map(event -> carry(event, machine)).toList());
  }

  /** Returns the event with the type that its PMU has here, or with a problem if there is none. */
  public static Event carry(Event event, MachineSnapshot machine) {
    Attr attr = event.partialAttr();
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    boolean extended =
        (type == Attr.HARDWARE || type == Attr.HW_CACHE) && config >>> EXTENDED_TYPE_SHIFT != 0;
    String name = event.pmu();
    if (name == null || !(extended || type == Attr.RAW || type > Attr.BREAKPOINT)) {
      return event;
    }
    SysfsPmu pmu = machine.pmus().get(name);
    if (pmu == null) {
      return type == Attr.RAW
          ? event
          : lacking(event, name, machine); // any core PMU takes a raw event
    }
    if (pmu.type() == SysfsPmu.NO_TYPE) {
      return event.with(attr.toBuilder().unknown(extended ? Field.CONFIG : Field.TYPE).build());
    }
    return event.with(
        extended
            ? attr.with(
                Field.CONFIG,
                pmu.type() << EXTENDED_TYPE_SHIFT | Integer.toUnsignedLong((int) config))
            : attr.with(Field.TYPE, pmu.type()));
  }

  private static Event lacking(Event event, String pmu, MachineSnapshot machine) {
    Event.Source source =
        event.source() != null
            ? event.source()
            : new Event.Source(pmu, 0, pmu.length(), pmu, List.of());
    String message = "this machine has no PMU named " + SafeText.quoted(pmu);
    return new Event(
        event.partialAttr(),
        pmu,
        source,
        event.hints(),
        new Event.Problem(message, source.start(), source.end(), machine.pmuGap().orElse(null)));
  }
}
