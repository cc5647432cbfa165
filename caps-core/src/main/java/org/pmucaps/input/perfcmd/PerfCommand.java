package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.perfcmd.ShellLine.Word;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.text.SafeText;

/** A command line of perf or simpleperf, which can be asked of any machine and written again. */
public final class PerfCommand {
  private static final Pattern ANOTHER =
      Pattern.compile("\\bperf (stat|record|top|trace|\\w+ record)\\b");

  private final ShellLine line;
  private final Launcher launcher;
  private final Subcommand subcommand;
  private final Arguments arguments;

  private PerfCommand(
      ShellLine line, Launcher launcher, Subcommand subcommand, Arguments arguments) {
    this.line = line;
    this.launcher = launcher;
    this.subcommand = subcommand;
    this.arguments = arguments;
  }

  /**
   * Reads a command's words, or one string that holds it all. A prompt, {@code sudo} and the like
   * may come before {@code perf}.
   *
   * @throws InputException if it is no such command, or no perf has its options
   */
  public static PerfCommand parse(List<String> given) {
    if (given.size() > 1 && given.get(0).contains("perf ") && given.get(1).startsWith("-")) {
      throw new InputException(
          "a quoted perf command stands alone: "
              + SafeText.quoted(given.get(1))
              + " goes inside it, or before the --");
    }
    ShellLine line = ShellLine.of(given);
    List<Word> words = line.words();
    // A prompt may name a folder called perf, so look for a command's name after it.
    int program =
        IntStream.range(0, words.size())
            .filter(
                i ->
                    words.get(i).isProfiler()
                        && (i + 1 == words.size() || mayNameCommand(words.get(i + 1))))
            .findFirst()
            .orElseThrow(() -> Subcommand.notACommand(words));
    Subcommand subcommand = Subcommand.of(words.subList(program, words.size()));
    Arguments arguments =
        ArgumentParser.parse(
            subcommand.tool().toString(),
            subcommand.options(),
            words.subList(program + subcommand.words().size(), words.size()));
    return new PerfCommand(line, Launcher.of(words.subList(0, program)), subcommand, arguments);
  }

  private static boolean mayNameCommand(Word word) {
    return word.text().matches("[-a-z].*") && !word.isProfiler();
  }

  /** Returns its name, such as {@code perf mem record}. */
  public String name() {
    return tool().toString();
  }

  public boolean isSimpleperf() {
    return tool().isSimpleperf();
  }

  /** Returns whether it names events or metrics, and does not leave the choice to perf. */
  public boolean namesEvents() {
    return Stream.of("event", "metrics", "topdown").anyMatch(arguments::has);
  }

  /** Returns the version in a program's name such as {@code perf_6.1}. */
  public Optional<PerfVersion> version() {
    return KernelRelease.parse(subcommand.words().get(0).name().replace("perf_", ""))
        .map(release -> new PerfVersion(release.branch()));
  }

  /** Returns whom sudo or doas makes the caller; null if neither is there. */
  public @Nullable Caller caller(MachineSnapshot machine) {
    return launcher.caller(machine);
  }

  /**
   * Returns this {@code perf stat} with other events; nothing if its options are tied to its own.
   */
  public Optional<PerfCommand> counting(String events) {
    Set<String> choosing =
        Set.of("event", "detailed", "metrics", "topdown", "td-level", "transaction", "group");
    return tool() != Tool.STAT || Stream.of("cgroup", "filter").anyMatch(arguments::has)
        ? Optional.empty()
        : Optional.of(
            with(
                arguments
                    .without(given -> choosing.contains(given.option().name()))
                    .after(
                        ArgumentParser.parse(
                            name(), tool().options(), List.of(Word.of("-e"), Word.of(events))))));
  }

  /** Returns this command under sudo. */
  public PerfCommand asRoot() {
    // What root records, only root can read.
    String after =
        line.after()
            .replaceAll("(&&|;)( *)perf (?=report|script|annotate|inject)", "$1$2sudo perf ");
    return new PerfCommand(
        new ShellLine(line.before(), line.words(), after),
        launcher.asRoot(),
        subcommand,
        arguments);
  }

  /** Returns what perf asks for first, before any fallback. */
  public PerfRun asked(PerfHost host) {
    PerfRun run = run(host, PerfRun::asked);
    if (run.session().requests().isEmpty()) {
      throw new InputException("this " + name() + " command opens no event");
    }
    return run;
  }

  /** Returns what perf ends up with. */
  public PerfRun run(PerfHost host) {
    return run(host, opens -> PerfRun.of(opens, new Fallbacks(host.kernel(), tool(), host.perf())));
  }

  private PerfRun run(PerfHost host, Function<Opens, PerfRun> open) {
    Arguments all = arguments.after(subcommand.outer());
    List<String> caveats =
        all.all().stream()
            .filter(given -> !given.option().modelled())
            .map(given -> given.option().spelling() + " is not modelled, and may change the answer")
            .distinct()
            .collect(Collectors.toCollection(ArrayList::new));
    if (ANOTHER.matcher(line.after()).find()) {
      caveats.add("only the first perf command of the line is checked");
    }
    try {
      return open.apply(opens(all, host)).noting(caveats);
    } catch (Stop stop) {
      return PerfRun.stopped(name(), stop).noting(caveats);
    }
  }

  private Opens opens(Arguments given, PerfHost host) {
    for (Arguments.Given one : given.all()) {
      if (one.option().isAbsentFrom(host.perf())) {
        throw new Stop("perf " + host.perf() + " has no option " + one.option().spelling());
      }
    }
    if (given.has("all-user") && given.has("all-kernel")) {
      throw new Stop(name() + " takes --all-user or --all-kernel, not both");
    }
    Arguments all = Presets.expand(tool(), given, host);
    Opens opens =
        tool().counts() ? new StatOpens(all, host).opens() : new RecordOpens(all, host).opens();

    Targets.limitOpens(
        opens.requests().stream()
            .mapToLong(
                request -> (long) request.events().size() * Math.max(1, request.cpus().size()))
            .sum());
    return opens;
  }

  Tool tool() {
    return subcommand.tool();
  }

  Arguments arguments() {
    return arguments;
  }

  PerfCommand with(Arguments others) {
    return new PerfCommand(line, launcher, subcommand, others);
  }

  /** Returns {@code perf stat} with these arguments, in the place of this command. */
  PerfCommand asStat(Arguments others) {
    return new PerfCommand(
        line, launcher, Subcommand.of(List.of(subcommand.words().get(0), Word.of("stat"))), others);
  }

  /** Returns the text for a shell. */
  @Override
  public String toString() {
    return head() + arguments.spelling() + line.after();
  }

  /** Returns the text before its options. */
  String head() {
    return line.before() + launcher.spelling() + subcommand.spelling();
  }
}
