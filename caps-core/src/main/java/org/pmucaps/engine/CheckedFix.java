package org.pmucaps.engine;

import java.util.List;
import java.util.Map;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;

/**
 * A fix, and the conditions under which it was checked.
 *
 * @param assumptions the facts that hold once its commands have run
 * @param firstRun its requests; where they cannot be open together, those of the first run
 */
public record CheckedFix(Fix fix, Map<String, String> assumptions, List<Request> firstRun) {
  /** Returns a fix that changes no fact and takes one run. */
  public static CheckedFix of(Fix fix) {
    return new CheckedFix(fix, Map.of(), fix.requests());
  }
}
