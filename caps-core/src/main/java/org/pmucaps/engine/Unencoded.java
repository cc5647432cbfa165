package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.input.events.VendorNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * What is said of a request with an event that has no attr here, so that the kernel is never asked.
 */
final class Unencoded {
  static final String ABSENT = "event.not-on-this-machine";
  private static final String UNREADABLE = "event.unreadable";

  private static final String UNLISTED = "event.needs-list";

  private static final Set<Errno> DENIALS = EnumSet.of(Errno.EACCES, Errno.EPERM, Errno.ENOSYS);

  private Unencoded() {}

  /** An event that could not be looked up is still refused to a caller who may open none there. */
  static Exploration explore(Attempt attempt) {
    RunResult result = result(attempt.request());
    if (result.kind() == RunResult.Kind.UNDETERMINED
        && attempt.request().events().stream()
            .allMatch(event -> event.partialAttr().isComplete())) {
      Exploration standIn = Exploration.of(attempt, null);
      if (standIn.outcome() == Verdict.Outcome.REFUSED
          && DENIALS.contains(standIn.main().errno())
          && DENIALS.containsAll(standIn.otherErrnos())) {
        return standIn;
      }
    }
    return Exploration.only(result);
  }

  /**
   * Returns a request with a clock, which asks least of the kernel, for each event with no attr.
   */
  static Request withStandIns(Request request) {
    return request.withEvents(
        request.events().stream()
            .map(event -> event.problem() == null ? event : standIn(event))
            .toList());
  }

  private static Event standIn(Event event) {
    Attr.Builder clock = event.partialAttr().toBuilder().set(Field.TYPE, Attr.SOFTWARE);
    List.of(Field.CONFIG, Field.CONFIG1, Field.CONFIG2, Field.PRECISE_IP)
        .forEach(field -> clock.set(field, 0));
    return new Event(clock.build(), null, event.source(), event.hints(), null);
  }

  /** Returns a refusal of the first event that the machine certainly lacks, if there is one. */
  private static RunResult result(Request request) {
    Finding first = findings(request).get(0);
    List<Verdict.Missing> missing =
        request.events().stream()
            .map(Event::problem)
            .filter(Objects::nonNull)
            .map(Event.Problem::missing)
            .filter(Objects::nonNull)
            .toList();
    RunResult.Kind kind =
        first.severity() == Finding.Severity.ERROR
            ? RunResult.Kind.REFUSED
            : RunResult.Kind.UNDETERMINED;
    return new RunResult(kind, null, first.event(), List.of(), List.of(), missing);
  }

  static List<Finding> findings(Request request) {
    List<Finding> findings = new ArrayList<>();
    for (int i = 0; i < request.events().size(); i++) {
      Event.Problem problem = request.events().get(i).problem();
      if (problem != null) {
        boolean certain = problem.missing() == null;
        Finding.Severity severity = certain ? Finding.Severity.ERROR : Finding.Severity.NOTE;
        findings.add(
            new Finding(
                certain
                    ? ABSENT
                    : VendorNames.MISSING.equals(problem.missing()) ? UNLISTED : UNREADABLE,
                severity,
                null,
                i,
                problem.message(),
                List.of(),
                List.of()));
      }
    }
    findings.sort(Comparator.comparing(Finding::severity));
    return List.copyOf(findings);
  }
}
