package org.pmucaps.input.events;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.pmucaps.model.Field;

/**
 * An attr as an event string, and what the string cannot say.
 *
 * @param event the string without its modifiers
 * @param settings the fields, {@code size} apart, in which the attr differs from what the string
 *     encodes to; each is one {@code --set}
 * @param unnamed the set bits of the config words that no format of the PMU names
 */
public record Decoded(
    String event, String modifiers, Map<Field, Long> settings, List<Field.Bits> unnamed) {
  /** Returns the event string. */
  public String text() {
    return modifiers.isEmpty() || event.endsWith("/") ? event + modifiers : event + ":" + modifiers;
  }

  /**
   * Returns the string of a group, with the modifiers after the braces if all events share them.
   */
  public static String group(List<Decoded> events) {
    if (events.size() == 1) {
      return events.get(0).text();
    }
    String first = events.get(0).modifiers;
    // After the braces, D and e would reach the leader alone.
    boolean shared =
        !first.isEmpty()
            && !first.contains("D")
            && !first.contains("e")
            && events.stream().allMatch(member -> member.modifiers.equals(first));
    StringJoiner text = new StringJoiner(",", "{", shared ? "}:" + first : "}");
    events.forEach(member -> text.add(shared ? member.event : member.text()));
    return text.toString();
  }
}
