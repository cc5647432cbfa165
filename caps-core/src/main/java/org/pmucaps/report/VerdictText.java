package org.pmucaps.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.pmucaps.answers.Summary;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;

/** Verdicts for people: the answer and what it assumes, then each finding, then each fix. */
public final class VerdictText {
  /** Undecided checks beyond this many are only named. */
  static final int MOST_DOUBTS = 3;

  private final RuleBook book;
  private final Sentences sentences;
  private final FindingText findings;
  private final FixText fixes;
  private final boolean withFixes;
  private final boolean inFull;
  private final Printer out;

  public VerdictText(RuleBook book, EventEncoder encoder, boolean withFixes, Printer out) {
    this(book, encoder, withFixes, false, out);
  }

  /** In full, an unknown verdict has every missing fact, and the attrs that would be in effect. */
  public VerdictText(
      RuleBook book, EventEncoder encoder, boolean withFixes, boolean inFull, Printer out) {
    this.inFull = inFull;
    this.book = book;
    EventDecoder decoder = new EventDecoder(encoder);
    this.sentences = new Sentences(decoder);
    this.findings = new FindingText(book, out);
    this.fixes = new FixText(decoder, out);
    this.withFixes = withFixes;
    this.out = out;
  }

  /** Prints the verdicts of one session, after the notes about its input. */
  public void print(List<Verdict> verdicts, List<String> notes) {
    for (String note : notes) {
      out.paragraph(Text.of(Style.NOTE, "note").add(": "), note);
    }
    for (int i = 0; i < verdicts.size(); i++) {
      if (i > 0 || !notes.isEmpty()) {
        out.line();
      }
      print(verdicts.get(i));
    }
    if (verdicts.size() > 1) {
      out.line();
      out.line(Text.of(Style.STRONG, tally(verdicts)));
    }
  }

  public void print(Verdict verdict) {
    Request request = verdict.request();
    out.line(headline(verdict));
    out.line(Labels.detail("assumed").add(Sentences.assumed(request)));
    if (!verdict.possibleErrnos().isEmpty()) {
      List<String> errnos = verdict.possibleErrnos().stream().map(Errno::name).toList();
      out.line(
          Labels.detail("or else")
              .add(String.join(", ", errnos) + ", if an undecided check answers first"));
    }
    for (Verdict.Effect effect :
        inFull || verdict.accepted() ? verdict.effects() : List.<Verdict.Effect>of()) {
      print(effect, request);
    }
    if (inFull) {
      printMissing(verdict.missing());
    } else {
      printFirstMissing(verdict.missing(), out);
    }
    printFindings(verdict.findings(), request.events());
    for (Fix fix : withFixes ? verdict.fixes() : List.<Fix>of()) {
      out.line();
      fixes.print(CommandFix.of(fix), List.of(request));
    }
    if (withFixes
        && verdict.errno().isPresent()
        && verdict.fixes().isEmpty()
        && Sentences.hidesFields(request)) {
      out.line();
      out.paragraph(
          Text.of(Style.NOTE, "note").add(": "),
          "no fix is certain while the input hides fields; strace -v prints them all");
    }
  }

  /** Says how to get the fact that matters most, and only names the others. */
  static void printFirstMissing(List<Verdict.Missing> all, Printer out) {
    if (!all.isEmpty()) {
      out.paragraph(Labels.detail("missing"), all.get(0).fact() + ": " + all.get(0).how());
    }
    if (all.size() > 1) {
      out.paragraph(
          Labels.detail("also missing"),
          SummaryText.some(all.stream().skip(1).map(Verdict.Missing::fact).toList(), MOST_DOUBTS));
    }
  }

  /** Facts that are found in the same way share a line. */
  private void printMissing(List<Verdict.Missing> all) {
    Map<String, StringJoiner> byHow = new LinkedHashMap<>();
    for (Verdict.Missing missing : all) {
      byHow.computeIfAbsent(missing.how(), how -> new StringJoiner(", ")).add(missing.fact());
    }
    for (Map.Entry<String, StringJoiner> facts : byHow.entrySet()) {
      out.paragraph(Labels.detail("missing"), facts.getValue() + ": " + facts.getKey());
    }
  }

  /** An input that hides many fields leaves many checks undecided, which are only named. */
  private void printFindings(List<Finding> all, List<Event> events) {
    List<Finding> doubts = new ArrayList<>();
    for (Finding finding : all) {
      if (book.doubtedErrno(finding).isPresent()) {
        doubts.add(finding);
      }
    }
    boolean fold = doubts.size() > MOST_DOUBTS;
    for (Finding finding : all) {
      if (!fold || !doubts.contains(finding)) {
        out.line();
        findings.print(finding, events);
      }
    }
    if (fold) {
      Map<Errno, Set<String>> rules = new LinkedHashMap<>();
      for (Finding doubt : doubts) {
        rules
            .computeIfAbsent(book.doubtedErrno(doubt).orElseThrow(), errno -> new LinkedHashSet<>())
            .add(doubt.rule());
      }
      out.line();
      out.line(
          Text.of(Style.NOTE, "note")
              .add(
                  Style.STRONG,
                  ": " + doubts.size() + " checks are undecided; --json gives each in full"));
      rules.forEach(
          (errno, ids) ->
              out.paragraph(Labels.detail("may fail with " + errno), String.join(", ", ids)));
    }
  }

  private Text headline(Verdict verdict) {
    Style style =
        switch (verdict.outcome()) {
          case ACCEPTED -> verdict.neverRuns() ? Style.WARNING : Style.GOOD;
          case REFUSED -> Style.ERROR;
          case UNKNOWN -> Style.WARNING;
        };
    Text word =
        Sentences.failsOtherwise(verdict)
            ? Text.of(Style.ERROR, Labels.word(Verdict.Outcome.REFUSED))
            : Text.of(style, Labels.outcome(verdict.outcome(), verdict.likely()));
    return word.add(Style.STRONG, ": " + sentences.brief(verdict));
  }

  private void print(Verdict.Effect effect, Request request) {
    String of = request.events().size() > 1 ? " " + effect.event() : "";
    out.paragraph(Labels.detail("attr" + of + " in effect"), Sentences.inEffect(effect, request));
    if (!effect.counted().isEmpty()) {
      out.paragraph(
          Labels.detail(of.isEmpty() ? "counts" : "event" + of + " counts"),
          String.join(", ", effect.counted()));
    }
  }

  private static String tally(List<Verdict> verdicts) {
    StringJoiner tally = new StringJoiner(", ", verdicts.size() + " requests: ", "");
    for (Verdict.Outcome outcome : Verdict.Outcome.values()) {
      long count =
          verdicts.stream()
              .filter(verdict -> Summary.outcomeOf(List.of(verdict)) == outcome)
              .count();
      if (count > 0) {
        tally.add(count + " " + Labels.word(outcome));
      }
    }
    return tally.toString();
  }
}
