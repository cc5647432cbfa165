package org.pmucaps.engine.syscall;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;

/**
 * The session around one request.
 *
 * @param index the request's place in the session
 * @param earlier the events that earlier requests certainly hold open
 * @param atMost those, and the events of the earlier requests whose verdict is unknown
 * @param groups the events of each request, by its place; none for one that is not accepted. It is
 *     complete only once every request has been decided, which is when advice runs.
 * @param asked the requests, by their place, whatever their verdicts
 * @param surveys what {@link #once} has worked out, which the requests of a session share
 */
public record SessionView(
    Session.Options options,
    int index,
    List<OpenEvent> earlier,
    List<OpenEvent> atMost,
    List<List<OpenEvent>> groups,
    List<Request> asked,
    Map<Class<?>, Object> surveys) {
  /** The session of a request that stands alone, which has no other groups. */
  public static final SessionView NONE =
      new SessionView(
          Session.Options.NONE, 0, List.of(), List.of(), List.of(), List.of(), Map.of());

  /** Returns what a verdict lacks if it differs between {@link #earlier} and {@link #atMost}. */
  public static List<Verdict.Missing> missing() {
    return List.of(
        new Verdict.Missing(
            "whether the earlier requests open", "give the facts that their verdicts are missing"));
  }

  /** Returns something that advice works out from all the groups, and does so once a session. */
  public <T> T once(Class<T> kind, Supplier<T> survey) {
    return groups.isEmpty()
        ? survey.get()
        : kind.cast(surveys.computeIfAbsent(kind, key -> survey.get()));
  }
}
