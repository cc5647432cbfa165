package org.pmucaps.answers;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.input.perfcmd.TypedOption;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.LazyList;

/**
 * Finds the options of a command that an error goes away with, by checking it without each. For one
 * thread.
 */
public final class OptionBlame {
  private static final int MOST_TRIES = 12;

  /** A try costs in proportion to its events, so a huge command gets none. */
  private static final int MOST_EVENTS_IN_ALL_TRIES = 2_000;

  private final CommandChecker commands;
  private final CheckedCommand failed;
  private final List<Trial> trials = LazyList.of(this::tryEach);

  /**
   * The command without a topic's options: its errors, and whether perf gives up before any open.
   */
  private record Trial(String topic, Set<String> errors, boolean stops) {}

  public OptionBlame(CommandChecker commands, CheckedCommand failed) {
    this.commands = commands;
    this.failed = failed;
  }

  /** Returns the {@link TypedOption#topic}s at fault. */
  public List<String> of(Finding finding) {
    // An error that only a paste or a first try shows would go with any option.
    if (finding.severity() != Finding.Severity.ERROR
        || trials.isEmpty()
        || !trials.get(0).errors().contains(finding.rule())) {
      return List.of();
    }
    Trial whole = trials.get(0);
    List<Trial> cures =
        trials.stream()
            .filter(trial -> !trial.errors().contains(finding.rule()) && !trial.stops())
            .toList();
    // A new error may only hide this one.
    List<Trial> clean =
        cures.stream().filter(trial -> whole.errors().containsAll(trial.errors())).toList();
    return (clean.isEmpty() ? cures : clean).stream().map(Trial::topic).toList();
  }

  /** Returns the command as it is, and then without each topic. */
  private List<Trial> tryEach() {
    List<String> topics =
        TypedOption.in(failed.invocation().command()).stream()
            .filter(option -> !option.namesEvents())
            .map(TypedOption::topic)
            .distinct()
            .limit(MOST_TRIES)
            .toList();
    int events =
        failed.verdicts().stream().mapToInt(verdict -> verdict.request().events().size()).sum();
    return topics.isEmpty()
            || (events + failed.run().skipped().size()) * (topics.size() + 1)
                > MOST_EVENTS_IN_ALL_TRIES
        ? List.of()
        : Stream.concat(Stream.of(""), topics.stream()).map(this::without).toList();
  }

  private Trial without(String topic) {
    Invocation asked = failed.invocation();
    try {
      CheckedCommand checked =
          commands.check(
              asked.typing(TypedOption.without(asked.command(), topic).toString()), Terminal.EMPTY);
      return new Trial(
          topic,
          checked.summary().errors().stream()
              .map(cause -> cause.finding().rule())
              .collect(Collectors.toSet()),
          checked.run().stop() != null && checked.outcome() == Verdict.Outcome.REFUSED);
    } catch (InputException makesNoSense) {
      return new Trial(topic, Set.of(), true);
    }
  }
}
