package org.pmucaps.cli.commands;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.Answer;
import org.pmucaps.Batch;
import org.pmucaps.Preflight;
import org.pmucaps.Report;
import org.pmucaps.Setup;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.live.LiveCheck;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;

/** {@code pmucaps check}: the verdict on each request, with its reasons and fixes. */
final class CheckCommand implements Command {
  private final RequestOptions requests;
  private final MachineOptions machine;
  private final Option<String> json;
  private final Option<String> summary;
  private final Option<String> verbose;
  private final Option<String> effects;
  private final Option<String> strict;
  private final Option<String> noFixes;
  private final Option<String> live;

  CheckCommand(Usage usage) {
    usage
        .describe(
            "Predicts what perf_event_open answers to each request, without asking the kernel. A refusal"
                + " is certain; where the machine's files do not decide, the answer is unknown, and names"
                + " the fact that would settle it.",
            "-e checks the attr as it is encoded, without perf's defaults or fallbacks. --batch always"
                + " answers in JSON, and flushes when no input is waiting, so it can run as a co-process.")
        .example("Can I count cycles here?", "-e cycles")
        .example(
            "Does a group fit, CPU-wide, for a daemon with CAP_PERFMON?",
            "-e '{cycles,instructions}' --all-cpus --caller perfmon")
        .example("Would a phone trace PIDs?", "--machine phone.txt -e cs_etm/pid/u")
        .example(
            "Why does this perf command fail, and which would work?", "-- perf record -g ./app")
        .example(
            "The same, from a terminal that shows the command and its error", "--from terminal.txt")
        .example("What is wrong with the call in this strace log?", "--from strace.log")
        .example("Answer a file of requests", "--batch requests.jsonl --no-fixes");
    requests = new RequestOptions(usage);
    machine = new MachineOptions(usage);
    json = usage.json();
    summary =
        usage.flag(
            "--summary", "Print one JSON object for the whole session, with each cause once.");
    verbose =
        usage.flag(
            "-v, --verbose",
            "In text, show every request in full; with --summary, add the text's words.");
    effects =
        usage.flag("--effects", "In JSON, add each event's attr in effect and what it counts.");
    strict = usage.flag("--strict", "Exit with 1 on a warning too.");
    noFixes = usage.flag("--no-fixes", "Do not look for alternatives.");
    live =
        usage.flag(
            "--live", "Also open each request here, disabled, and let the kernel's answer decide.");
  }

  @Override
  public Status run(Console console) {
    Setup setup = requests.setup();
    requests.refuseBatchWith(summary);

    if (live.given()) {
      machine.requireOwnProcess("check --live", console);
    }
    Preflight preflight = machine.preflight(console);
    LiveCheck kernel = live.given() ? new LiveCheck(preflight) : null;
    if (requests.isBatch()) {
      return batch(preflight, setup, kernel, console);
    }
    Answer predicted = preflight.check(requests.question(console));
    Answer answer = kernel == null ? predicted : kernel.settle(predicted);
    if (summary.given()) {
      styled(console.report(true)).printSummary(answer);
    } else {
      if (json.given()) {
        answer.notes().forEach(console::note);
      }
      styled(console.report(json.given())).print(answer);
    }
    return answer.verdicts().stream()
        .map(verdict -> Status.of(verdict, strict.given()))
        .reduce(Status.of(List.copyOf(answer.causes().keySet()), strict.given()), Status::and);
  }

  private Status batch(
      Preflight preflight, Setup setup, @Nullable LiveCheck kernel, Console console) {
    BatchRunner.Answerer answerer =
        (item, lines) -> {
          Report report = styled(Report.json(lines));
          try {
            Verdict predicted = preflight.check(item, setup);
            Verdict verdict =
                kernel == null
                    ? predicted
                    : kernel.settle(predicted, requests.sessionOptions(), item);
            report.print(preflight, verdict);
            return Status.of(verdict, strict.given());
          } catch (InputException e) {
            report.print(e);
            return Status.BAD_INPUT;
          }
        };
    // Live opens would get in each other's way.
    int threads = kernel != null ? 1 : Workers.count();
    Batch batch = requests.batch(console);
    Status status = new BatchRunner(answerer, threads, console.out()).answerAll(batch);
    batch.notes().forEach(console::note);
    return status;
  }

  private Report styled(Report report) {
    return report
        .withFixes(!noFixes.given())
        .withEffects(effects.given())
        .withDetail(verbose.given());
  }
}
