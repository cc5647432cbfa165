package org.pmucaps.input;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.pastes.KernelAnswer;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * The requests of one input, encoded for one machine.
 *
 * @param notes what the reader has to say of the input, such as an option that is not modelled
 * @param paste what a paste or a recording holds, with the PMU types of the machine that it came
 *     from
 * @param answers what a paste shows that the kernel answered, by the request's id
 * @param fallbacks what perf changes in a request, by the request's id
 */
public record Input(
    Session session,
    List<String> notes,
    @Nullable Paste paste,
    Map<String, KernelAnswer> answers,
    Map<String, String> fallbacks) {
  public static Input of(Session session, List<String> notes) {
    return new Input(session, List.copyOf(notes), null, Map.of(), Map.of());
  }

  public static Input of(PerfRun run) {
    return new Input(run.session(), run.notes(), null, Map.of(), run.fallbacks());
  }

  public static Input of(
      Paste paste, EventEncoder encoder, Targets targets, Session.Options options) {
    List<Request> requests = new ArrayList<>();
    Map<String, KernelAnswer> answers = new HashMap<>();
    for (Paste.Group group : paste.on(encoder, targets)) {
      requests.add(group.request());
      if (group.answer() != null) {
        answers.put(group.request().id(), group.answer());
      }
    }
    return new Input(
        new Session(requests, options), List.copyOf(paste.notes()), paste, answers, Map.of());
  }

  /** Returns every attr as it stands in the input. */
  public List<Event> events() {
    return paste != null
        ? paste.events()
        : session.requests().stream().flatMap(request -> request.events().stream()).toList();
  }

  /** Returns the first request whose pid and cpu come from the input, or null. */
  public @Nullable Request firstStated() {
    if (paste != null) {
      return paste.groups().stream()
          .filter(group -> group.place() == Paste.Place.STATED)
          .map(Paste.Group::request)
          .findFirst()
          .orElse(null);
    }
    Request first = session.requests().get(0);
    return first.pid() != 0 || first.cpu() != -1 ? first : null;
  }
}
