package org.pmucaps.input.events;

import java.util.Optional;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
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
}
