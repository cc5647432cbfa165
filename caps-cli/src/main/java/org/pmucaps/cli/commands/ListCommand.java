package org.pmucaps.cli.commands;

import org.pmucaps.Listing;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.CallerOptions;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;

/** {@code pmucaps list}. */
final class ListCommand implements Command {
  private final Option<String> pattern;
  private final CallerOptions who;
  private final Option<String> json;
  private final MachineOptions machine;

  ListCommand(Usage usage) {
    usage
        .describe(
            "Prints the generic, cache, software and sysfs events, with unit, scale and parameters, and how each opens for the caller. It opens none of them.")
        .example("What a plain user can count", "--caller user --paranoid 2")
        .example("The scheduler's tracepoints", "'sched:*'");
    pattern =
        usage.optionalOperand(
            "PATTERN",
            "A part of a name, a whole one with * and ?, or a kind: hardware, cache, software, sysfs, vendor or tracepoint.");
    who = new CallerOptions(usage);
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    Listing listing = machine.preflight(console).list(pattern.value().orElse(""), who.setup());
    console.report(json.given()).print(listing);
    listing.notes().forEach(console::note);
    return Status.OK;
  }
}
