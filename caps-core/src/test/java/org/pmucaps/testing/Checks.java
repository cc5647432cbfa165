package org.pmucaps.testing;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.files.TomlFiles;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.Example;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.Table;
import org.pmucaps.tools.examples.ExampleRunner;

/** Checkers for the captured machines, and requests for them. */
public final class Checks {

  private static final Map<String, Checker> CHECKERS = new ConcurrentHashMap<>();

  private Checks() {}

  /** Returns the checker of a machine, with assumptions written as FACT=VALUE. */
  public static Checker on(String machine, String... assumptions) {
    return CHECKERS.computeIfAbsent(
        machine + List.of(assumptions),
        key -> {
          MachineSnapshot host = Fixtures.host(machine);
          for (String assumption : assumptions) {
            host = host.assuming(assumption.split("=", 2)[0], assumption.split("=", 2)[1]);
          }
          return Checkers.of(host);
        });
  }

  /** Returns the first request of an event list, made by root at paranoid 2. */
  public static Request request(Checker checker, String events, String... settings) {
    Map<String, Object> keys = Map.of("events", events, "set", List.of(settings));
    return requests(checker, new Table("test", keys)).get(0);
  }

  /** Returns what a verdict says that the kernel answers. */
  public static String gist(Verdict verdict) {
    return verdict.outcome()
        + " "
        + verdict.errno().map(Errno::name).orElse("-")
        + " at "
        + verdict.event().orElse(-1)
        + (verdict.neverRuns() ? ", never runs" : "");
  }

  public static List<Request> requests(Checker checker, Table table) {
    return ExampleRunner.requests(checker, Example.Events.of(table));
  }

  /** Returns the bundled rules with those of one file's text. */
  public static RuleBook rules(String name, String toml) {
    return RuleBook.bundled().with(List.of(TomlFiles.parse(name, toml)));
  }

  /** Returns a perf command as a caller would run it; null is the machine's caller or level. */
  public static Invocation invocation(
      Checker checker, String command, Caller caller, Integer paranoid) {
    return Invocation.of(command, checker.machine()).by(caller, paranoid);
  }

  public static CommandChecker commands(Checker checker) {
    return new CommandChecker(checker, new EventEncoder(checker.machine()));
  }

  /** Returns what the newest perf first opens for a command's words. */
  public static Session firstTry(String machine, Caller caller, Integer paranoid, String... words) {
    Invocation invocation =
        new Invocation(
            PerfCommand.parse(List.of(words)),
            caller,
            paranoid,
            List.of(PerfVersion.NEWEST),
            false);
    return commands(on(machine)).checkFirstTry(invocation).run().session();
  }
}
