package org.pmucaps.cli.commands;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.live.LinuxKernel;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.VerdictText;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.input.perfcmd.Fallbacks;
import org.pmucaps.input.perfcmd.Regrouped;
import org.pmucaps.input.requests.AnswerJson;
import org.pmucaps.input.requests.JsonWriter;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.verify.LiveVerdict;
import org.pmucaps.tools.verify.Prober;

/** {@code pmucaps check}: the verdict on each request, with its reasons and fixes. */
final class CheckCommand implements Command {
  private final RequestOptions requests;
  private final MachineOptions machine;
  private final Option<String> json;
  private final Option<String> effects;
  private final Option<String> strict;
  private final Option<String> noFixes;
  private final Option<String> live;
  private @Nullable Prober prober;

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
        .example("Why does this perf command fail?", "-- perf record -e cycles:pp -a")
        .example("What is wrong with the call in this strace log?", "--from strace.log")
        .example("Answer a file of requests", "--batch requests.jsonl --no-fixes");
    requests = new RequestOptions(usage);
    machine = new MachineOptions(usage);
    json = usage.json();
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
    requests.require();
    if (live.given()) {
      machine.requireOwnProcess("check --live", console);
    }
    Checker checker = machine.checker(console);
    prober = live.given() ? new Prober(checker, LinuxKernel.load()) : null;
    EventEncoder encoder = machine.knowledge().encoder(checker.machine(), console);
    return requests.isBatch()
        ? batch(checker, encoder, console)
        : session(checker, encoder, console);
  }

  private Status session(Checker checker, EventEncoder encoder, Console console) {
    RequestOptions.Input input = requests.read(encoder, checker::check, console);
    Regrouped regrouped = new Regrouped(encoder, checker::check);
    List<Verdict> verdicts = new ArrayList<>();
    for (Verdict verdict : checker.check(input.session())) {
      KernelAnswer pasted = input.answers().get(verdict.request().id());
      verdicts.add(
          pasted == null
              ? withFallback(verdict, input, checker, regrouped)
              : Remarked.byKernel(verdict, pasted));
    }
    if (prober != null) {
      verdicts = LiveVerdict.settle(verdicts, input.session().options(), prober);
    }
    if (json.given()) {
      input.notes().forEach(console::note);
      verdicts.forEach(verdict -> console.out().json(write(verdict, new JsonWriter())));
    } else {
      new VerdictText(checker.book(), encoder, !noFixes.given(), console.out())
          .print(verdicts, input.notes());
    }
    Status status = Status.OK;
    for (Verdict verdict : verdicts) {
      status = status.and(Status.of(verdict, strict.given()));
    }
    return status;
  }

  /** Says what a perf command has changed, or what perf would change in a refused event string. */
  private Verdict withFallback(
      Verdict verdict, RequestOptions.Input input, Checker checker, Regrouped regrouped) {
    String fallback = input.fallbacks().get(verdict.request().id());
    if (requests.isEvents() && verdict.errno().isPresent()) {
      fallback =
          Fallbacks.note(verdict.request(), checker::check)
              .or(() -> regrouped.note(verdict.request()))
              .orElse(null);
    }
    return fallback == null ? verdict : Remarked.byFallback(verdict, fallback);
  }

  private Status batch(Checker checker, EventEncoder encoder, Console console) {
    Session.Options options = requests.sessionOptions();
    // Live opens would get in each other's way.
    int threads = live.given() ? 1 : Runtime.getRuntime().availableProcessors();
    try (RequestReader reader = requests.openBatch(() -> encoder, console)) {
      Status status =
          new BatchRunner(
                  (item, json) -> answer(item, checker, options, json), threads, console.out())
              .answerAll(reader);
      reader.skippedTitle().ifPresent(console::note);
      return status;
    }
  }

  private Status answer(
      RequestReader.Item item, Checker checker, Session.Options options, JsonWriter json) {
    if (!(item instanceof RequestReader.Good good)) {
      AnswerJson.writeError(json, (RequestReader.Bad) item);
      return Status.BAD_INPUT;
    }
    Request request = requests.withDefaults(good.request());
    try {
      Verdict verdict =
          options.isPlain()
              ? checker.checkAndExplain(request)
              : checker.check(new Session(List.of(request), options)).get(0);
      if (prober != null) {
        verdict = LiveVerdict.settle(List.of(verdict), options, prober).get(0);
      }
      write(verdict, json);
      return Status.of(verdict, strict.given());
    } catch (InputException e) {
      json.dropLine();
      return answer(
          new RequestReader.Bad(good.line(), request.id(), String.valueOf(e.getMessage())),
          checker,
          options,
          json);
    }
  }

  private JsonWriter write(Verdict verdict, JsonWriter json) {
    new AnswerJson(!noFixes.given(), effects.given()).writeMembers(json.beginObject(), verdict);
    if (live.given() && verdict instanceof LiveVerdict tried) {
      tried.reply().writeMember(json);
    }
    return json.endObject();
  }
}
