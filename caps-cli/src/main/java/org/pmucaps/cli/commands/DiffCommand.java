package org.pmucaps.cli.commands;

import java.util.List;
import org.pmucaps.Internals;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.KnowledgeOptions;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.engine.Checker;
import org.pmucaps.report.ComparisonJson;
import org.pmucaps.report.DifferenceText;
import org.pmucaps.tools.compare.Change;
import org.pmucaps.tools.compare.Difference;

/** {@code pmucaps diff}: what changes from one machine to another. */
final class DiffCommand implements Command {
  private final Option<String> first;
  private final Option<String> second;
  private final Option<String> breaking;
  private final Option<String> json;
  private final SharedQuestion questions;

  DiffCommand(Usage usage) {
    usage
        .describe(
            "Reports changes in meaning, not in text: PMUs, events and formats that came, went or moved,"
                + " fixed fields, counters, permissions, and rules that begin or cease to apply. With"
                + " requests, it gives the two verdicts side by side.",
            "Exits with 1 if the machines differ. Type numbers that merely differ are a note.")
        .example("What does the new kernel change?", "before.txt after.txt")
        .example(
            "Fail a build if this machine has lost something",
            "--breaking known-good.txt / -e cycles:u");
    first = usage.operand("A", "A capture or a tree; / is this machine, and - is standard input.");
    second = usage.operand("B", "The machine to compare with it.");
    breaking =
        usage.flag(
            "--breaking",
            "Report and exit with 1 only when something vanishes, moves or narrows, a fixed field changes, or a request stops being accepted.");
    json = usage.json();
    questions = new SharedQuestion(usage);
  }

  @Override
  public Status run(Console console) {
    Checker a = checker(first.get(), console);
    Checker b = checker(second.get(), console);
    questions.read(console);
    Difference all = Difference.of(a, questions.ask(a), b, questions.ask(b));
    List<Change> shown = breaking.given() ? all.breakingChanges() : all.changes();
    questions.printNotes(console);
    if (json.given()) {
      console.printer().json(ComparisonJson.of(all, shown));
    } else {
      new DifferenceText(all, b.book(), console.printer()).print(first.get(), second.get(), shown);
    }
    return (breaking.given() ? all.breaking() : all.differences()) > 0 ? Status.FAILED : Status.OK;
  }

  private Checker checker(String name, Console console) {
    KnowledgeOptions knowledge = questions.knowledge();
    Machine machine = MachineOptions.named(name, console);
    KnowledgeOptions.warn(machine.warnings(), console);
    return Internals.checker(Preflight.of(knowledge.assume(machine), knowledge.rules(console)));
  }
}
