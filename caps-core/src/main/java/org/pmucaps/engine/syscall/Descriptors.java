package org.pmucaps.engine.syscall;

import java.util.List;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/** How many file descriptors the events of requests hold. */
public final class Descriptors {
  private Descriptors() {}

  /** Returns the count for a request as it is opened: one for each event on each CPU. */
  public static long held(Request request) {
    return (long) request.events().size() * Math.max(1, request.cpus().size());
  }

  /**
   * Returns the count for requests that are open together. BPF's programs, maps and links are left
   * out: their number depends on perf's version, and not on the number of CPUs.
   */
  public static long held(List<Request> requests, Session.Options options) {
    BpfCounters.Shared shared = new BpfCounters.Shared(options);
    long count = 0;
    for (Request request : requests) {
      count += shared.needsOwnEvents(request) ? held(request) : 0;
    }
    return count;
  }
}
