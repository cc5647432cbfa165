package org.pmucaps.cli.commands;

import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.CallerOptions;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.ListingJson;
import org.pmucaps.cli.render.ListingText;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.text.SafeText;
import org.pmucaps.tools.listing.EventListing;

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
    Checker checker = machine.checker(console);
    EventEncoder encoder = machine.knowledge().encoder(checker.machine(), console);
    EventListing listing =
        EventListing.of(checker, encoder, pattern.value().orElse(""), who.caller(), who.paranoid());
    if (json.given()) {
      listing.rows().forEach(row -> console.out().json(ListingJson.of(row)));
    } else if (!listing.rows().isEmpty()) {
      ListingText.print(listing, console.out());
    }
    if (listing.rows().isEmpty()) {
      console.note("no event matches " + SafeText.quoted(pattern.get()));
    }
    if (listing.tracepointsLeftOut() > 0) {
      console.note(
          listing.tracepointsLeftOut()
              + " tracepoints are left out; the pattern 'tracepoint' lists them");
    } else if (Tracepoints.isUnreadable(checker.machine())
        && (!pattern.given() || listing.rows().isEmpty())) {
      console.note("the tracepoints could not be read; most machines show them to root alone");
    }
    return Status.OK;
  }
}
