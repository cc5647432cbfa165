package org.pmucaps.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.LikelyCauses;
import org.pmucaps.fixes.CommandFixes;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** What one of perf's messages, or an errno, comes to on one machine. */
public record MessageText(CommandChecker commands, EventEncoder encoder, Printer out) {

  /**
   * Prints the meaning, and then the check of the event that is named, or else the likely causes.
   */
  public void print(PerfMessage message, Terminal terminal, RuleReport rules) {
    Errno errno = message.errno();
    if (errno != null) {
      out.line(Text.of(Style.STRONG, Labels.errno(errno)));
    }
    out.paragraph(Text.EMPTY, message.meaning());
    Optional<CheckedCommand> trial = new LikelyCauses(commands).trial(message, terminal);
    boolean own = message.namesEvent() || !terminal.command().isEmpty();
    if (trial.isPresent()) {
      CheckedCommand checked = trial.get();
      out.line();
      out.line(
          Text.of(own ? "On this machine: " : "For example, on this machine: ")
              .add(Style.STRONG, checked.invocation().command().toString()));
      SummaryText text = new SummaryText(commands.checker().book(), encoder, out);
      List<Request> requests = checked.verdicts().stream().map(Verdict::request).toList();
      text.headline(checked.summary(), requests, checked.invocation());
      text.causes(checked.summary(), List.of(), false);
      text.fixes(own ? CommandFixes.of(commands, checked) : List.of(), requests);
    } else if (errno != null) {
      if (message.namesEvent()) {
        out.line(
            "The event alone does not get this errno here, so look at the command's options and target.");
      }
      rules.listOthers(commands.checker().book(), errno, printLikely(errno, terminal.paranoid()));
    }
    if (terminal.command().isEmpty()) {
      out.line();
      out.line(
          "'pmucaps check --' before your perf command gives its cause, and a command that works.");
    }
  }

  /** Prints the refusals with an errno that everyday commands meet, and returns their rules. */
  public Set<String> printLikely(Errno errno, @Nullable Integer paranoid) {
    Set<String> rules = new LinkedHashSet<>();
    for (LikelyCauses.Refusal refusal : new LikelyCauses(commands).of(errno, paranoid)) {
      if (rules.isEmpty()) {
        out.line();
        out.line("Likely on this machine:");
      }
      rules.add(refusal.finding().rule());
      new FindingText(commands.checker().book(), out).headline(refusal.finding());
      out.line(Labels.detail("as in").add(refusal.typed()));
      List<String> cures =
          CommandFixes.of(commands, refusal.checked()).stream()
              .map(
                  fix ->
                      fix.fix().commands().isEmpty()
                          ? fix.fix().summary()
                          : fix.fix().commands().get(0))
              .toList();
      if (!cures.isEmpty()) {
        out.paragraph(Labels.detail("fix"), String.join("; or ", cures));
      }
    }
    return rules;
  }
}
