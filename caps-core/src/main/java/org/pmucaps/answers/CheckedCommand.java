package org.pmucaps.answers;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.perfcmd.Fallbacks;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/**
 * A command, where it ends, and the verdicts on that.
 *
 * @param likeliest the way that it goes under the likeliest value of each unknown fact, if there
 *     are several
 * @param behind the refusals that root would meet, where the caller is denied before them
 */
public record CheckedCommand(
    Invocation invocation,
    PerfRun run,
    List<Prediction> verdicts,
    List<Prediction> behind,
    @Nullable CheckedCommand likeliest) {
  public static final String SHOWN_FAILURE = "input.perf-failed";

  public Verdict.Outcome outcome() {
    return Summary.outcomeOf(verdicts);
  }

  public Summary summary() {
    return summary(verdicts);
  }

  /** Sums up its verdicts as they are once they have been remarked on, or put to a kernel. */
  public Summary summary(List<? extends Verdict> settled) {
    List<Summary.Sighting> sightings = new ArrayList<>();
    for (Verdict verdict : Stream.<Verdict>concat(settled.stream(), behind.stream()).toList()) {
      List<Event> events = verdict.request().events();
      for (Finding finding : verdict.findings()) {
        if (finding.rule().equals(Fallbacks.RULE)) {
          events.forEach(event -> sightings.add(new Summary.Sighting(finding, List.of(event))));
        } else if (isMet(finding, verdict) || isCause(finding)) {
          sightings.add(new Summary.Sighting(finding, events));
        }
      }
    }
    for (PerfRun.Skipped one : run.skipped()) {
      Finding refusal = one.verdict().findings().get(0);
      Finding.Severity severity = one.named() ? Finding.Severity.WARNING : Finding.Severity.NOTE;
      String message =
          refusal.message()
              + (one.named() ? ", so perf leaves it out" : ", so perf shows <not supported>");
      sightings.add(
          new Summary.Sighting(
              new Finding(
                  refusal.rule(),
                  severity,
                  null,
                  refusal.event(),
                  message,
                  refusal.blamed(),
                  refusal.evidence()),
              one.verdict().request().events()));
      one.verdict().findings().stream()
          .filter(this::isCause)
          .forEach(
              cause ->
                  sightings.add(new Summary.Sighting(cause, one.verdict().request().events())));
    }
    Summary summary = Summary.of(settled, sightings);
    return likeliest == null || summary.outcome() != Verdict.Outcome.UNKNOWN
        ? summary
        : summary.expecting(
            likeliest.outcome() == Verdict.Outcome.UNKNOWN
                ? likeliest.summary().likely()
                : Optional.of(likeliest.outcome()));
  }

  private boolean isCause(Finding finding) {
    return verdicts.stream().limit(1).anyMatch(any -> any.isCause(finding));
  }

  /** A check beyond the one that refuses may be of something that perf would change by itself. */
  private static boolean isMet(Finding finding, Verdict verdict) {
    Finding first = verdict.findings().get(0);
    if (finding.errno() == null) {
      return verdict.errno().isEmpty() || finding.severity() == Finding.Severity.ERROR;
    } else if (finding.equals(first) || finding.event() != first.event()) {
      return finding.equals(first);
    }
    boolean perfsOwn =
        verdict.request().events().get(first.event()).hints().contains(Event.Hint.MAX_PRECISE)
            || finding.blamed().stream().anyMatch(bits -> bits.field() == Field.EXCLUDE_KERNEL);
    return finding.errno() == Errno.EACCES ? first.errno() == Errno.EACCES : !perfsOwn;
  }

  CheckedCommand expecting(CheckedCommand way) {
    return new CheckedCommand(invocation, run, verdicts, behind, way);
  }

  CheckedCommand noting(String note) {
    return new CheckedCommand(invocation, run.noting(List.of(note)), verdicts, behind, likeliest);
  }

  CheckedCommand before(CheckedCommand asRoot) {
    return new CheckedCommand(
        invocation,
        run,
        verdicts,
        asRoot.verdicts.stream().filter(verdict -> verdict.errno().isPresent()).toList(),
        likeliest);
  }

  /** Returns this with what a paste shows of a failure, unless that is what was predicted. */
  CheckedCommand failingWith(PerfMessage message) {
    if (outcome() == Verdict.Outcome.REFUSED || verdicts.isEmpty()) {
      return this;
    }
    // Some failures lie in things that no prediction covers, such as how perf was built.
    boolean foreseeable =
        (message.errno() != null && message.errno() != Errno.ESRCH) || !message.trial().isEmpty();
    boolean differs = outcome() == Verdict.Outcome.ACCEPTED && foreseeable;
    Finding remark =
        new Finding(
            differs ? "input.kernel-differs" : SHOWN_FAILURE,
            differs ? Finding.Severity.WARNING : Finding.Severity.ERROR,
            null,
            0,
            differs
                ? "the input shows a failure that this machine would not give ("
                    + message.meaning()
                    + "); is it from another machine?"
                : "the input shows that perf failed: " + message.meaning(),
            List.of(),
            List.of());
    List<Prediction> remarked = new ArrayList<>(verdicts);
    remarked.set(0, verdicts.get(0).with(remark));
    return new CheckedCommand(invocation, run, remarked, behind, likeliest);
  }
}
