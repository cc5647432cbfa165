package org.pmucaps;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;

/**
 * What is known of one thing about a machine, and how. A value is a Boolean, a Long or a String.
 */
public final class Fact {
  private final String name;
  private final FactValue known;

  Fact(String name, FactValue known) {
    this.name = name;
    this.known = known;
  }

  /** Returns its name. */
  public String name() {
    return name;
  }

  /** Returns where its value comes from. */
  public Origin origin() {
    return Origin.valueOf(known.origin().name());
  }

  /** Returns its value, if that is known. */
  public Optional<Object> value() {
    return known.isKnown() ? Optional.of(known.value()) : Optional.empty();
  }

  /** Returns its value, if that is a known number. */
  public OptionalLong number() {
    return value().orElse(null) instanceof Long number
        ? OptionalLong.of(number)
        : OptionalLong.empty();
  }

  /**
   * Returns all the values that it may have, the likeliest first; none if they cannot be listed.
   */
  public List<Object> candidates() {
    return known.values();
  }

  /** Returns the file and its text, or the reasoning; for an unknown fact, what would give it. */
  public String evidence() {
    return known.evidence();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Fact that && name.equals(that.name) && known.equals(that.known);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public String toString() {
    return name + " is " + value().orElse("unknown") + " (" + evidence() + ")";
  }

  static Map<String, Fact> named(Map<String, FactValue> values) {
    Map<String, Fact> facts = new LinkedHashMap<>();
    values.forEach((name, value) -> facts.put(name, new Fact(name, value)));
    return Collections.unmodifiableMap(facts);
  }

  /** Where a value comes from. */
  public enum Origin {
    /** A file states it. */
    READ,
    /** It follows from what files state. */
    INFERRED,
    /** It was assumed. */
    GIVEN,
    /** Nothing decides it. */
    UNKNOWN
  }
}
