package org.pmucaps.tools.compare;

import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/**
 * One machine's verdict on one request, small enough to keep for thousands.
 *
 * @param rule the rule that refuses it, or that finds an error after it has opened
 * @param reason that rule's message, the facts that an unknown verdict lacks, or what perf changed
 *     to get it open
 */
public record Cell(
    Verdict.Outcome outcome,
    @Nullable Errno errno,
    @Nullable Integer event,
    boolean neverRuns,
    @Nullable String rule,
    @Nullable String reason) {
  static Cell of(Verdict verdict) {
    Optional<Finding> error =
        verdict.findings().stream()
            .filter(finding -> finding.severity() == Finding.Severity.ERROR)
            .findFirst();
    String reason = error.map(Finding::message).orElse(null);
    if (reason == null && verdict.outcome() == Verdict.Outcome.UNKNOWN) {
      reason =
          verdict.missing().stream()
              .map(Verdict.Missing::fact)
              .collect(Collectors.joining(", ", "depends on ", ""));
    }
    return new Cell(
        verdict.outcome(),
        verdict.errno().orElse(null),
        verdict.event().isPresent() ? Integer.valueOf(verdict.event().getAsInt()) : null,
        verdict.neverRuns(),
        error.map(Finding::rule).orElse(null),
        reason);
  }

  /** Returns it with perf's fallback, if any, as its reason, unless it has a graver one. */
  Cell after(@Nullable String fallback) {
    return reason != null ? this : new Cell(outcome, errno, event, neverRuns, rule, fallback);
  }

  /** Returns whether the request certainly opens, and nothing keeps it from counting. */
  public boolean works() {
    return badness() == 0;
  }

  /** Returns whether the request is refused, or an error follows its open. */
  public boolean fails() {
    return outcome == Verdict.Outcome.REFUSED || rule != null;
  }

  Cell worse(Cell other) {
    return other.badness() > badness() ? other : this;
  }

  private int badness() {
    return switch (outcome) {
      case REFUSED -> 4;
      case UNKNOWN -> fails() ? 3 : 2;
      case ACCEPTED -> fails() ? 3 : neverRuns ? 1 : 0;
    };
  }

  /** Returns it without the wording, which may quote a value that decides nothing. */
  Cell gist() {
    return new Cell(outcome, errno, event, neverRuns, rule, null);
  }

  /** Returns the verdict in a word or two. */
  public String word() {
    return switch (outcome) {
      case ACCEPTED -> fails() ? "fails later" : neverRuns ? "never runs" : "accepted";
      case REFUSED -> errno == null ? "refused" : errno.name();
      case UNKNOWN -> "unknown";
    };
  }
}
