package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.input.events.VendorNames;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * What is said of a request with an event that has no attr here, so that the kernel is never asked.
 */
final class Unencoded {
  private static final String ABSENT = "event.not-on-this-machine";
  private static final String UNREADABLE = "event.unreadable";

  private static final String UNLISTED = "event.needs-list";

  private Unencoded() {}

  /** Returns a refusal of the first event that the machine certainly lacks, if there is one. */
  static RunResult result(Request request) {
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
