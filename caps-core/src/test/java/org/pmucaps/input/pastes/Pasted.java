package org.pmucaps.input.pastes;

import java.util.List;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.testing.Fixtures;

/** What the tests of this package share. */
final class Pasted {
  private Pasted() {}

  static EventEncoder encoder(String machine) {
    return new EventEncoder(Fixtures.host(machine));
  }

  static Paste parse(String text) {
    return Pastes.parse(text, "paste", encoder("arm64-6.12-vhe"));
  }

  static List<Attr> attrs(String text) {
    return parse(text).events().stream().map(Event::attr).toList();
  }

  /** Returns the attr that a list such as {@code type=1 size=128 disabled} describes. */
  static Attr attr(String fields) {
    Attr.Builder attr = Attr.builder();
    for (String field : fields.split(" ", -1)) {
      String[] parts = field.split("=", -1);
      attr.set(Field.named(parts[0]).orElseThrow(), parts.length == 1 ? 1 : Long.decode(parts[1]));
    }
    return attr.build();
  }
}
