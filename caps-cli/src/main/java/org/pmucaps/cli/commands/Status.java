package org.pmucaps.cli.commands;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;

/** The exit statuses. When several apply, the one declared last wins. */
public enum Status {
  OK(0, "accepted, or done"),
  UNKNOWN(3, "the answer depends on a fact that the machine's files do not give"),
  FAILED(1, "refused, a finding is an error, or the things compared differ"),
  BAD_INPUT(2, "wrong usage, unreadable input, or output that cannot be written"),
  CLOSED_PIPE(141, "the reader of the output went away, as after SIGPIPE");

  private final int code;
  private final String meaning;

  Status(int code, String meaning) {
    this.code = code;
    this.meaning = meaning;
  }

  /** Returns the status of one verdict; if strict, a warning fails it too. */
  public static Status of(Verdict verdict, boolean strict) {
    return switch (verdict.outcome()) {
      case REFUSED -> FAILED;
      case ACCEPTED -> of(verdict.findings(), strict);
      case UNKNOWN -> UNKNOWN.and(of(verdict.findings(), false));
    };
  }

  public static Status of(List<Finding> findings, boolean strict) {
    Finding.Severity mildest = strict ? Finding.Severity.WARNING : Finding.Severity.ERROR;
    return findings.stream().anyMatch(one -> one.severity().compareTo(mildest) <= 0) ? FAILED : OK;
  }

  /** Returns the status of encoding: it fails if the machine certainly lacks an event. */
  public static Status ofEncoding(Session session) {
    return session.requests().stream()
        .flatMap(request -> request.events().stream())
        .map(Event::problem)
        .filter(Objects::nonNull)
        .map(problem -> problem.missing() == null ? FAILED : UNKNOWN)
        .reduce(OK, Status::and);
  }

  /** Returns the status when both apply. */
  public Status and(Status other) {
    return compareTo(other) >= 0 ? this : other;
  }

  public static List<Status> byCode() {
    return Arrays.stream(values()).sorted(Comparator.comparingInt(Status::code)).toList();
  }

  public int code() {
    return code;
  }

  public String meaning() {
    return meaning;
  }
}
