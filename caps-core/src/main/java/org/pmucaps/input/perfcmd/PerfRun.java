package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pmucaps.input.perfcmd.Fallbacks.Attempt;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;

/**
 * What a perf command ends up opening on one machine, or failing to.
 *
 * @param session the requests after perf's fallbacks
 * @param fallbacks how perf came to a request that it did not first ask for, by the request's id
 * @param notes what concerns the whole command, such as options that are not modelled
 */
public record PerfRun(Session session, Map<String, String> fallbacks, List<String> notes) {
  static PerfRun of(Opens opens, Fallbacks perf, List<String> caveats) {
    List<String> notes = new ArrayList<>(caveats);
    notes.addAll(opens.remarks());
    List<Attempt> ends = new ArrayList<>();
    opens.requests().forEach(request -> ends.addAll(perf.follow(request)));
    List<Attempt> kept = ends;
    if (opens.optional() && !ends.stream().allMatch(PerfRun::isRefused)) {
      kept = withoutUnsupported(ends, perf, notes);
    }
    List<Request> requests = numbered(kept.stream().map(Attempt::request).toList());
    Map<String, String> fallbacks = new HashMap<>();
    for (int i = 0; i < kept.size(); i++) {
      if (!kept.get(i).taken().isEmpty()) {
        String sentence = "perf quietly carries on with " + Fallbacks.say(kept.get(i).taken());
        fallbacks.put(requests.get(i).id(), sentence);
      }
    }
    Session session = new Session(requests, opens.options());
    return new PerfRun(session, Map.copyOf(fallbacks), List.copyOf(notes));
  }

  /** Leaves out the default events that fail. A group goes with its leader, or loses the member. */
  private static List<Attempt> withoutUnsupported(
      List<Attempt> ends, Fallbacks perf, List<String> notes) {
    List<Attempt> kept = new ArrayList<>(ends);
    Set<String> unsupported = new LinkedHashSet<>();
    for (int i = 0; i < kept.size(); ) {
      if (!isRefused(kept.get(i))) {
        i++;
        continue;
      }
      Attempt failed = kept.remove(i);
      int index = failed.verdict().event().orElse(0);
      List<Event> events = new ArrayList<>(failed.request().events());
      Event.Source source = events.remove(index).source();
      unsupported.add(source == null ? "an event" : source.name());
      if (index > 0) {
        kept.addAll(i, perf.follow(failed.request().withEvents(events), failed.taken()));
      }
    }
    if (!unsupported.isEmpty()) {
      notes.add("perf carries on without these default events: " + String.join(", ", unsupported));
    }
    return kept;
  }

  private static boolean isRefused(Attempt attempt) {
    return attempt.verdict().outcome() == Verdict.Outcome.REFUSED;
  }

  static List<Request> numbered(List<Request> requests) {
    List<Request> numbered = new ArrayList<>();
    requests.forEach(request -> numbered.add(request.named(Integer.toString(numbered.size() + 1))));
    return numbered;
  }
}
