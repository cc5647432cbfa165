package org.pmucaps.cli.commands;

import java.util.List;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Output;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.OverviewJson;
import org.pmucaps.cli.render.OverviewText;
import org.pmucaps.cli.render.PmuText;
import org.pmucaps.engine.Checker;
import org.pmucaps.tools.overview.Overview;
import org.pmucaps.tools.overview.PmuKind;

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
    Checker checker = machine.checker(console);
    Output out = console.out();
    if (pmu.given()) {
      printPmus(Overview.named(checker, pmu.get()), out);
    } else if (json.given()) {
      out.json(OverviewJson.of(Overview.of(checker)));
    } else if (facts.given()) {
      new OverviewText(Overview.of(checker), out).printFacts();
    } else {
      new OverviewText(Overview.of(checker), out).print();
    }
    return Status.OK;
  }

  private void printPmus(List<PmuKind> kinds, Output out) {
    for (int i = 0; i < kinds.size(); i++) {
      PmuKind kind = kinds.get(i);
      if (json.given()) {
        kind.pmus().forEach(each -> out.json(OverviewJson.of(each, kind)));
      } else {
        if (i > 0) {
          out.line();
        }
        PmuText.print(out, kind);
      }
    }
  }
}
