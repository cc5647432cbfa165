package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.answers.CheckedCommand;
import org.pmucaps.answers.CommandChecker;
import org.pmucaps.answers.Invocation;
import org.pmucaps.fixes.CommandFixes;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.perfcmd.PerfCommand;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Event;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.SafeText;

/**
 * Writes requests as the {@code perf stat} command that opens them, and reads it back.
 *
 * @param given the command that the requests came from, if they did; its options are kept
 */
public record StatLine(
    CommandChecker commands,
    EventDecoder decoder,
    Session.Options options,
    @Nullable Invocation given) {
  private static final String WORKLOAD = "COMMAND";

  /**
   * A command to type.
   *
   * @param remark what had to change for perf to take it, or why perf fails it; mostly empty
   */
  record Line(String text, String remark) {}

  Line of(List<Request> requests) {
    Optional<PerfCommand> own =
        given == null ? Optional.empty() : given.command().counting(events(requests));
    if (own.isPresent()) {
      return checked(own.get().toString(), requests);
    }
    // perf takes one target for all its events, so what is CPU-wide gets a perf around the other.
    Map<Boolean, List<Request>> cpuWide =
        requests.stream().collect(Collectors.partitioningBy(request -> request.pid() == -1));
    Line line = new Line(WORKLOAD, "");
    for (List<Request> part :
        List.of(cpuWide.getOrDefault(false, List.of()), cpuWide.getOrDefault(true, List.of()))) {
      if (!part.isEmpty()) {
        Line outer =
            checked(
                "perf stat"
                    + (options.bpfCounters() ? " --bpf-counters" : "")
                    + target(part)
                    + " -e "
                    + SafeText.shellWord(events(part))
                    + " -- "
                    + line.text(),
                part);
        line = new Line(outer.text(), outer.remark().isEmpty() ? line.remark() : outer.remark());
      }
    }
    return line;
  }

  private Line checked(String text, List<Request> requests) {
    Invocation invocation =
        given != null
            ? given.typing(text)
            : Invocation.of(text, commands.checker().machine())
                .by(requests.get(0).caller(), requests.get(0).paranoid());
    CheckedCommand checked = commands.check(invocation);
    if (checked.outcome() != Verdict.Outcome.REFUSED) {
      return new Line(text, "");
    }
    String cause = checked.summary().errors().get(0).finding().message();
    return CommandFixes.of(commands, checked).stream()
        .filter(fix -> fix.fix().commands().isEmpty() && fix.fix().grade() != Fix.Grade.OTHER)
        .findFirst()
        .map(fix -> new Line(String.valueOf(fix.run()), cause + ", so " + fix.fix().summary()))
        .orElse(new Line(text, "perf fails this: " + cause));
  }

  private String events(List<Request> requests) {
    return requests.stream()
        .map(
            request ->
                Decoded.group(
                    request.events().stream().map(event -> text(event, decoder)).toList()))
        .collect(Collectors.joining(","));
  }

  private static Decoded text(Event event, EventDecoder decoder) {
    Decoded decoded = decoder.decodeForCounting(event.attr());
    String bpf = event.hints().contains(Event.Hint.BPF) ? "b" : "";
    return new Decoded(
        decoded.event(), decoded.modifiers() + bpf, decoded.settings(), decoded.unnamed());
  }

  /** perf narrows the target to each PMU's CPUs by itself. */
  private static String target(List<Request> requests) {
    Request first = requests.get(0);
    if (first.target() == Request.Target.CGROUP) {
      return " -a --for-each-cgroup CGROUP";
    }
    if (first.pid() != -1) {
      return first.pid() == 0 ? "" : " -p " + first.pid();
    }
    List<Integer> cpus =
        requests.stream()
            .flatMap(request -> Stream.concat(Stream.of(request.cpu()), request.cpus().stream()))
            .filter(cpu -> cpu >= 0)
            .toList();
    return " -C " + CpuSet.of(cpus);
  }
}
