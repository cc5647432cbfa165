package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.SafeText;

/** A {@code perf stat} or {@code perf record} command line, which can be asked of any machine. */
public final class PerfCommand {
  private static final int UPSTREAM_PARANOID = 2;

  private final Tool tool;
  private final Arguments arguments;
  private final boolean underSudo;

  private PerfCommand(Tool tool, Arguments arguments, boolean underSudo) {
    this.tool = tool;
    this.arguments = arguments;
    this.underSudo = underSudo;
  }

  /**
   * Reads a command's words, or one string that holds it all. A prompt, {@code sudo} and the like
   * may come before {@code perf}.
   *
   * @throws InputException if it is no such command, or perf would reject its options
   */
  public static PerfCommand parse(List<String> given) {
    List<String> words = ShellWords.of(given);
    int program = 0;
    while (program < words.size() && !isPerf(words.get(program))) {
      program++;
    }
    int at = program + 1;
    while (at < words.size() && words.get(at).startsWith("-")) {
      at += words.get(at).equals("--debug") ? 2 : 1;
    }
    Tool tool =
        switch (at < words.size() ? words.get(at) : "") {
          case "stat" -> Tool.STAT;
          case "record" -> Tool.RECORD;
          default ->
              throw new InputException(
                  "expected a perf stat or perf record command, not "
                      + SafeText.quoted(String.join(" ", words)));
        };
    List<String> rest = words.subList(at + 1, words.size());
    // perf stat record counts as perf stat does, and also writes a file.
    boolean writes = tool == Tool.STAT && rest.indexOf("record") == 0;
    Arguments arguments = ArgumentParser.parse(tool, rest.subList(writes ? 1 : 0, rest.size()));
    if (arguments.has("all-user") && arguments.has("all-kernel")) {
      throw new InputException(tool + " takes --all-user or --all-kernel, not both");
    }
    return new PerfCommand(tool, arguments, words.subList(0, program).contains("sudo"));
  }

  /** Distributions also install it as {@code perf_6.1}. */
  private static boolean isPerf(String word) {
    String name = word.substring(word.lastIndexOf('/') + 1);
    return name.equals("perf") || (name.startsWith("perf_") && !name.contains("="));
  }

  /** Returns the options that may change what perf opens and are not taken into account. */
  public List<String> notModelled() {
    return arguments.all().stream()
        .filter(given -> !given.option().modelled() || namesRegisters(given))
        .map(given -> given.option().spelling())
        .distinct()
        .toList();
  }

  /** Returns a sentence for each of those options. */
  public List<String> caveats() {
    return notModelled().stream()
        .map(option -> option + " is not modelled, and may change the answer")
        .toList();
  }

  private static boolean namesRegisters(Arguments.Given given) {
    return (given.is("intr-regs") || given.is("user-regs")) && !given.value().isEmpty();
  }

  /**
   * Returns what perf asks for first, before any fallback.
   *
   * @param caller who runs it; if null, root under sudo and else the machine's caller
   * @param paranoid the level of {@code perf_event_paranoid}, or null for the machine's
   */
  public Session asked(EventEncoder encoder, @Nullable Caller caller, @Nullable Integer paranoid) {
    Opens opens = opens(encoder, caller, paranoid);
    return new Session(PerfRun.numbered(opens.requests()), opens.options());
  }

  /** Returns what perf ends up with, when its opens are answered by {@code check}. */
  public PerfRun run(
      EventEncoder encoder,
      @Nullable Caller caller,
      @Nullable Integer paranoid,
      Function<Request, Verdict> check) {
    return PerfRun.of(opens(encoder, caller, paranoid), new Fallbacks(check, tool), caveats());
  }

  private Opens opens(EventEncoder encoder, @Nullable Caller given, @Nullable Integer paranoid) {
    Caller caller = given == null && underSudo ? Caller.ROOT : given;
    FactValue level = MachineFact.SYSCTL_PERF_EVENT_PARANOID.on(encoder.machine());
    int machineLevel = level.isKnown() ? (int) level.number() : UPSTREAM_PARANOID;
    Opens opens =
        tool == Tool.STAT
            ? new StatOpens(arguments, encoder).opens()
            : new RecordOpens(
                    arguments,
                    encoder,
                    caller == null ? encoder.machine().caller() : caller,
                    paranoid == null ? machineLevel : paranoid)
                .opens();
    if (opens.requests().isEmpty()) {
      throw new InputException(
          notModelled().isEmpty()
              ? "this " + tool + " command opens no event on this machine"
              : "this command's events come from options that are not modelled: "
                  + String.join(", ", notModelled()));
    }
    List<Request> requests =
        opens.requests().stream().map(request -> request.by(caller).atParanoid(paranoid)).toList();
    return new Opens(requests, opens.options(), opens.optional(), opens.remarks());
  }
}
