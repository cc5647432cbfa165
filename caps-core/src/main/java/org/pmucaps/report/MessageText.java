package org.pmucaps.report;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Summary;
import org.pmucaps.fixes.CommandFixes;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.model.Errno;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** What one of perf's messages, or an errno, comes to on one machine. */
public record MessageText(CommandChecker commands, EventEncoder encoder, Printer out) {

  /** What people run most, to see which refusals they meet here. */
  private static final List<String> EVERYDAY =
      List.of(
          "stat -e cycles:u",
          "stat -a -e cycles",
          "stat -e cycles:k",
          "stat -p 1 -e cycles",
          "record -g",
          "record -e cycles:pp",
          "record -b",
          "record -e cache-misses",
          "record -d --phys-data",
          "record -I -e cycles",
          "mem record",
          "stat -e sched:sched_switch");

  /**
   * Prints the meaning, and then the check of the event that is named, or else the likely causes.
   */
  public void print(PerfMessage message, Terminal terminal, RuleReport rules) {
    Errno errno = message.errno();
    if (errno != null) {
      out.line(Text.of(Style.STRONG, Labels.errno(errno)));
    }
    out.paragraph(Text.EMPTY, message.meaning());
    Optional<CheckedCommand> trial =
        trial(
            terminal.command().isEmpty() ? message.trial() : terminal.command(),
            terminal.paranoid(),
            errno);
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
    for (String everyday : EVERYDAY) {
      Invocation invocation =
          Invocation.of("perf " + everyday + " true", commands.checker().machine())
              .by(null, paranoid);
      CheckedCommand checked = commands.check(invocation);
      for (Summary.Cause cause : checked.summary().errors().stream().limit(1).toList()) {
        if (cause.finding().errno() == errno && rules.add(cause.finding().rule())) {
          if (rules.size() == 1) {
            out.line();
            out.line("Likely on this machine:");
          }
          new FindingText(commands.checker().book(), out).headline(cause.finding());
          out.line(Labels.detail("as in").add("perf " + everyday));
          List<String> cures =
              CommandFixes.of(commands, checked).stream()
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
      }
    }
    return rules;
  }

  /** Returns a trial that fails as the message says, for this caller or else for root. */
  private Optional<CheckedCommand> trial(
      String command, @Nullable Integer paranoid, @Nullable Errno errno) {
    try {
      Invocation asked = Invocation.of(command, commands.checker().machine()).by(null, paranoid);
      // perf record has fallbacks that perf stat lacks, and the message may be from either.
      return Stream.of(asked, asked.typing(command.replaceFirst("^perf record -e", "perf stat -e")))
          .flatMap(tool -> Stream.of(tool, tool.typing(tool.command().asRoot().toString())))
          .map(invocation -> commands.check(invocation, Terminal.EMPTY))
          .filter(
              checked ->
                  checked.outcome() != Verdict.Outcome.ACCEPTED
                      && (errno == null || checked.summary().errno() == errno))
          .findFirst();
    } catch (InputException noTrial) {
      return Optional.empty();
    }
  }
}
