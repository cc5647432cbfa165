package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.verify.Trial;
import org.pmucaps.tools.verify.Verification;

/** What {@code verify} found, for people: the first mismatches, then the counts. */
public record VerificationText(Checker checker, Printer out) {
  private static final int MOST_SHOWN = 10;

  public void print(Verification result, List<String> written) {
    result.mismatches().stream().limit(MOST_SHOWN).forEach(this::mismatch);
    int mismatches = result.count(Trial.Outcome.MISMATCH);
    out.line(
        Text.of(
                mismatches == 0 ? Style.GOOD : Style.ERROR,
                mismatches == 0 ? "no mismatch" : "mismatch")
            .add(
                Style.STRONG,
                ": "
                    + result.requests()
                    + " requests from seed "
                    + result.seed()
                    + ", of which the kernel opened "
                    + result.opened()));
    out.line(
        Labels.detail("asked by")
            .add(TargetText.caller(checker.spelledOut(Request.of(Attr.builder().build())))));
    TextTable counts = new TextTable();
    for (Trial.Outcome outcome : Trial.Outcome.values()) {
      counts.row(Labels.word(outcome), result.count(outcome), meaning(outcome));
    }
    out.line();
    counts.print(out, "  ");
    if (!result.missing().isEmpty()) {
      TextTable facts = new TextTable("unknown for want of", "requests");
      for (Map.Entry<String, Integer> fact : result.missing().stream().limit(MOST_SHOWN).toList()) {
        facts.row(fact.getKey(), fact.getValue());
      }
      out.line();
      facts.print(out, "  ");
    }
    if (!written.isEmpty()) {
      out.line();
      written.forEach(file -> out.line("wrote " + file));
    } else if (mismatches > 0) {
      out.line();
      out.line("To report a mismatch, run this again with --out FOLDER and attach the two files.");
    }
  }

  private void mismatch(Trial trial) {
    Verdict verdict = trial.predicted();
    Request request = verdict.request();
    out.line(
        Text.of(Style.ERROR, "mismatch")
            .add(Style.STRONG, ": the kernel " + trial.reply() + ", in request " + request.id()));
    out.paragraph(
        Labels.detail("predicted"),
        verdict.errno().isEmpty()
            ? Labels.word(verdict.outcome())
            : verdict.errno().get().name()
                + " at event "
                + verdict.event().orElse(0)
                + verdict.findings().stream()
                    .findFirst()
                    .map(finding -> ", by " + finding.rule())
                    .orElse(""));
    out.line(Labels.detail("target").add(TargetText.target(request)));
    for (int i = 0; i < request.events().size(); i++) {
      out.paragraph(Labels.detail("attr " + i), AttrLine.of(request.events().get(i).attr()));
    }
    out.line();
  }

  private static String meaning(Trial.Outcome outcome) {
    return switch (outcome) {
      case AGREES -> "the kernel answered as predicted";
      case MISMATCH -> "it did not, also when asked again";
      case UNKNOWN -> "no prediction was made";
      case TRANSIENT -> "its answer kept changing, or it ran short of descriptors or memory";
    };
  }
}
