package org.pmucaps.report;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.OptionBlame;
import org.pmucaps.answers.Reading;
import org.pmucaps.answers.Summary;
import org.pmucaps.input.pastes.Excerpt;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.input.perfcmd.TypedOption;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;

/** Finds what a cause blames in the user's own text, whatever its form. For one thread. */
final class Quotes {
  private final Reading reading;
  private final RuleBook book;
  private final @Nullable OptionBlame options;

  Quotes(Reading reading, CommandChecker commands) {
    CheckedCommand command = reading.command();
    this.reading = reading;
    this.book = commands.checker().book();
    this.options = command == null ? null : new OptionBlame(commands, command);
  }

  Optional<Quote> of(Summary.Cause cause) {
    Finding finding = cause.finding();
    List<Event> group = cause.group();
    if (book.is(RuleSpec.Kind.CAUSE, finding)
        || finding.event() < 0
        || finding.event() >= group.size()) {
      return Optional.empty();
    }
    Event event = group.get(finding.event());
    Invocation typed = reading.invocation();
    Paste paste = reading.input().paste();
    if (typed != null && options != null) {
      return inCommand(typed.command(), finding, event, options.of(finding));
    }
    Event.Source source = event.source();
    List<Excerpt> excerpts = paste == null ? List.of() : excerpts(paste, cause);
    if (excerpts.isEmpty()
        && source != null
        && (paste == null || !source.terms().isEmpty() || event.problem() != null)) {
      return Optional.of(Quote.of(finding, event, ""));
    }
    Quote quote =
        finding.event() < excerpts.size()
            ? Quote.of(finding, event, excerpts.get(finding.event()))
            : Quote.ofAttr(finding, event, group.size() > 1 ? "event " + finding.event() : "");
    // With no field to point at, only an error is worth showing its attr for.
    return Optional.of(quote)
        .filter(
            found ->
                found.snippet().isMarked()
                    || found.label().startsWith(Quote.HAS)
                    || finding.severity() == Finding.Severity.ERROR);
  }

  /** A paste has one group for each verdict, in the same order. */
  private List<Excerpt> excerpts(Paste paste, Summary.Cause cause) {
    for (int i = 0; i < paste.groups().size(); i++) {
      Verdict verdict = reading.verdicts().get(i);
      if (verdict.request().events().equals(cause.group())
          && verdict.findings().stream()
              .anyMatch(found -> Summary.key(found).equals(Summary.key(cause.finding())))) {
        return paste.groups().get(i).excerpts();
      }
    }
    return List.of();
  }

  private static Optional<Quote> inCommand(
      PerfCommand command, Finding finding, Event event, List<String> topics) {
    Snippet snippet = new Snippet(command.toString());
    List<TypedOption> typed = TypedOption.in(command);
    for (TypedOption option : typed) {
      if (topics.contains(option.topic())) {
        snippet.mark(option.start(), option.end());
      }
    }
    Event.Source source = event.source();
    Optional<TypedOption> list =
        typed.stream()
            .filter(
                option ->
                    source != null && option.namesEvents() && option.value().equals(source.text()))
            .findFirst();
    String label = "";
    if (list.isPresent()) {
      Quote own = Quote.of(finding, event, "");
      if (own.exact() || topics.isEmpty()) {
        label = own.label();
        for (Snippet.Range mark : own.snippet().marks(Quote.MOST_MARKS)) {
          snippet.mark(list.get().placeOf(mark.start()), list.get().placeOf(mark.end() - 1) + 1);
        }
      }
    }
    return snippet.isMarked() ? Optional.of(new Quote(snippet, label, true)) : Optional.empty();
  }
}
