package org.pmucaps.cli.commands;

import org.pmucaps.Answer;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;

/** {@code pmucaps decode}. */
final class DecodeCommand implements Command {
  private final RequestOptions requests;
  private final Option<String> json;
  private final MachineOptions machine;

  DecodeCommand(Usage usage) {
    usage
        .describe(
            "Prints an event string for each attr, with its flags and masks by name, the bits"
                + " that have no name, and the fields that no string can carry.")
        .example("What a strace line asks for", "--from strace.txt")
        .example("What a raw code means here", "-e r1cd")
        .example("The attrs that perf would build", "-- perf record -g -a");
    requests = new RequestOptions(usage);
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    requests.require();
    Answer answer = machine.preflight(console).check(requests.question(console).withoutFallbacks());
    answer.notes().forEach(console::warn);
    // Pasted attrs can be decoded on any machine, but an event string must be encoded first.
    Status status = requests.isPaste() ? Status.OK : Status.ofEncoding(answer.session());
    if (status == Status.OK) {
      console.report(json.given()).printDecoded(answer);
    } else {
      console.errors().printProblems(answer.session());
    }
    return status;
  }
}
