package org.pmucaps.cli.commands;

import java.util.TreeSet;
import org.pmucaps.Answer;
import org.pmucaps.Preflight;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.options.UsageException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Verdict;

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
        .example("And these metrics?", "-M TopdownL1,IPC --vendor-events events.json")
        .example("Does this command multiplex?", "-- perf stat -ddd -a");
    requests = new RequestOptions(usage);
    machine = new MachineOptions(usage);
    json = usage.json();
    strict = usage.flag("--strict", "Exit with 1 on a warning too.");
  }

  @Override
  public Status run(Console console) {
    requests.require();
    Preflight preflight = machine.preflight(console);
    Answer asked = preflight.check(requests.question(console));
    asked.notes().forEach(console::note);
    new TreeSet<>(asked.fallbacks().values()).forEach(console::note);
    if (asked.session().requests().isEmpty()) {
      throw new UsageException("this command opens no event, so there is nothing to plan");
    }
    Plan plan = preflight.plan(asked);
    console.report(json.given()).print(asked, plan);
    Status status = Status.of(plan.findings(), strict.given());
    for (Verdict verdict : plan.leftOut()) {
      status =
          status.and(verdict.outcome() == Verdict.Outcome.UNKNOWN ? Status.UNKNOWN : Status.FAILED);
    }
    return status;
  }
}
