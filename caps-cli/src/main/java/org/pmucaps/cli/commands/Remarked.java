package org.pmucaps.cli.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.text.TextInput;

/** A verdict with one more finding, about the way in which its request was given. */
record Remarked(Verdict verdict, Finding remark) implements Verdict {
  /** Returns the rules with these remarks among them, so that {@code explain} knows their ids. */
  static RuleBook described(RuleBook book) {
    String name = "remarks.toml";
    return book.with(
        name,
        TextInput.read(Objects.requireNonNull(Remarked.class.getResourceAsStream(name)), name));
  }

  /** Adds what perf changes in the request, or would. */
  static Verdict byFallback(Verdict verdict, String fallback) {
    return of(verdict, "perf.fallback", Finding.Severity.NOTE, verdict.event().orElse(0), fallback);
  }

  /** Adds how the prediction compares with the answer that a paste shows. */
  static Verdict byKernel(Verdict verdict, KernelAnswer answer) {
    String refusal = answer.errno() == null ? "refused it" : "answered " + answer.errno();
    String shown = "in the input, the kernel " + (answer.opened() ? "opened it" : refusal);
    return switch (answer.compare(verdict)) {
      case AGREES ->
          of(
              verdict,
              "input.kernel-answer",
              Finding.Severity.NOTE,
              answer.event(),
              shown + ": the prediction agrees");
      case UNDECIDED ->
          of(verdict, "input.kernel-answer", Finding.Severity.NOTE, answer.event(), shown);
      case DIFFERS ->
          of(
              verdict,
              "input.kernel-differs",
              Finding.Severity.WARNING,
              answer.event(),
              shown + ": the prediction differs");
    };
  }

  private static Verdict of(
      Verdict verdict, String id, Finding.Severity severity, int event, String message) {
    return new Remarked(
        verdict, new Finding(id, severity, null, event, message, List.of(), List.of()));
  }

  @Override
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(verdict.findings());
    findings.add(remark);
    return findings;
  }

  @Override
  public Request request() {
    return verdict.request();
  }

  @Override
  public Outcome outcome() {
    return verdict.outcome();
  }

  @Override
  public Optional<Errno> errno() {
    return verdict.errno();
  }

  @Override
  public OptionalInt event() {
    return verdict.event();
  }

  @Override
  public List<Errno> possibleErrnos() {
    return verdict.possibleErrnos();
  }

  @Override
  public boolean neverRuns() {
    return verdict.neverRuns();
  }

  @Override
  public List<Missing> missing() {
    return verdict.missing();
  }

  @Override
  public List<Effect> effects() {
    return verdict.effects();
  }

  @Override
  public List<Fix> fixes() {
    return verdict.fixes();
  }
}
