package org.pmucaps.cli.commands;

import java.util.TreeSet;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.PlanText;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Verdict;
import org.pmucaps.plan.PlanJson;
import org.pmucaps.plan.Planner;

/** {@code pmucaps plan}: the fewest passes that count a list of events. */
final class PlanCommand implements Command {
  private final RequestOptions requests;
  private final MachineOptions machine;
  private final Option<String> json;
  private final Option<String> strict;

  PlanCommand(Usage usage) {
    usage
        .describe(
            "Packs events into the fewest groups that each fit the counters, keeping {braces} together and"
                + " adding the leaders that the hardware demands. It shows which event sits on which counter in which"
                + " pass, the share of time that each would get in one multiplexed run, and the perf stat line for each way.")
        .example(
            "How many runs do these take?",
            "-e cycles,instructions,branches,branch-misses,cache-misses")
        .example("Does this command multiplex?", "-- perf stat -ddd -a");
    requests = new RequestOptions(usage);
    machine = new MachineOptions(usage);
    json = usage.json();
    strict = usage.flag("--strict", "Exit with 1 on a warning too.");
  }

  @Override
  public Status run(Console console) {
    requests.require();
    Checker checker = machine.checker(console);
    EventEncoder encoder = machine.knowledge().encoder(checker.machine(), console);
    RequestOptions.Input input = requests.read(encoder, checker::check, console);
    input.notes().forEach(console::note);
    new TreeSet<>(input.fallbacks().values()).forEach(console::note);
    Plan plan = Planner.plan(checker, input.session());
    if (json.given()) {
      console.out().json(PlanJson.of(plan, new EventDecoder(encoder), input.session().options()));
    } else {
      new PlanText(checker.book(), encoder, console.out()).print(plan, input.session());
    }
    Status status = Status.of(plan.findings(), strict.given());
    for (Verdict verdict : plan.leftOut()) {
      status =
          status.and(verdict.outcome() == Verdict.Outcome.UNKNOWN ? Status.UNKNOWN : Status.FAILED);
    }
    return status;
  }
}
