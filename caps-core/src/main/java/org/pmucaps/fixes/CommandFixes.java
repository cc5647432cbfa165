package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Summary;
import org.pmucaps.engine.CheckedFix;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.perfcmd.Edit;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * Finds the least change to a perf command that makes it work, for each kind of privilege. Every
 * candidate is written out as text and read back, so that what is printed is what was checked.
 */
public final class CommandFixes {
  private static final int MOST_EDITS = 5;
  private static final int MOST_TRIES = 300;

  /** A try costs in proportion to its events, so a huge command gets fewer. */
  private static final int MOST_EVENTS_IN_ALL_TRIES = 20_000;

  private static final Privilege NONE = new Privilege(Caller.USER, null, Map.of(), List.of());
  private static final String AS_ROOT = "run perf as root";

  private final CommandChecker commands;
  private final CheckedCommand failed;
  private final Request asked;
  private final boolean unconfined;
  private final List<CommandFix> found = new ArrayList<>();

  private CommandFixes(CommandChecker commands, CheckedCommand failed, boolean unconfined) {
    this.unconfined = unconfined;
    this.commands = commands;
    this.failed = failed;
    this.asked = failed.verdicts().get(0).request();
  }

  /** A command after some edits. */
  private record State(CheckedCommand checked, List<Edit> edits) {
    int loss() {
      return lossOf(edits);
    }

    Fix.Grade grade() {
      return edits.stream().map(Edit::grade).max(Comparator.naturalOrder()).orElse(Fix.Grade.SAME);
    }
  }

  /** Edits that have yet to be checked, with the obstacle that the last is meant to take away. */
  private record Attempt(List<Edit> edits, Summary.@Nullable Cause obstacle) {
    boolean isAgainst(Summary.Cause cause) {
      return obstacle != null
          && Summary.key(obstacle.finding()).equals(Summary.key(cause.finding()));
    }
  }

  /** Returns the fixes, the least privilege first; those that lose an event come last. */
  public static List<CommandFix> of(CommandChecker commands, CheckedCommand checked) {
    // Nothing is sure to work behind a filter that may refuse, so every fix does without it.
    String filter = MachineFact.PROCESS_SECCOMP.id();
    boolean unconfined =
        commands.checker().fact(filter).is(true)
            && !commands.checker().fact("seccomp.refuses_perf").is(false);
    if (checked.verdicts().isEmpty() || (obstacles(checked).isEmpty() && !unconfined)) {
      return List.of();
    }
    CommandFixes fixes =
        new CommandFixes(
            unconfined ? commands.assuming(Map.of(filter, "false")) : commands,
            checked,
            unconfined);
    fixes.find();
    return fixes.found.stream()
        .sorted(Comparator.comparing(fix -> fix.fix().grade() == Fix.Grade.OTHER))
        .toList();
  }

  private void find() {
    Invocation same = failed.invocation();
    Optional<State> plain = search(commands, same, Integer.MAX_VALUE);
    plain.ifPresent(state -> offer(state, NONE, ""));
    // Whoever starts a container again may as well let it see the kernel.
    int toBeat =
        plain
            .map(state -> state.loss() + (unconfined && state.checked().run().userOnly() ? 1 : 0))
            .orElse(Integer.MAX_VALUE);
    settings()
        .ifPresent(
            draft ->
                search(commands.assuming(draft.assumptions()), same, 0)
                    .ifPresent(
                        state ->
                            offer(state, Privilege.of(asked, draft), "", draft.assumptions())));
    Caller caller = Objects.requireNonNull(asked.caller());
    Caller root = CallingProcess.underSudo(commands.checker().machine());
    Optional<State> best = Optional.empty();
    // A container's root may have nothing that perf needs.
    if (Stream.of("perfmon", "sys_admin", "sys_ptrace", "ipc_lock")
        .map(Caller::of)
        .anyMatch(one -> root.includes(one) && !caller.includes(one))) {
      best =
          search(
              commands,
              same.by(null, same.paranoid()).typing(same.command().asRoot().toString()),
              toBeat - 1);
      best.ifPresent(state -> offer(state, NONE, AS_ROOT));
    }
    // In a container, root lacks what whoever started it has not given.
    for (Caller granted : List.of(Caller.of("perfmon"), Caller.of("sys_admin"))) {
      if (best.isEmpty() && !root.includes(granted)) {
        best = search(commands, same.by(caller.plus(granted), same.paranoid()), toBeat - 1);
        best.ifPresent(
            state -> offer(state, new Privilege(granted, null, Map.of(), List.of()), ""));
      }
    }
    best.ifPresent(state -> lowerParanoid(state.loss()));
  }

