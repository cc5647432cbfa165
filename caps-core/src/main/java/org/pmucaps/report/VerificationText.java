package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import org.pmucaps.engine.Checker;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.verify.Cause;
import org.pmucaps.tools.verify.Reply;
import org.pmucaps.tools.verify.Trial;
import org.pmucaps.tools.verify.Verification;

/** What {@code verify} found, for people: the causes of mismatches, then the counts. */
public record VerificationText(Checker checker, Printer out) {
  private static final int MOST_SHOWN = 10;

  public void print(Verification result, List<String> written) {
    result.causes().forEach(this::cause);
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

  private void cause(Cause cause) {
    Verdict verdict = cause.example().predicted();
    Reply reply = cause.example().reply();
    String predicted =
        verdict.errno().map(errno -> errno + " [" + cause.rule() + "]").orElse("to open");
    String answer =
        reply.opened()
            ? "opened it"
            : "answered "
                + reply.errnoName()
                + (reply.errno().equals(verdict.errno()) ? " at another event" : "");
    out.line(
        Text.of(
                Style.ERROR,
                cause.requests() + (cause.requests() == 1 ? " mismatch" : " mismatches"))
            .add(Style.STRONG, ": predicted " + predicted + ", but the kernel " + answer));
    // Up to the first event that either of them refuses, the two agree.
    Request request = verdict.request();
    int size = request.events().size();
    int event = Math.min(verdict.event().orElse(size), reply.opened() ? size : reply.event());
    out.paragraph(
        Labels.detail("example"),
        "request "
            + request.id()
            + (size == 1 ? "" : ", a group of " + size)
            + ", "
            + TargetText.target(request));
    out.paragraph(
        Labels.detail(size == 1 ? "attr" : "attr " + event),
        AttrLine.of(request.attrs().get(event)));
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
