package org.pmucaps.model;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One event of a request.
 *
 * @param attr what is passed to the kernel
 * @param pmu the name of the PMU that was asked for, which carries a dynamic type to another
 *     machine
 * @param source where it stands in the user's text, if it came from text
 * @param hints what perf's syntax says of it beyond the attr
 * @param problem why a well-formed event has no attr on this machine
 */
public record Event(
    Attr attr,
    @Nullable String pmu,
    @Nullable Source source,
    Set<Hint> hints,
    @Nullable Problem problem) {
  /** Copies the hints. */
  public Event {
    Objects.requireNonNull(attr, "attr");
    hints = Set.copyOf(hints);
  }

  /** Returns an event that is just an attr. */
  public static Event of(Attr attr) {
    return new Event(attr, null, null, Set.of(), null);
  }

  /**
   * Returns what is passed to the kernel.
   *
   * @throws InputException if the event has a {@link #problem}, and so no attr
   */
  @Override
  public Attr attr() {
    if (problem != null) {
      throw new InputException(problem.message());
    }
    return attr;
  }

  /**
   * Returns the attr, or for an event with a {@link #problem} the fields that could be worked out.
   * Those are for display: the kernel would take them for another event.
   */
  public Attr partialAttr() {
    return attr;
  }

  /** Returns this event with another attr. */
  public Event with(Attr changed) {
    return new Event(changed, pmu, source, hints, problem);
  }

  @Override
  public final String toString() {
    return (source == null ? "" : source.name() + " ")
        + (problem == null ? attr : "(" + problem.message() + ")");
  }

  /** A modifier that changes what perf does, and not the attr. */
  public enum Hint {
    /** {@code :b}: count through BPF. */
    BPF,
    /** {@code :W}: break the group up if it does not open. */
    WEAK_GROUP,
    /** {@code :P}: the highest {@code precise_ip} that opens. */
    MAX_PRECISE,
    /** {@code :S}: the leader's samples read the whole group. */
    SAMPLE_READ
  }

  /**
   * An event's place in the user's text.
   *
   * @param text all the text, which may hold other events too
   * @param start the index of the event's first character
   * @param end the index after its last
   * @param name what to call it: its {@code name} term, or else its own text
   * @param terms its parts, each with the bits that it sets
   */
  public record Source(String text, int start, int end, String name, List<Term> terms) {
    /** Copies the terms. */
    public Source {
      terms = List.copyOf(terms);
    }
  }

  /**
   * A name, term or modifier in the user's text.
   *
   * @param start the index of its first character
   * @param end the index after its last
   * @param bits the bits of the attr that it decides
   */
  public record Term(int start, int end, List<Field.Bits> bits) {
    /** Copies the bits. */
    public Term {
      bits = List.copyOf(bits);
    }
  }

  /**
   * Why an event cannot be encoded here.
   *
   * @param message the cause, with a near name if there is one
   * @param start the index in the source's text of the name at fault
   * @param end the index after it
   * @param missing what could not be read, or null if the machine certainly lacks the event
   */
  public record Problem(String message, int start, int end, Verdict.@Nullable Missing missing) {}
}
