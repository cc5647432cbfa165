package org.pmucaps;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.Input;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.input.perfcmd.Fallbacks;
import org.pmucaps.input.perfcmd.Regrouped;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.LazyList;

/**
 * What one machine says to a {@link Question}. It is immutable; the verdicts are worked out when
 * first asked for.
 */
public final class Answer {
  private final Preflight preflight;
  private final Question question;
  private final Input input;
  private final List<Prediction> predictions;
  private final List<? extends Verdict> verdicts;

  Answer(Preflight preflight, Question question) {
    this.preflight = preflight;
    this.question = question;
    this.input = question.readFor(preflight);
    this.predictions = LazyList.of(this::predict);
    this.verdicts = predictions;
  }

  /** Returns a copy with the verdicts of a real kernel. */
  Answer(Answer predicted, List<Verdict> settled) {
    this.preflight = predicted.preflight;
    this.question = predicted.question;
    this.input = predicted.input;
    this.predictions = predicted.predictions;
    this.verdicts = settled;
  }

  /**
   * Returns the requests that the question stands for here; for a perf command, those that it ends
   * up with.
   */
  public Session session() {
    return input.session();
  }

  /**
   * Returns a verdict for each request. Findings also say what perf changes or would, and whether a
   * pasted answer agrees.
   */
  public List<Verdict> verdicts() {
    return List.copyOf(verdicts);
  }

  /** Returns one verdict for all the requests, as {@link Preflight#check(String)} does. */
  public Verdict verdict() {
    return Prediction.worstOf(predictions);
  }

  /** Returns what there is to say of the input, such as an option that is not modelled. */
  public List<String> notes() {
    return input.notes();
  }

  /** Returns what a perf command changes in a request without saying so, by the request's id. */
  public Map<String, String> fallbacks() {
    return input.fallbacks();
  }

  @Override
  public String toString() {
    return question + ": " + verdict();
  }

  Preflight preflight() {
    return preflight;
  }

  Question question() {
    return question;
  }

  Input input() {
    return input;
  }

  private List<Prediction> predict() {
    Regrouped regrouped = new Regrouped(preflight.encoder(), preflight::check);
    return preflight.checker().check(session()).stream()
        .map(verdict -> remarkOn(verdict, regrouped).map(verdict::with).orElse(verdict))
        .toList();
  }

  private Optional<Finding> remarkOn(Verdict verdict, Regrouped regrouped) {
    Request request = verdict.request();
    KernelAnswer pasted = input.answers().get(request.id());
    if (pasted != null) {
      return Optional.of(pasted.remarkOn(verdict));
    }
    Optional<String> fallback =
        question.suggestsFallbacks() && verdict.errno().isPresent()
            ? Fallbacks.note(request, preflight::check).or(() -> regrouped.note(request))
            : Optional.ofNullable(input.fallbacks().get(request.id()));
    return fallback.map(
        change ->
            new Finding(
                "perf.fallback",
                Finding.Severity.NOTE,
                null,
                verdict.event().orElse(0),
                change,
                List.of(),
                List.of()));
  }
}
