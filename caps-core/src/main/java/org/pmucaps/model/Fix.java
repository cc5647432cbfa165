package org.pmucaps.model;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * An alternative to a request, already checked to be accepted.
 *
 * @param grade how close it stays to what was asked
 * @param summary what changes and what is lost, in one line
 * @param requests complete requests, as they are once the commands have run
 * @param commands shell commands to run first
 * @param settings the sysctls that the commands change, other than the paranoid level, with their
 *     new values
 */
public record Fix(
    Grade grade,
    String summary,
    List<Request> requests,
    List<String> commands,
    Map<String, Long> settings) {
  /** Copies the collections. */
  public Fix {
    requests = List.copyOf(requests);
    commands = List.copyOf(commands);
    settings = Collections.unmodifiableMap(new TreeMap<>(settings));
  }

  @Override
  public final String toString() {
    return "fix[" + grade.name().toLowerCase(Locale.ROOT) + "]: " + summary;
  }

  /** How close a fix stays to what was asked, best first. */
  public enum Grade {
    /** It measures what was asked. */
    SAME,
    /**
     * The same events, with less scope, rate, precision or sample content, or no longer together.
     */
    LESS,
    /** An event is dropped, or another stands in. */
    OTHER
  }
}
