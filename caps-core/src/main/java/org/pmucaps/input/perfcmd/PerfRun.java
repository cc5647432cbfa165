package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.perfcmd.Fallbacks.Attempt;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;

/**
 * What a perf command ends up opening on one machine, or failing to.
 *
 * @param session the requests after perf's fallbacks
 * @param fallbacks how perf came to a request that it did not first ask for, by the request's id
 * @param notes what concerns the whole command, such as options that are not modelled
 * @param skipped the refusals that perf carries on after
 * @param userOnly whether perf leaves out the kernel, which the user did not
 * @param stop why perf gives up before any open. The session then has one event with no attr.
 */
public record PerfRun(
    Session session,
    Map<String, String> fallbacks,
    List<String> notes,
    List<Skipped> skipped,
    boolean userOnly,
    @Nullable Finding stop) {
  /**
   * A request with an event that perf leaves out.
   *
   * @param named whether the user asked for it
   */
  public record Skipped(Verdict verdict, boolean named) {}

  static PerfRun asked(Opens opens) {
    return new PerfRun(
        new Session(numbered(opens.requests()), opens.options()),
        Map.of(),
        opens.remarks(),
        List.of(),
        false,
        null);
  }

  static PerfRun stopped(String command, Stop stop) {
    return stopped(
        command,
        new Finding(
            stop.rule,
            stop.missing == null ? Finding.Severity.ERROR : Finding.Severity.NOTE,
            null,
            0,
            String.valueOf(stop.getMessage()),
            List.of(),
            List.of()),
        stop.missing);
  }

  /** Returns a run that comes to no open: refused, or unknown if something is missing. */
  public static PerfRun stopped(String command, Finding why, Verdict.@Nullable Missing missing) {
    return new PerfRun(
        Session.of(Request.of(List.of(Counter.withoutAttr(command, why.message(), missing)))),
        Map.of(),
        List.of(),
        List.of(),
        false,
        why);
  }

  static PerfRun of(Opens opens, Fallbacks perf) {
    List<Attempt> ends = new ArrayList<>();
    List<Attempt> lacking = new ArrayList<>();
    List<Attempt> kept = new ArrayList<>();
    List<Skipped> skipped = new ArrayList<>();
    for (int i = 0; i < opens.requests().size(); i++) {
      for (Attempt end : perf.follow(opens.requests().get(i))) {
        // One of perf's own events that the machine lacks is never why it fails.
        (i < opens.named()
                    || end.verdict().errno().filter(Fallbacks.NOT_SUPPORTED::contains).isEmpty()
                ? ends
                : lacking)
            .add(end);
        keep(end, i < opens.named(), perf, kept, skipped);
      }
    }
    // With nothing left to measure, perf fails after all.
    if (kept.stream()
        .allMatch(
            end ->
                end.verdict().errno().isPresent()
                    || end.request().events().stream().allMatch(EventNames::isDummy))) {
      kept = ends.isEmpty() ? lacking : ends;
      skipped.clear();
    }
    List<Request> requests = numbered(kept.stream().map(Attempt::request).toList());
    Map<String, String> fallbacks = new HashMap<>();
    for (int i = 0; i < kept.size(); i++) {
      String id = requests.get(i).id();
      kept.get(i).say().ifPresent(sentence -> fallbacks.put(id, sentence));
    }
    List<String> notes = new ArrayList<>(opens.remarks());
    if (opens.userOnly() && kept.stream().allMatch(end -> end.verdict().errno().isEmpty())) {
      notes.add("at this paranoid level, perf's default event samples user space only");
    }
    boolean userOnly =
        opens.userOnly()
            || kept.stream()
                .flatMap(end -> end.taken().stream())
                .anyMatch(step -> step.kind() == Fallback.Kind.USER_ONLY);
    return new PerfRun(
        new Session(requests, opens.options()),
        Map.copyOf(fallbacks),
        notes,
        List.copyOf(skipped),
        userOnly,
        null);
  }

  /** Keeps what perf does not skip. A group goes with its leader, or loses the member. */
  private static void keep(
      Attempt end, boolean named, Fallbacks perf, List<Attempt> kept, List<Skipped> skipped) {
    if (!perf.skips(end, named)) {
      kept.add(end);
      return;
    }
    skipped.add(new Skipped(end.verdict(), named));
    int index = end.verdict().event().orElse(0);
    if (index > 0) {
      List<Event> others = new ArrayList<>(end.request().events());
      others.remove(index);
      perf.follow(end.request().withEvents(others), end.taken())
          .forEach(next -> keep(next, named, perf, kept, skipped));
    }
  }

  public PerfRun noting(List<String> first) {
    return new PerfRun(
        session,
        fallbacks,
        Stream.concat(first.stream(), notes.stream()).toList(),
        skipped,
        userOnly,
        stop);
  }

  /** Returns this run with every request made by one caller at one level; null is the machine's. */
  public PerfRun by(@Nullable Caller caller, @Nullable Integer paranoid) {
    List<Request> requests =
        session.requests().stream()
            .map(request -> request.by(caller).atParanoid(paranoid))
            .toList();
    return new PerfRun(
        new Session(requests, session.options()), fallbacks, notes, skipped, userOnly, stop);
  }

  private static List<Request> numbered(List<Request> requests) {
    List<Request> numbered = new ArrayList<>();
    requests.forEach(request -> numbered.add(request.named(Integer.toString(numbered.size() + 1))));
    return numbered;
  }
}
