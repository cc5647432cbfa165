package org.pmucaps.tools.probe;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.RunResult;
import org.pmucaps.model.Errno;
import org.pmucaps.tools.verify.Reply;

/**
 * What the kernel's answer to one request would show.
 *
 * @param runs one for each way that the unknown facts may be
 * @param lasts whether a fact is the same for every event
 */
record Experiment(List<RunResult> runs, Predicate<String> lasts) {
  /** Returns what each answer that the rules allow would leave of the facts, if it tells any. */
  List<Map<String, List<Object>>> lessons() {
    Set<Reply> replies = new LinkedHashSet<>();
    runs.forEach(run -> replies.addAll(replies(run)));
    List<Map<String, List<Object>>> lessons = new ArrayList<>();
    if (replies.size() > 1) {
      for (Reply reply : replies) {
        lesson(reply).filter(left -> !left.isEmpty()).ifPresent(lessons::add);
      }
    }
    return lessons;
  }

  /** Returns whether no fact can make a difference to the answer, whatever else is settled. */
  boolean isForegone() {
    return runs.stream().map(Experiment::replies).distinct().count() == 1;
  }

  /**
   * Returns the facts that an answer narrows, with the values left; nothing if no run gives it. A
   * value goes only if no run with it gives the answer, and a run that never read a fact has all.
   */
  Optional<Map<String, List<Object>>> lesson(Reply reply) {
    List<RunResult> fitting = runs.stream().filter(run -> fits(run, reply)).toList();
    Map<BoundFact, List<Object>> taken = new LinkedHashMap<>();
    for (RunResult run : fitting) {
      for (Choices.Choice choice : run.choices()) {
        if (choice.subject() instanceof BoundFact fact) {
          taken
              .computeIfAbsent(fact, any -> new ArrayList<>())
              .add(fact.fact().values().get(choice.index()));
        }
      }
    }
    Map<String, List<Object>> left = new TreeMap<>();
    taken.forEach(
        (fact, values) -> {
          List<Object> all = fact.fact().values();
          if (lasts.test(fact.name())
              && values.size() == fitting.size()
              && !values.containsAll(all)) {
            left.put(fact.fullName(), all.stream().filter(values::contains).toList());
          }
        });
    return fitting.isEmpty() ? Optional.empty() : Optional.of(left);
  }

  /** A run gives a fact one value, but one that differs by event may refuse a later event. */
  private boolean fits(RunResult run, Reply reply) {
    List<Reply> replies = replies(run);
    return replies.isEmpty()
        || replies.contains(reply)
        || (run.event() < reply.event()
            && replies.contains(new Reply(reply.number(), run.event()))
            && run.choices().stream()
                .anyMatch(
                    choice ->
                        !(choice.subject() instanceof BoundFact fact && lasts.test(fact.name()))));
  }

  /** Returns the answers that a run stands for; none if it is undetermined, and so fits any. */
  private static List<Reply> replies(RunResult run) {
    BoundRule rule = run.rule();
    Errno errno = run.errno();
    if (rule == null || errno == null) {
      return run.opens() ? List.of(Reply.OPENED) : List.of();
    }
    List<Reply> replies = new ArrayList<>(List.of(new Reply(errno.number(), run.event())));
    rule.otherErrnos.forEach(other -> replies.add(new Reply(other.number(), run.event())));
    return replies;
  }
}
