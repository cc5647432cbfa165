package org.pmucaps.report;

import java.util.Comparator;
import java.util.List;
import org.pmucaps.model.Event;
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
      Quote quote =
          Quote.of(
              finding,
              events.get(finding.event()),
              events.size() > 1 ? "event " + finding.event() : "");
      quote.snippet().print(out, Labels.style(finding.severity()), quote.label());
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
    String help = help(book, finding);
    if (!help.isEmpty()) {
      out.paragraph(Labels.detail("help"), help);
    }
  }

  static String help(RuleBook book, Finding finding) {
    return book.rule(finding.rule()).map(RuleSpec::help).orElse("");
  }
}
