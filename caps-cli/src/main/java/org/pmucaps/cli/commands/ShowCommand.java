package org.pmucaps.cli.commands;

import org.pmucaps.Capabilities;
import org.pmucaps.Report;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;

/** {@code pmucaps show}. */
final class ShowCommand implements Command {
  private final Option<String> pmu;
  private final Option<String> facts;
  private final Option<String> json;
  private final MachineOptions machine;

  ShowCommand(Usage usage) {
    usage
        .describe(
            "Prints the kernel, what the caller may measure, a row for each kind of PMU, fixed fields, formats that depend on the machine, and known hazards.")
        .example("A captured machine", "--machine machine.txt")
        .example("The bit layout of a PMU's config words", "cs_etm");
    pmu = usage.optionalOperand("PMU", "One PMU in full: its name, alias or stem, or a pattern.");
    facts = usage.flag("--facts", "List every fact about the machine, with its evidence.");
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    Usage.atMostOne(pmu, facts);
    Capabilities capabilities = machine.preflight(console).capabilities();
    Report report = console.report(json.given());
    if (pmu.given()) {
      report.printPmus(capabilities, pmu.get());
    } else if (facts.given()) {
      report.printFacts(capabilities);
    } else {
      report.print(capabilities);
    }
    return Status.OK;
  }
}
