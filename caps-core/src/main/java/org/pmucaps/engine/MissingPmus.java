package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;

/** Adds the cause to the findings that a PMU is absent. */
final class MissingPmus {
  private static final String GUESS = "; did you mean ";

  private MissingPmus() {}

  static List<Finding> explain(Attempt attempt, List<Finding> findings) {
    List<Finding> all = findings;
    for (int i = 0; i < findings.size(); i++) {
      Finding absence = findings.get(i);
      String name = wanted(absence, attempt.request().events());
      Finding cause = Optional.ofNullable(name).flatMap(attempt.checker()::whyMissing).orElse(null);
      if (cause != null) {
        List<Finding> more = new ArrayList<>(all);
        // A name that the rules know is no slip of the keyboard.
        more.set(i, copy(absence, absence.event(), absence.message().split(GUESS, -1)[0]));
        if (all.stream().noneMatch(said -> said.message().equals(cause.message()))) {
          more.add(copy(cause, absence.event(), cause.message()));
        }
        all = List.copyOf(more);
      }
    }
    return all;
  }

  private static @Nullable String wanted(Finding finding, List<Event> events) {
    return switch (finding.rule()) {
      case "pmu.no-hardware" -> "cpu";
      case "perf.fallback" -> finding.message().contains("-clock in place of ") ? "cpu" : null;
      case "perf.no-memory-events" -> "perf-mem";
      case Unencoded.ABSENT ->
          finding.event() < events.size() ? written(events.get(finding.event())) : null;
      default -> null;
    };
  }

  private static @Nullable String written(Event event) {
    Event.Source source = event.source();
    Event.Problem problem = event.problem();
    return source == null || problem == null
        ? null
        : source.text().substring(problem.start(), problem.end());
  }

  private static Finding copy(Finding old, int event, String message) {
    return new Finding(
        old.rule(), old.severity(), old.errno(), event, message, old.blamed(), old.evidence());
  }
}
