package org.pmucaps.cli.commands;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.Internals;
import org.pmucaps.Machine;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.files.TomlFiles;
import org.pmucaps.fixtures.Captures;
import org.pmucaps.model.InputException;
import org.pmucaps.report.ExampleReport;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.NearNames;
import org.pmucaps.tools.examples.ExampleRunner;

/** {@code pmucaps test-rules}: runs the examples of a user's rule files. */
final class TestRulesCommand implements Command {
  private final Option<String> folder;
  private final Option<String> json;

  TestRulesCommand(Usage usage) {
    usage
        .describe(
            "Checks rule files, and runs each rule's fires and silent examples with the bundled rules. An example's machine is"
                + " NAME.txt in the same folder, or else one of the captures that come with pmucaps.",
            "Exits with 1 if an example fails.")
        .example("Test my driver's rules", "my-rules");
    folder = usage.operand("FOLDER", "Rule files, also in subfolders; or one file.");
    json = usage.json();
  }

  @Override
  public Status run(Console console) {
    Path path = console.path(folder.get());
    RuleBook book = RuleBook.bundled().with(TomlFiles.read(path, false));
    Checkers.vocabulary(book).check();
    Path beside = Files.isDirectory(path) ? path : path.resolveSibling("");
    ExampleRunner runner =
        new ExampleRunner(name -> Checkers.of(Internals.snapshot(machine(beside, name)), book));
    List<ExampleRunner.Result> results = new ArrayList<>();
    for (RuleSpec rule : book.rules().stream().filter(RuleBook::isOwn).toList()) {
      if (rule.fires().isEmpty() && rule.silent().isEmpty()) {
        console.warn(rule.where() + " has no example");
      }
      results.addAll(runner.run(rule));
    }
    new ExampleReport(console.printer()).print(results, json.given());
    return results.stream().allMatch(result -> result.failure() == null)
        ? Status.OK
        : Status.FAILED;
  }

  private static Machine machine(Path folder, String name) {
    Path own = folder.resolve(name + ".txt");
    if (Files.exists(own)) {
      return Machine.read(own);
    }
    List<String> bundled =
        Stream.concat(Captures.names().stream(), Captures.derivedNames().stream()).toList();
    if (!bundled.contains(name)) {
      throw new InputException(
          "there is no "
              + own
              + ", and no capture of that name comes with pmucaps"
              + NearNames.hint(name, bundled));
    }
    return Captures.machine(name);
  }
}
