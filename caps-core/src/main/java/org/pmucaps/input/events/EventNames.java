package org.pmucaps.input.events;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.text.Numbers;

/** What messages call an event. */
public final class EventNames {
  private EventNames() {}

  public static String of(Event event) {
    Event.Source source = event.source();
    if (source != null) {
      return source.name();
    }
    long type = event.partialAttr().get(Field.TYPE);
    long config = event.partialAttr().get(Field.CONFIG);
    Optional<GenericEvents.Generic> generic = GenericEvents.of(type, config);
    return generic.isPresent()
        ? generic.get().name()
        : "the event of type " + type + " and config " + Numbers.hex(config);
  }

  /** Returns whether it counts nothing, as the event that perf adds to carry its records. */
  public static boolean isDummy(Event event) {
    return event.partialAttr().get(Field.TYPE) == Attr.SOFTWARE
        && event.partialAttr().get(Field.CONFIG) == GenericEvent.DUMMY.config();
  }

  /** Returns an event that keeps the name, if any, by which its tool called it. */
  public static Event named(Attr attr, @Nullable String pmu, @Nullable String name) {
    Event.Source source =
        name == null || name.isEmpty()
            ? null
            : new Event.Source(name, 0, name.length(), name, List.of());
    return new Event(attr, pmu, source, Set.of(), null);
  }
}
