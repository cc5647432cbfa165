package org.pmucaps.answers;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;

/** Finds commands that meet one of perf's messages, or an errno, on one machine. */
public record LikelyCauses(CommandChecker commands) {
  private static final String WORKLOAD = " true";

  /** What people run most, to see which refusals they meet here. */
  private static final List<String> EVERYDAY =
      List.of(
          "stat -e cycles:u",
          "stat -a -e cycles",
          "stat -e cycles:k",
          "stat -p 1 -e cycles",
          "record -g",
          "record -e cycles:pp",
          "record -e cycles:upp",
          "record -b",
          "record -e cache-misses",
          "record -d --phys-data",
          "record -I -e cycles",
          "mem record",
          "stat -e sched:sched_switch");

  /**
   * An everyday command and its first error.
   *
   * @param typed the command without its workload
   */
  public record Refusal(String typed, CheckedCommand checked, Finding finding) {}

  /** Returns the refusals with an errno that everyday commands meet, one for each rule. */
  public List<Refusal> of(Errno errno, @Nullable Integer paranoid) {
    Set<String> rules = new HashSet<>();
    List<Refusal> refusals = new ArrayList<>();
    for (String everyday : EVERYDAY) {
      String typed = "perf " + everyday;
      CheckedCommand checked =
          commands.check(
              Invocation.of(typed + WORKLOAD, commands.checker().machine()).by(null, paranoid));
      for (Summary.Cause cause : checked.summary().errors().stream().limit(1).toList()) {
        if (cause.finding().errno() == errno && rules.add(cause.finding().rule())) {
          refusals.add(new Refusal(typed, checked, cause.finding()));
        }
      }
    }
    return refusals;
  }

  /** Returns a trial that fails as the message says, for this caller or else for root. */
  public Optional<CheckedCommand> trial(PerfMessage message, Terminal terminal) {
    String command = terminal.command().isEmpty() ? message.trial() : terminal.command();
    Errno errno = message.errno();
    Integer paranoid = terminal.paranoid();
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
