package org.pmucaps.machine;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is known of one thing about a machine. A value is a Boolean, a Long or a String.
 *
 * @param values the value; for an unknown fact, all that it can be, likeliest first, or none if
 *     they cannot be listed
 * @param evidence the file and its text, or the reasoning; for an unknown fact, the file that would
 *     give it
 */
public record FactValue(Origin origin, List<Object> values, String evidence) {
  public FactValue {
    Set<Object> distinct = new LinkedHashSet<>();
    for (Object value : values) {
      distinct.add(value instanceof Integer number ? (Object) number.longValue() : value);
    }
    values = List.copyOf(distinct);
  }

  public static FactValue read(Object value, String evidence) {
    return new FactValue(Origin.READ, List.of(value), evidence);
  }

  public static FactValue inferred(Object value, String reason) {
    return new FactValue(Origin.INFERRED, List.of(value), reason);
  }

  public static FactValue given(Object value) {
    return new FactValue(Origin.GIVEN, List.of(value), "assumed");
  }

  /** Returns an unknown fact. If candidates are named, the true value must be among them. */
  public static FactValue unknown(String how, Object... candidates) {
    return new FactValue(Origin.UNKNOWN, List.of(candidates), how);
  }

  /** Returns an unknown number that may be any from {@code least} to {@code most}. */
  public static FactValue unknownInRange(String how, long likeliest, long least, long most) {
    List<Object> candidates = new ArrayList<>(List.of(likeliest));
    for (long value = least; value <= most; value++) {
      candidates.add(value);
    }
    return new FactValue(Origin.UNKNOWN, candidates, how);
  }

  public boolean isKnown() {
    return origin != Origin.UNKNOWN;
  }

  /** Returns whether the fact is known to have this value. */
  public boolean is(Object value) {
    return isKnown()
        && value().equals(value instanceof Integer number ? (Object) number.longValue() : value);
  }

  public Object value() {
    if (!isKnown()) {
      throw new IllegalStateException("the fact is unknown: " + evidence);
    }
    return values.get(0);
  }

  public long number() {
    return (Long) value();
  }

  public enum Origin {
    READ,
    INFERRED,
    GIVEN,
    UNKNOWN
  }
}
