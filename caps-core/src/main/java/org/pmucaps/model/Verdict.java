package org.pmucaps.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a machine's kernel would answer to one request. The answer is worked out at once, and
 * findings and fixes when they are first asked for. Verdicts are immutable and thread-safe; only
 * pmucaps implements this interface, and may add to it.
 */
public interface Verdict {
  /**
   * Returns the request, with the caller and the paranoid level that were taken from the machine.
   */
  Request request();

  /** Returns whether the request opens. */
  Outcome outcome();

  /**
   * Returns, for an unknown outcome, the one that the likeliest value of each missing fact gives;
   * none where nothing is likelier.
   */
  default Optional<Outcome> likely() {
    return Optional.empty();
  }

  /**
   * Returns the errno of a refusal; none where the machine lacks an event that was asked for by
   * name.
   */
  Optional<Errno> errno();

  /** Returns the index of the event that is refused. */
  OptionalInt event();

  /**
   * Returns the other errnos that a certain refusal may have, where an undecided check comes first.
   */
  List<Errno> possibleErrnos();

  /** Returns whether it is certain that the group opens and is never put on the PMU. */
  boolean neverRuns();

  /** Returns every problem found, the one that the kernel meets first at the front. */
  List<Finding> findings();

  /** Returns the facts that would settle something, with any outcome. */
  List<Missing> missing();

  /** Returns, for each event that opens, how the machine treats it. */
  List<Effect> effects();

  /** Returns alternatives that are accepted, best first. */
  List<Fix> fixes();

  /** Returns whether the request certainly opens. */
  default boolean accepted() {
    return outcome() == Outcome.ACCEPTED;
  }

  /** The three answers. */
  enum Outcome {
    /** Every event opens. */
    ACCEPTED,
    /** It is certain that an event does not open. */
    REFUSED,
    /** The answer depends on a fact that the machine's files do not give. */
    UNKNOWN
  }

  /**
   * A fact that is not known.
   *
   * @param fact its name
   * @param how the file or the option that gives it
   */
  record Missing(String fact, String how) {}

  /**
   * How the machine treats one event.
   *
   * @param event its index in the request
   * @param pmu the PMU that takes it
   * @param attr the attr in effect, with the fields that the PMU fixes
   * @param counted what is counted, such as {@code EL0 (host user space)}; empty where the driver
   *     does not say
   */
  record Effect(int event, String pmu, Attr attr, List<String> counted) {
    /** Copies the list. */
    public Effect {
      counted = List.copyOf(counted);
    }
  }
}