  /** Offers the highest level at which the command does as well as with privilege. */
  private void lowerParanoid(int loss) {
    for (int level = Math.min(2, Objects.requireNonNullElse(asked.paranoid(), 3) - 1);
        level >= -1;
        level--) {
      Optional<State> state =
          search(commands, failed.invocation().by(failed.invocation().caller(), level), loss)
              .filter(one -> one.checked().outcome() == Verdict.Outcome.ACCEPTED);
      if (state.isPresent()) {
        offer(state.get(), new Privilege(Caller.USER, level, Map.of(), List.of()), "");
        return;
      }
    }
  }

  /** Returns the machine with the first sysctl that a rule offers to change, if one does. */
  private Optional<FixDraft> settings() {
    return failed.verdicts().stream()
        .filter(Summary::fails)
        .limit(1)
        .flatMap(
            verdict ->
                (verdict.accepted() ? verdict.repairsOfAdvice() : verdict.repairsOfRefusal())
                    .stream())
        .filter(repair -> !repair.assumptions().isEmpty() && repair.commands().isEmpty())
        .findFirst()
        .map(
            repair ->
                FixDraft.of(commands.checker(), List.of(asked))
                    .assuming(repair.assumptions(), List.of()));
  }

  /**
   * Tries the cheapest edits first, and goes on from those that take an obstacle away. An edit is
   * checked only when its turn comes, and never if it loses more than is wanted.
   */
  private Optional<State> search(CommandChecker on, Invocation start, int mostLoss) {
    // A priority queue would promise no order among equals.
    List<Attempt> ahead = new ArrayList<>(List.of(new Attempt(List.of(), null)));
    Set<String> seen = new HashSet<>(Set.of(start.command().toString()));
    int events =
        failed.verdicts().stream().mapToInt(verdict -> verdict.request().events().size()).sum();
    int tries = Math.min(MOST_TRIES, MOST_EVENTS_IN_ALL_TRIES / events);
    for (; tries >= 0 && mostLoss >= 0 && !ahead.isEmpty(); tries--) {
      ahead.sort(Comparator.comparingInt(attempt -> lossOf(attempt.edits())));
      Attempt attempt = ahead.remove(0);
      List<Edit> edits = attempt.edits();
      Optional<CheckedCommand> checked =
          edits.isEmpty()
              ? Optional.of(on.check(start))
              : read(on, start, edits.get(edits.size() - 1).command().toString());
      if (checked.isEmpty()) {
        continue;
      }
      State state = new State(checked.get(), edits);
      List<Summary.Cause> obstacles = obstacles(state.checked());
      if (obstacles.isEmpty() && works(state)) {
        return Optional.of(state);
      } else if (obstacles.isEmpty()
          || edits.size() == MOST_EDITS
          || state.loss() == mostLoss
          || obstacles.stream().anyMatch(attempt::isAgainst)) {
        continue;
      }
      // A denial that blames no field has the fewest cures, so a hopeless search ends soonest
      // there.
      Summary.Cause first =
          obstacles.stream()
              .filter(cause -> isDenial(cause) && cause.finding().blamed().isEmpty())
              .findFirst()
              .orElse(obstacles.get(0));
      for (Edit edit :
          Edit.of(
              state.checked().invocation().command(),
              first.events(),
              isDenial(first),
              on.checker().machine())) {
        if (state.loss() + edit.loss() <= mostLoss && seen.add(edit.command().toString())) {
          ahead.add(new Attempt(Stream.concat(edits.stream(), Stream.of(edit)).toList(), first));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isDenial(Summary.Cause cause) {
    return cause.finding().errno() == Errno.EACCES;
  }

  private static int lossOf(List<Edit> edits) {
    int loss = 0;
    for (Edit edit : edits) {
      loss += edit.loss();
    }
    return loss;
  }

  private static Optional<CheckedCommand> read(CommandChecker on, Invocation start, String text) {
    try {
      return Optional.of(on.check(start.typing(text)));
    } catch (InputException makesNoSense) {
      return Optional.empty();
    }
  }

  /** Returns why a command fails, or leaves an event of the user's uncounted. */
  private static List<Summary.Cause> obstacles(CheckedCommand checked) {
    Set<String> rules = new HashSet<>();
    checked.verdicts().stream()
        .filter(Verdict::neverRuns)
        .flatMap(verdict -> verdict.findings().stream())
        .forEach(finding -> rules.add(finding.rule()));
    checked.run().skipped().stream()
        .filter(PerfRun.Skipped::named)
        .forEach(skipped -> rules.add(skipped.verdict().findings().get(0).rule()));
    return checked.summary().causes().stream()
        .filter(
            cause ->
                cause.finding().severity() == Finding.Severity.ERROR
                    || (cause.finding().severity() == Finding.Severity.WARNING
                        && rules.contains(cause.finding().rule())))
        .toList();
  }

  /** An event of the kernel alone must not turn into one of user space alone. */
  private boolean works(State state) {
    CheckedCommand checked = state.checked();
    boolean swapsLevels =
        has(failed, Field.EXCLUDE_USER)
            && !has(checked, Field.EXCLUDE_USER)
            && has(checked, Field.EXCLUDE_KERNEL);
    // A command that is predicted to work is no fix for a failure that only a paste shows.
    boolean unchanged =
        state.edits().isEmpty()
            && failed.verdicts().stream().allMatch(Verdict::accepted)
            && isOnlyShown();
    return !unchanged
        && !checked.verdicts().isEmpty()
        && (checked.outcome() == Verdict.Outcome.ACCEPTED || mayWork(state))
        && (!swapsLevels || state.grade() == Fix.Grade.OTHER);
  }

  /**
   * A change that takes a certain failure away is worth offering where what stays unknown probably
   * goes well, or is only a name that could not be looked up.
   */
  private boolean mayWork(State state) {
    CheckedCommand checked = state.checked();

    boolean onlyNames =
        state.edits().isEmpty()
            && checked.run().stop() == null
            && checked.verdicts().stream()
                .allMatch(verdict -> verdict.accepted() || !verdict.asked().isEncoded());
    return !isOnlyShown()
        && !checked.invocation().equals(failed.invocation())
        && (onlyNames || checked.summary().likely().equals(Optional.of(Verdict.Outcome.ACCEPTED)));
  }

  private boolean isOnlyShown() {
    return failed.verdicts().get(0).findings().stream()
        .anyMatch(finding -> finding.rule().equals(CheckedCommand.SHOWN_FAILURE));
  }

  private static String doubt(CheckedCommand checked) {
    if (checked.outcome() != Verdict.Outcome.UNKNOWN) {
      return "";
    }
    Summary summary = checked.summary();
    return summary.likely().isEmpty() || summary.missing().isEmpty()
        ? "whether the events exist cannot be seen from here"
        : "that probably works, but " + summary.missing().get(0).fact() + " is not known";
  }

  private static boolean has(CheckedCommand checked, Field flag) {
    return checked.run().session().requests().stream()
        .flatMap(request -> request.events().stream())
        .anyMatch(event -> event.partialAttr().has(flag) && !EventNames.isDummy(event));
  }

  private void offer(State state, Privilege needed, String how) {
    offer(state, needed, how, Map.of());
  }

  private void offer(State state, Privilege needed, String how, Map<String, String> facts) {
    Privilege privilege = unconfined ? needed.withoutFilter() : needed;
    CheckedCommand checked = state.checked();
    Set<String> parts = new LinkedHashSet<>(List.of(how));
    parts.addAll(privilege.summaries());
    state.edits().forEach(edit -> parts.add(edit.summary()));
    // What perf gives up by itself is lost all the same.
    boolean userOnly = checked.run().userOnly();
    parts.add(userOnly ? "perf measures user space only" : "");
    parts.add(doubt(checked));
    parts.remove("");
    Fix.Grade grade = userOnly && state.grade() == Fix.Grade.SAME ? Fix.Grade.LESS : state.grade();
    List<Request> opens = checked.verdicts().stream().map(Verdict::request).toList();
    List<Request> requests = opens.stream().filter(Request::isEncoded).toList();
    Fix fix =
        new Fix(
            grade,
            String.join("; ", parts),
            requests,
            privilege.commandsOn(commands.checker()),
            privilege.settings());
    String run = checked.invocation().command().toString();
    if (found.stream()
        .noneMatch(
            other -> run.equals(other.run()) && other.fix().commands().equals(fix.commands()))) {
      Map<String, String> assumptions = new TreeMap<>(facts);
      if (unconfined) {
        assumptions.put(MachineFact.PROCESS_SECCOMP.id(), "false");
      }
      found.add(new CommandFix(new CheckedFix(fix, assumptions, opens), run));
    }
  }
}
