package org.pmucaps.report;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.text.SafeText;

/** Writes requests as the {@code perf stat} command that opens them. */
public final class StatLine {
  private StatLine() {}

  public static String of(List<Request> requests, EventDecoder decoder, Session.Options options) {
    StringJoiner events = new StringJoiner(",");
    for (Request request : requests) {
      events.add(
          Decoded.group(request.events().stream().map(event -> text(event, decoder)).toList()));
    }
    return "perf stat"
        + (options.bpfCounters() ? " --bpf-counters" : "")
        + target(requests)
        + " -e "
        + SafeText.shellWord(events.toString())
        + " -- COMMAND";
  }

  private static Decoded text(Event event, EventDecoder decoder) {
    Decoded decoded = decoder.decodeForCounting(event.attr());
    String bpf = event.hints().contains(Event.Hint.BPF) ? "b" : "";
    return new Decoded(
        decoded.event(), decoded.modifiers() + bpf, decoded.settings(), decoded.unnamed());
  }

  /** perf takes one target for all its events, and narrows it to each PMU's CPUs by itself. */
  private static String target(List<Request> requests) {
    Request first =
        requests.stream()
            .filter(request -> request.pid() != -1)
            .findFirst()
            .orElse(requests.get(0));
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
