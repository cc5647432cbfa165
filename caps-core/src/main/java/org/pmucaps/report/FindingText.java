package org.pmucaps.report;

import java.util.Comparator;
import java.util.List;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;

/** A finding as a compiler would print it: headline, the term at fault, evidence and help. */
public record FindingText(RuleBook book, Printer out) {
  /** Prints a finding about one of these events; with none, it is about the machine. */
  public void print(Finding finding, List<Event> events) {
    headline(finding);
    if (!book.is(RuleSpec.Kind.CAUSE, finding)) {
      pointAt(finding, events);
    }
    reasons(finding, Integer.MAX_VALUE);
  }

  void headline(Finding finding) {
    String errno = finding.errno() == null ? "" : " " + finding.errno().name();
    out.line(
        Text.of(
                Labels.style(finding.severity()),
                Labels.word(finding.severity()) + "[" + finding.rule() + "]" + errno)
            .add(Style.STRONG, ": " + finding.message()));
  }

  void pointAt(Finding finding, List<Event> events) {
    if (finding.event() >= 0 && finding.event() < events.size()) {
      pointAt(
          finding,
          events.get(finding.event()),
          Labels.style(finding.severity()),
          events.size() > 1 ? "event " + finding.event() : "");
    }
  }

  void reasons(Finding finding, int mostEvidence) {
    // Where there is room for a few, the machine's files say more than its kernel's age.
    Comparator<String> order =
        Comparator.comparing(
            line -> finding.evidence().size() > mostEvidence && line.startsWith("kernel."));
    for (String evidence : finding.evidence().stream().sorted(order).limit(mostEvidence).toList()) {
      out.paragraph(Labels.detail("because"), evidence);
    }
    String help = book.rule(finding.rule()).map(RuleSpec::help).orElse("");
    if (!help.isEmpty()) {
      out.paragraph(Labels.detail("help"), help);
    }
  }

  private void pointAt(Finding finding, Event event, Style style, String label) {
    Event.Source source = event.source();
    if (source == null) {
      AttrLine.marking(event.attr(), finding.blamed()).print(out, style, label);
      return;
    }
    Snippet snippet = new Snippet(source.text());
    if (event.problem() != null) {
      snippet.mark(event.problem().start(), event.problem().end()).print(out, style, "");
      return;
    }
    for (Event.Term term : source.terms()) {
      if (decides(term, finding.blamed())) {
        snippet.mark(term.start(), term.end());
      }
    }
    if (snippet.isMarked()) {
      snippet.print(out, style, "");
      return;
    }
    // No term is at fault: the field is a default, or was set from outside the text.
    List<String> fields =
        finding.blamed().stream()
            .map(Field.Bits::field)
            .distinct()
            .map(field -> AttrLine.term(field, event.attr().get(field)))
            .toList();
    snippet.mark(source.start(), source.end());
    snippet.print(out, style, fields.isEmpty() ? "" : "has " + String.join(" ", fields));
  }

  private static boolean decides(Event.Term term, List<Field.Bits> blamed) {
    return term.bits().stream().anyMatch(bits -> blamed.stream().anyMatch(bits::overlaps));
  }
}
