package org.pmucaps.engine;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** A session as it grows: each request meets those before it that are accepted. */
public final class SessionState {
  private final Checker checker;
  private final Session.Options options;
  private final List<List<OpenEvent>> groups = new ArrayList<>();
  private final List<Request> asked = new ArrayList<>();
  private final List<OpenEvent> held = new ArrayList<>();
  private final List<OpenEvent> heldAtMost = new ArrayList<>();
  private final Map<Class<?>, Object> surveys = new ConcurrentHashMap<>();
  private final BpfCounters.Shared shared;

  public SessionState(Checker checker, Session.Options options) {
    this.checker = checker;
    this.options = options;
    this.shared = new BpfCounters.Shared(options);
  }

  /** Returns the verdict that a request would get if it came next. */
  public Prediction check(Request request) {
    return checker.check(
        request,
        new SessionView(
            options,
            groups.size(),
            new Prefix(held, held.size()),
            new Prefix(heldAtMost, heldAtMost.size()),
            groups,
            asked,
            surveys));
  }

  /** Adds a request, and returns its verdict. */
  public Prediction add(Request request) {
    Prediction verdict = check(request);
    List<OpenEvent> opened =
        !verdict.accepted() || shared.needsOwnEvents(request) ? verdict.opened() : List.of();
    boolean complete = true;
    for (OpenEvent event : opened) {
      complete &= event.isComplete();
    }
    List<OpenEvent> certain = complete && verdict.accepted() ? opened : List.of();
    groups.add(certain);
    asked.add(request);
    held.addAll(certain);
    heldAtMost.addAll(complete ? opened : List.of());
    return verdict;
  }

  /** A view of the first elements of a list that is only appended to. */
  private static final class Prefix extends AbstractList<OpenEvent> {
    private final List<OpenEvent> whole;
    private final int size;

    Prefix(List<OpenEvent> whole, int size) {
      this.whole = whole;
      this.size = size;
    }

    @Override
    public OpenEvent get(int index) {
      return whole.get(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
      return size;
    }
  }
}
