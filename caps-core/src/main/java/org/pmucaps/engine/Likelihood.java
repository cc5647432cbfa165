package org.pmucaps.engine;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;

/** Which way an unknown verdict probably goes. */
final class Likelihood {
  /** The kernel's defaults, for settings whose values cannot be listed. */
  private static final Map<MachineFact, String> DEFAULTS =
      Map.of(
          MachineFact.SYSCTL_PERF_EVENT_MAX_SAMPLE_RATE,
          "100000",
          MachineFact.SYSCTL_PERF_EVENT_MAX_STACK,
          "127");

  /** Long-term kernels. Of a kernel with no known release, only what they agree on is likely. */
  private static final List<String> USUAL_RELEASES = List.of("5.15.180", "6.1.150", "6.12.50");

  private Likelihood() {}

  static Optional<Verdict.Outcome> of(Attempt attempt) {
    Checker checker = attempt.checker();
    Map<String, String> usual = new HashMap<>();
    DEFAULTS.forEach(
        (fact, value) -> {
          if (!checker.fact(fact.id()).isKnown()) {
            usual.put(fact.id(), value);
          }
        });
    if (checker.fact(MachineFact.KERNEL_RELEASE.id()).isKnown()) {
      return under(usual, attempt);
    }
    Set<Optional<Verdict.Outcome>> each = new HashSet<>();
    for (String release : USUAL_RELEASES) {
      usual.put(MachineFact.KERNEL_RELEASE.id(), release);
      each.add(under(usual, attempt));
    }
    return each.size() == 1 ? each.iterator().next() : Optional.empty();
  }

  private static Optional<Verdict.Outcome> under(Map<String, String> facts, Attempt attempt) {
    Checker checker = facts.isEmpty() ? attempt.checker() : attempt.checker().assuming(facts);
    Exploration ways =
        Exploration.of(
            new Attempt(checker, attempt.request(), attempt.cpu(), attempt.session()), null);
    boolean even =
        ways.outcome() == Verdict.Outcome.UNKNOWN
            && ways.decidingLikeliest().stream().anyMatch(missing -> isEven(missing, checker));
    return even
        ? Optional.empty()
        : Optional.of(ways.likeliest()).filter(outcome -> outcome != Verdict.Outcome.UNKNOWN);
  }

  /**
   * Nothing speaks for either side of an undated change or patch in the kernel, or for a hidden
   * field's value.
   */
  private static boolean isEven(Verdict.Missing missing, Checker checker) {
    return checker.book().behaviourNames().contains(missing.fact())
        || missing.fact().startsWith("kernel.lockout")
        || Field.named(missing.fact().replaceFirst("^attr\\.", "")).isPresent();
  }
}
