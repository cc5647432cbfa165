package org.pmucaps.tools.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Lockout;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.facts.Probed;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Request;
import org.pmucaps.rules.FactSpec;
import org.pmucaps.tools.verify.Kernel;
import org.pmucaps.tools.verify.Prober;
import org.pmucaps.tools.verify.Reply;

/**
 * Settles unknown facts by trial opens. Each round asks the kernel the requests whose answer can
 * rule a value out, and what it settles lets the next round read answers that had two explanations.
 */
public final class Probe {
  private static final String BACKPORTS = MachineFact.KERNEL_BACKPORTS.id();

  /** A request with more runs waits for a round in which fewer facts are unknown. */
  private static final int MOST_RUNS = 256;

  private final Checker unprobed;
  private final Prober prober;
  private final Map<Request, Optional<Reply>> replies = new HashMap<>();
  private final Map<String, List<Object>> left = new TreeMap<>();

  /** How many trials have narrowed each fact. */
  private final Map<String, Integer> witnesses = new HashMap<>();

  /** How many trials have been made that could tell the same. */
  private final Map<List<Map<String, List<Object>>>, Integer> alike = new HashMap<>();

  /** The facts about which this kernel does not behave as the rules say under any one value. */
  private final Set<String> discredited = new HashSet<>();

  private Probe(Checker checker, Prober prober) {
    this.unprobed = checker;
    this.prober = prober;
  }

  /** Returns the checker's machine, which the kernel runs on, with what the trials found. */
  public static MachineSnapshot run(Checker checker, Kernel kernel) {
    // A vendor's patches can belie a kernel's name, so at first it counts for nothing.
    Map<String, List<Object>> nameless = new HashMap<>(Map.of(Lockout.LEVEL, Lockout.LEVELS));
    checker.book().behaviourNames().forEach(name -> nameless.put(name, List.of(true, false)));
    Checker doubting = checker.on(Probed.with(checker.machine(), nameless));
    Probe probe = new Probe(checker, new Prober(doubting, kernel));
    List<Request> open = probe.settle(Candidates.of(doubting), nameless);
    // Then it may vouch for the changes that its release has and no trial has reached.
    probe.settle(open, Map.of(BACKPORTS, List.of(true), Lockout.LEVEL, Lockout.LEVELS));
    return probe.result();
  }

  /** Goes round until nothing changes, and returns the requests that may yet tell something. */
  private List<Request> settle(List<Request> requests, Map<String, List<Object>> premises) {
    List<Request> open = requests;
    Map<String, List<Object>> before;
    do {
      before = Map.copyOf(left);
      Map<String, List<Object>> facts = new HashMap<>(premises);
      facts.putAll(left);
      open = round(open, unprobed.on(Probed.with(unprobed.machine(), facts)));
    } while (!left.equals(before));
    return open;
  }

  private List<Request> round(List<Request> requests, Checker checker) {
    List<Request> open = new ArrayList<>();
    for (Request request : requests) {
      Experiment experiment =
          new Experiment(checker.everyRun(Prober.disarmed(request), MOST_RUNS), this::lasts);
      if (!experiment.isForegone()) {
        open.add(request);
        List<Map<String, List<Object>>> lessons = experiment.lessons();
        if (replies.containsKey(request)
            || (lessons.stream().anyMatch(this::isNews)
                && alike.merge(lessons, 1, Integer::sum) <= 2)) {
          replies
              .computeIfAbsent(request, prober::steadyReply)
              .ifPresent(reply -> learn(experiment.lesson(reply), lessons));
        }
      }
    }
    return open;
  }

  /** What one trial has found is worth a second opinion. */
  private boolean isNews(Map<String, List<Object>> lesson) {
    for (Map.Entry<String, List<Object>> fact : lesson.entrySet()) {
      List<Object> known = left.getOrDefault(fact.getKey(), List.of());
      boolean narrows = known.size() > 1 && !fact.getValue().containsAll(known);
      if (!discredited.contains(fact.getKey())
          && (narrows || witnesses.getOrDefault(fact.getKey(), 0) < 2)) {
        return true;
      }
    }
    return false;
  }

  private void learn(
      Optional<Map<String, List<Object>>> lesson, List<Map<String, List<Object>>> expected) {
    if (lesson.isEmpty()) {
      expected.forEach(other -> other.keySet().forEach(this::discredit));
    } else {
      lesson.get().forEach(this::narrow);
    }
  }

  private void narrow(String fact, List<Object> values) {
    List<Object> both = left.getOrDefault(fact, values).stream().filter(values::contains).toList();
    if (both.isEmpty()) {
      discredit(fact);
    } else if (!discredited.contains(fact)) {
      left.put(fact, both);
      witnesses.merge(fact, 1, Integer::sum);
    }
  }

  private void discredit(String fact) {
    discredited.add(fact);
    left.remove(fact);
  }

  /** Some facts stand for whatever a request happens to name, so one answer does not carry over. */
  private boolean lasts(String fact) {
    FactSpec spec = unprobed.book().facts().get(fact);
    return spec == null ? !fact.equals("kernel.nothing_newer") : spec.probe();
  }

  private MachineSnapshot result() {
    Map<String, List<Object>> found = new TreeMap<>();
    left.forEach(
        (name, values) -> {
          FactValue before = unprobed.fact(name);
          if (values.size() == 1 || values.stream().noneMatch(before::is)) {
            found.put(name, values);
          }
          // One change that its release lacks, and the kernel may have any that no trial reaches.
          if (before.is(false)
              && values.contains(true)
              && unprobed.book().behaviourNames().contains(name)) {
            found.put(BACKPORTS, List.of(true));
          }
        });
    return Probed.with(unprobed.machine(), found);
  }
}
