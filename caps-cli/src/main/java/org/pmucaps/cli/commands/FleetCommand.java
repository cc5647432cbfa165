package org.pmucaps.cli.commands;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.Internals;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.Rules;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Progress;
import org.pmucaps.cli.options.KnowledgeOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.CaptureFolder;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.report.FleetReport;
import org.pmucaps.tools.compare.Cell;
import org.pmucaps.tools.compare.Fleet;
import org.pmucaps.tools.compare.MachineClass;

/** {@code pmucaps fleet}: classes of machines, by requests. */
final class FleetCommand implements Command {
  private final Option<String> folder;
  private final Option<String> json;
  private final Option<String> csv;
  private final Option<String> byCapture;
  private final SharedQuestion questions;

  /** Rules are bound under their vocabulary's lock, so each thread has a vocabulary of its own. */
  private final Map<Thread, Checker> earlier = new ConcurrentHashMap<>();

  FleetCommand(Usage usage) {
    usage
        .describe(
            "Groups the captures in a folder into classes that behave alike, and prints a matrix of those"
                + " classes by requests, with the reason for each refusal.",
            "Unreadable captures are listed, and make the exit status 2 after the report.")
        .example("Which kinds of machine are there?", "captures")
        .example(
            "Where can a daemon sample precisely?",
            "captures -e cycles:pp --all-cpus --caller perfmon")
        .example(
            "Make a spreadsheet with a row for each host",
            "captures --batch requests.jsonl --csv --by-capture");
    folder = usage.operand("FOLDER", "Captures, also in subfolders, gzipped or not.");
    json = usage.json();
    csv = usage.flag("--csv", "Print the matrix as CSV.");
    byCapture = usage.flag("--by-capture", "In text and CSV, give each capture a row.");
    questions = new SharedQuestion(usage);
  }

  @Override
  public Status run(Console console) {
    Usage.atMostOne(json, csv);
    Usage.atMostOne(json, byCapture);
    Fleet fleet = survey(console.path(folder.get()), console);
    List<MachineClass> classes = fleet.classes();
    Map<String, String> unreadable = fleet.unreadable();
    Set<String> causes = Set.copyOf(unreadable.values());
    if (classes.isEmpty() && causes.size() == 1) {
      // What fails alike everywhere is the fault of the requests or the options.
      throw new InputException(causes.iterator().next());
    }
    questions.printNotes(console);
    List<String> warned = fleet.warned();
    if (!warned.isEmpty()) {
      console.warn(
          "some files were passed over in "
              + warned.size()
              + " of the captures; see pmucaps show --machine for "
              + warned.get(0));
    }
    FleetReport report = new FleetReport(classes, unreadable, byCapture.given(), console.printer());
    if (json.given()) {
      report.json();
    } else if (csv.given()) {
      report.csv();
      unreadable.forEach((name, cause) -> console.warn(FleetReport.describe(name, cause)));
    } else {
      report.text();
    }
    return classes.stream()
        .flatMap(machines -> machines.cells().values().stream())
        .map(FleetCommand::status)
        .reduce(unreadable.isEmpty() ? Status.OK : Status.BAD_INPUT, Status::and);
  }

  private Fleet survey(Path root, Console console) {
    KnowledgeOptions knowledge = questions.knowledge();
    Rules rules = knowledge.rules(console);
    questions.read(console);
    List<Path> captures = CaptureFolder.list(root);
    Fleet fleet =
        new Fleet(read -> bind(knowledge.assume(Internals.machine(read)), rules), questions::ask);
    try (Progress progress = console.progress("captures", captures.size())) {
      captures.parallelStream()
          .forEach(
              capture -> {
                CaptureFolder.addTo(fleet, root, capture);
                progress.step();
              });
    }
    return fleet;
  }

  private Checker bind(Machine machine, Rules rules) {
    return earlier
        .computeIfAbsent(
            Thread.currentThread(), thread -> Internals.checker(Preflight.of(machine, rules)))
        .on(Internals.snapshot(machine));
  }

  private static Status status(Cell cell) {
    return cell.fails()
        ? Status.FAILED
        : cell.outcome() == Verdict.Outcome.UNKNOWN ? Status.UNKNOWN : Status.OK;
  }
}
