package org.pmucaps.report;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Summary;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.perfcmd.Fallbacks;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;

/** One answer for a session: the verdict in a line, then each cause once, then the fixes. */
public record SummaryText(RuleBook book, EventEncoder encoder, Printer out) {
  private static final int MOST_NAMES = 12;
  private static final int MOST_CAUSES = 4;

  private static final int MOST_FIXES = 4;

  /** Prints the whole answer for requests that came from no command. */
  public void print(List<Verdict> verdicts, List<CommandFix> fixes) {
    List<Request> requests = verdicts.stream().map(Verdict::request).toList();
    Summary summary = Summary.of(verdicts);
    headline(summary, requests, null);
    causes(summary, List.of(), true);
    fixes(fixes, requests);
  }

  /** Prints the verdict's line, and what it assumes. */
  public void headline(Summary summary, List<Request> requests, @Nullable Invocation command) {
    Style style =
        summary.outcome() == Verdict.Outcome.REFUSED
            ? Style.ERROR
            : summary.outcome() == Verdict.Outcome.ACCEPTED ? Style.GOOD : Style.WARNING;
    out.line(
        Text.of(style, Labels.outcome(summary.outcome(), summary.likely()))
            .add(Style.STRONG, ": " + statement(summary, requests, command)));
    out.paragraph(Labels.detail("assumed"), assumed(requests, command));
  }

  static String assumed(List<Request> requests, @Nullable Invocation command) {
    List<String> targets =
        requests.stream()
            .filter(request -> request.isEncoded() && !EventNames.isDummy(request.events().get(0)))
            .map(SummaryText::target)
            .distinct()
            .limit(3)
            .toList();
    String perf =
        command == null || command.command().isSimpleperf()
            ? ""
            : versions(command.versions()) + ", ";
    return perf
        + (requests.isEmpty() ? "which opens no event for it" : TargetText.caller(requests.get(0)))
        + (targets.isEmpty() ? "" : ", " + String.join("; ", targets));
  }

  /**
   * Prints what follows the headline. A command's events are perf's own text, so they get no marks.
   */
  public void causes(Summary summary, List<String> notes, boolean marks) {
    boolean refused = summary.outcome() == Verdict.Outcome.REFUSED;
    if (!summary.opened().isEmpty() && (marks || !refused)) {
      out.paragraph(Labels.detail("opens"), some(summary.opened(), MOST_NAMES));
    }
    if (!refused) {
      VerdictText.printFirstMissing(summary.missing(), out);
    }

    List<Summary.Cause> worth =
        summary.causes().stream()
            .sorted(
                Comparator.comparing(
                    cause ->
                        refused
                            || (book.doubtedErrno(cause.finding()).isEmpty()
                                && !(explains(cause)
                                    && summary.outcome() == Verdict.Outcome.UNKNOWN))))
            .filter(cause -> isWorthReading(book, cause.finding(), summary))
            .toList();
    if (!worth.isEmpty() || !notes.isEmpty()) {
      out.line();
    }
    for (int i = 0; i < Math.min(worth.size(), MOST_CAUSES); i++) {
      cause(worth.get(i), summary, marks, i < 2 || explains(worth.get(i)));
    }
    if (worth.size() > MOST_CAUSES) {
      List<String> rules =
          worth.stream().skip(MOST_CAUSES).map(cause -> cause.finding().rule()).toList();
      note(
          "--verbose has "
              + rules.size()
              + " more: "
              + some(rules.stream().distinct().toList(), MOST_CAUSES));
    }
    notes.stream().limit(MOST_CAUSES).forEach(this::note);
  }

  public void fixes(List<CommandFix> fixes, List<Request> asked) {
    for (CommandFix fix : fixes.stream().limit(MOST_FIXES).toList()) {
      out.line();
      new FixText(new EventDecoder(encoder), out).print(fix, asked);
    }
  }

  private void cause(Summary.Cause cause, Summary summary, boolean marks, boolean inFull) {
    Finding finding = cause.finding();
    FindingText text = new FindingText(book, out);
    boolean grave = finding.severity() == Finding.Severity.ERROR;
    text.headline(finding);
    boolean marked = marks && grave && inFull && cause.names().size() == 1;
    if (marked) {
      text.pointAt(finding, cause.group());
    }
    boolean obvious =
        finding.rule().startsWith("input.")
            || explains(cause)
            || cause.names().stream()
                .allMatch(name -> finding.message().contains(name) || name.contains("perf "))
            || cause.events().stream().allMatch(EventNames::isDummy)
            || Set.copyOf(cause.names()).equals(Set.copyOf(summary.opened()));
    if (!marked && !obvious) {
      out.paragraph(Labels.detail("events"), some(cause.names(), MOST_NAMES / 2));
    }
    // Of the notes, only those about an event that does not open need help.
    if (inFull
        && (finding.severity() != Finding.Severity.NOTE
            || Collections.disjoint(cause.names(), summary.opened()))) {
      text.reasons(finding, grave ? 2 : 0);
    }
  }

  private boolean explains(Summary.Cause cause) {
    return book.is(RuleSpec.Kind.CAUSE, cause.finding());
  }

  /** Beside a failure, only what explains it is worth reading. */
  static boolean isWorthReading(RuleBook book, Finding finding, Summary summary) {
    return summary.outcome() != Verdict.Outcome.REFUSED
        || finding.severity() == Finding.Severity.ERROR
        || book.is(RuleSpec.Kind.CAUSE, finding)
        || (book.is(RuleSpec.Kind.BUILT_IN, finding)
            && !finding.message().startsWith(Fallbacks.CARRIES_ON));
  }

  private void note(String text) {
    out.paragraph(Text.of(Style.NOTE, "note").add(": "), text);
  }

  /** Returns what follows the verdict's word. For an unknown one, that is only its subject. */
  static String statement(Summary summary, List<Request> requests, @Nullable Invocation command) {
    String errno = summary.errno() == null ? "" : " with " + Labels.errno(summary.errno());
    if (command != null) {
      return command.command().name()
          + switch (summary.outcome()) {
            case ACCEPTED -> " works";
            case REFUSED -> " fails" + errno;
            case UNKNOWN -> "";
          };
    }
    List<String> failing =
        summary.errors().stream().flatMap(cause -> cause.names().stream()).distinct().toList();
    return switch (summary.outcome()) {
      case ACCEPTED -> "all " + requests.size() + " requests open";
      case REFUSED -> some(failing, 3) + (failing.size() == 1 ? " fails" : " fail") + errno;
      case UNKNOWN -> requests.size() + " requests";
    };
  }

  /** perf follows a task with one event on each CPU, which its user need not know. */
  private static String target(Request request) {
    return request.pid() == -1 ? "CPU-wide" : TargetText.target(request.on(request.pid(), -1));
  }

  private static String versions(List<PerfVersion> versions) {
    return versions.size() == 1
        ? "perf " + versions.get(0)
        : "a perf like "
            + versions.stream().map(PerfVersion::toString).collect(Collectors.joining(" or "));
  }

  static String some(List<String> names, int most) {
    return names.size() <= most + 1
        ? String.join(", ", names)
        : String.join(", ", names.subList(0, most)) + " and " + (names.size() - most) + " more";
  }
}
