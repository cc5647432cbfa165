package org.pmucaps;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.Invocation;
import org.pmucaps.answers.Reading;
import org.pmucaps.answers.Summary;
import org.pmucaps.engine.Prediction;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.fixes.CommandFixes;
import org.pmucaps.input.Input;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.input.perfcmd.Fallbacks;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.input.perfcmd.Regrouped;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Fix;
import org.pmucaps.model.InputException;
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
  private final @Nullable CheckedCommand command;
  private final Input input;
  private final List<Prediction> predictions;
  private final List<? extends Verdict> verdicts;
  private final List<CommandFix> fixes;

  Answer(Preflight preflight, Question question) {
    this.preflight = preflight;
    this.question = question;
    this.command = question.followOn(preflight);
    this.input = command == null ? question.readFor(preflight) : Input.of(command.run());
    this.predictions = LazyList.of(this::predict);
    this.verdicts = predictions;
    this.fixes = LazyList.of(this::findFixes);
  }

  /** Returns a copy with the verdicts of a real kernel. */
  Answer(Answer predicted, List<Verdict> settled) {
    this.preflight = predicted.preflight;
    this.question = predicted.question;
    this.command = predicted.command;
    this.input = predicted.input;
    this.predictions = predicted.predictions;
    this.verdicts = settled;
    // The kernel has the last word, and what it opens needs no fix.
    this.fixes =
        outcome() == Verdict.Outcome.ACCEPTED && predicted.outcome() != outcome()
            ? List.of()
            : predicted.fixes;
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

  /**
   * Returns one verdict for all the requests, as {@link Preflight#check(String)} does.
   *
   * @throws InputException if there is none, as for {@code perf stat --null}
   */
  public Verdict verdict() {
    if (predictions.isEmpty()) {
      throw new InputException("this command opens no event");
    }
    return Prediction.worstOf(predictions);
  }

  /**
   * Returns whether the whole works. It is refused also where every open succeeds and what has to
   * follow fails, such as the mapping of a buffer.
   */
  public Verdict.Outcome outcome() {
    return Summary.outcomeOf(verdicts);
  }

  /**
   * Returns each cause once, the gravest first, with the names of the events that it concerns. They
   * include why perf leaves an event out.
   */
  public Map<Finding, List<String>> causes() {
    Map<Finding, List<String>> causes = new LinkedHashMap<>();
    summary().causes().forEach(cause -> causes.put(cause.finding(), List.copyOf(cause.names())));
    return Collections.unmodifiableMap(causes);
  }

  /** Returns fixes that each mend the whole. For a perf command, the least privilege is first. */
  public List<Fix> fixes() {
    return fixes.stream().map(CommandFix::fix).toList();
  }

  /**
   * Returns the perf command that one of the {@link #fixes} comes to, as text for a shell; nothing
   * if no command was given.
   */
  public Optional<String> commandFor(Fix fix) {
    return fixes.stream().filter(own -> own.fix().equals(fix)).findFirst().map(CommandFix::run);
  }

  /** Returns what there is to say of the input, such as an option that is not modelled. */
  public List<String> notes() {
    List<String> skipped =
        skipped().stream()
            .map(
                one ->
                    EventNames.of(
                        one.verdict().request().events().get(one.verdict().event().orElse(0))))
            .distinct()
            .toList();
    return skipped.isEmpty()
        ? input.notes()
        : Stream.concat(
                input.notes().stream(),
                Stream.of("perf carries on without " + String.join(", ", skipped)))
            .toList();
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

  Reading reading() {
    return new Reading(question.form(), input, command, question.setup().targets(), verdicts);
  }

  Summary summary() {
    return command == null ? Summary.of(verdicts) : command.summary(verdicts);
  }

  List<CommandFix> wholeFixes() {
    return fixes;
  }

  @Nullable Invocation invocation() {
    return command == null ? null : command.invocation();
  }

  private List<PerfRun.Skipped> skipped() {
    return command == null ? List.of() : command.run().skipped();
  }

  private List<CommandFix> findFixes() {
    return command != null
        ? CommandFixes.of(preflight.commands(), command)
        : CommandFix.of(verdict());
  }

  private List<Prediction> predict() {
    Regrouped regrouped = new Regrouped(preflight.encoder(), preflight::check);
    return (command == null ? preflight.checker().check(session()) : command.verdicts())
        .stream()
            .map(verdict -> remarkOn(verdict, regrouped).map(verdict::with).orElse(verdict))
            .toList();
  }

  private Optional<Finding> remarkOn(Prediction verdict, Regrouped regrouped) {
    Request request = verdict.request();
    KernelAnswer pasted = input.answers().get(request.id());
    if (pasted != null) {
      return Optional.of(pasted.remarkOn(verdict, verdict.hasUndecidedCheck()));
    }
    Optional<String> fallback =
        question.suggestsFallbacks() && verdict.errno().isPresent()
            ? Fallbacks.note(
                    request, preflight::check, PerfVersion.on(preflight.checker().machine()).get(0))
                .or(() -> regrouped.note(request))
            : Optional.ofNullable(input.fallbacks().get(request.id()));
    return fallback.map(
        change ->
            new Finding(
                Fallbacks.RULE,
                Finding.Severity.NOTE,
                null,
                verdict.event().orElse(0),
                change,
                List.of(),
                List.of()));
  }
}
