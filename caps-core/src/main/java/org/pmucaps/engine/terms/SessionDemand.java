package org.pmucaps.engine.terms;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.Descriptors;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * What a session holds at least. Requests that may not open are left out, and events are taken to
 * share a ring buffer wherever the kernel lets them, as perf has them do.
 */
record SessionDemand(long descriptors, int bpfAttrs, int rings, int auxAreas) {
  /** Has a short cut for a lone request, since this is asked of every request. */
  static long descriptorsOf(Run run) {
    return run.session().groups().isEmpty() ? Descriptors.held(run.request()) : of(run).descriptors;
  }

  /** Returns the demand with the request being opened in its place: a fix may have changed it. */
  static SessionDemand of(Run run) {
    SessionView session = run.session();
    List<List<OpenEvent>> groups = session.groups();
    // While a request is being opened, the session does not have it yet.
    boolean listed = session.index() < groups.size();
    if (listed && opensAlike(groups.get(session.index()), run.request())) {
      return session.once(SessionDemand.class, () -> of(groups, session.options()));
    }
    List<OpenEvent> own = new ArrayList<>(run.group());
    own.add(run.event());
    List<List<OpenEvent>> changed = new ArrayList<>(groups);
    if (listed) {
      changed.remove(session.index());
    }
    changed.add(own);
    return of(changed, session.options());
  }

  private static boolean opensAlike(List<OpenEvent> group, Request request) {
    if (group.isEmpty()) {
      return false;
    }
    Request held = group.get(0).request();
    return held.events().size() == request.events().size()
        && held.pid() == request.pid()
        && held.cpu() == request.cpu()
        && held.cpus().size() == request.cpus().size();
  }

  private static SessionDemand of(List<List<OpenEvent>> groups, Session.Options options) {
    List<Request> requests = new ArrayList<>();
    Set<Attr> bpfAttrs = new HashSet<>();
    Places rings = new Places();
    Places auxAreas = new Places();
    for (List<OpenEvent> group : groups) {
      if (group.isEmpty()) {
        continue;
      }
      Request request = group.get(0).request();
      requests.add(request);
      if (BpfCounters.areUsed(request, options)) {
        bpfAttrs.addAll(request.attrs());
      } else if (options.mmapPages() > 0 || options.auxPages() > 0) {
        rings.add(request);
        if (options.auxPages() > 0
            && group.stream()
                .anyMatch(event -> event.lastTried() != null && event.pmu().hasAuxArea())) {
          auxAreas.add(request);
        }
      }
    }
    return new SessionDemand(
        Descriptors.held(requests, options), bpfAttrs.size(), rings.count(), auxAreas.count());
  }

  /** Events can write to one buffer if they are on one CPU, or follow one task on any. */
  private static final class Places {
    private final Set<Integer> cpus = new HashSet<>();
    private final Set<Integer> tasks = new HashSet<>();

    void add(Request request) {
      if (request.cpu() == -1) {
        tasks.add(request.pid());
      } else {
        cpus.add(request.cpu());
        cpus.addAll(request.cpus());
      }
    }

    int count() {
      return cpus.size() + tasks.size();
    }
  }
}
