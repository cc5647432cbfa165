package org.pmucaps.tools.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;

/** A prediction after the running kernel has been asked, whose answer has the last word. */
public final class LiveVerdict implements Verdict {
  private final RuleBook book;
  private final Verdict predicted;
  private final Trial trial;

  /** Whether the kernel's answer is about the request as it was given, and will stay. */
  private final boolean settles;

  private LiveVerdict(RuleBook book, Verdict predicted, Trial trial) {
    this.book = book;
    this.predicted = predicted;
    this.trial = trial;
    // Some drivers leave a disabled leader out when they ask whether its group fits.
    Verdict disabled = trial.predicted();
    this.settles =
        trial.outcome() != Trial.Outcome.TRANSIENT
            && disabled.outcome() == predicted.outcome()
            && disabled.errno().equals(predicted.errno())
            && disabled.event().equals(predicted.event());
  }

  /**
   * Tries the requests of one session's verdicts. One with an event that cannot be encoded has no
   * attr to try, and keeps its verdict.
   */
  public static List<Verdict> settle(
      List<? extends Verdict> verdicts, Session.Options options, Prober prober) {
    List<Request> requests =
        verdicts.stream().map(Verdict::request).filter(Request::isEncoded).toList();
    List<Trial> trials = prober.probe(new Session(requests, options));
    List<Verdict> settled = new ArrayList<>();
    int next = 0;
    for (Verdict verdict : verdicts) {
      settled.add(
          verdict.request().isEncoded()
              ? new LiveVerdict(prober.book(), verdict, trials.get(next++))
              : verdict);
    }
    return settled;
  }

  public Reply reply() {
    return trial.reply();
  }

  @Override
  public Request request() {
    return predicted.request();
  }

  @Override
  public Outcome outcome() {
    return !settles ? predicted.outcome() : reply().opened() ? Outcome.ACCEPTED : Outcome.REFUSED;
  }

  @Override
  public Optional<Outcome> likely() {
    return settles ? Optional.empty() : predicted.likely();
  }

  @Override
  public Optional<Errno> errno() {
    return settles ? reply().errno() : predicted.errno();
  }

  @Override
  public OptionalInt event() {
    return !settles
        ? predicted.event()
        : accepted() ? OptionalInt.empty() : OptionalInt.of(reply().event());
  }

  @Override
  public List<Errno> possibleErrnos() {
    return settles ? List.of() : predicted.possibleErrnos();
  }

  @Override
  public boolean neverRuns() {
    return accepted() && predicted.neverRuns();
  }

  @Override
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(predicted.findings());
    findings.removeIf(this::isDisproved);
    findings.add(remark());
    return findings;
  }

  private boolean isDisproved(Finding finding) {
    Optional<Errno> doubted = book.doubtedErrno(finding);
    boolean ofRefusal = finding.errno() != null || book.is(RuleSpec.Kind.CAUSE, finding);
    return settles && (doubted.isPresent() ? !doubted.equals(errno()) : ofRefusal && accepted());
  }

  private Finding remark() {
    String said = "the kernel " + reply();
    if (!settles) {
      String why =
          trial.outcome() == Trial.Outcome.TRANSIENT
              ? ", which may pass"
              : " with the leader disabled, which can change the answer here";
      return remark("live.unsettled", Finding.Severity.NOTE, null, said + why);
    }
    return switch (trial.outcome()) {
      case MISMATCH ->
          remark(
              "live.mismatch",
              Finding.Severity.WARNING,
              null,
              said
                  + ", and the prediction was "
                  + predicted.errno().map(Errno::name).orElse("that it opens"));
      case UNKNOWN ->
          remark(
              "live.answer",
              accepted() ? Finding.Severity.NOTE : Finding.Severity.ERROR,
              errno().orElse(null),
              said + ", which settles it");
      default -> remark("live.answer", Finding.Severity.NOTE, null, said + ", as predicted");
    };
  }

  private Finding remark(
      String id, Finding.Severity severity, @Nullable Errno errno, String message) {
    return new Finding(id, severity, errno, reply().event(), message, List.of(), List.of());
  }

  @Override
  public List<Missing> missing() {
    return settles && !predicted.accepted() ? List.of() : predicted.missing();
  }

  @Override
  public List<Effect> effects() {
    return settles && trial.outcome() == Trial.Outcome.MISMATCH ? List.of() : predicted.effects();
  }

  @Override
  public List<Fix> fixes() {
    return accepted() && !predicted.accepted() ? List.of() : predicted.fixes();
  }
}
