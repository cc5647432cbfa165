package org.pmucaps.input.events;

import java.util.Optional;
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
}
