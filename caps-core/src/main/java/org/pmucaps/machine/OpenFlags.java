package org.pmucaps.machine;

import org.pmucaps.model.Request;

/** What a request's {@code flags} and target mean together. */
public final class OpenFlags {
  private OpenFlags() {}

  /** Returns a request's flags, with the one that a cgroup target implies. */
  public static long of(Request request) {
    return request.flags() | (request.target() == Request.Target.CGROUP ? Request.PID_CGROUP : 0);
  }

  /** Returns whether a request's {@code pid} stands for a cgroup's descriptor. */
  public static boolean namesCgroup(Request request) {
    return request.target() == Request.Target.CGROUP
        || ((request.flags() & Request.PID_CGROUP) != 0 && request.pid() > 0);
  }
}
