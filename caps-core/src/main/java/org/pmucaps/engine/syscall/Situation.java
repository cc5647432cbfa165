package org.pmucaps.engine.syscall;

import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * Bits that say how an event is being opened. They sit beside the attr's words, so that
 * preconditions can test them.
 */
public final class Situation {
  public static final long ANY_CPU = 1;
  public static final long SIBLING = 1 << 1;
  public static final long HAS_GROUP_FD = 1 << 2;
  public static final long TASK = 1 << 3;
  public static final long CGROUP = 1 << 4;
  public static final long OTHER_USER = 1 << 5;
  public static final long PAST_KNOWN = 1 << 6;
  public static final long TRUNCATED = 1 << 7;
  public static final long HAS_EARLIER = 1 << 8;
  public static final long NAMES_PID = 1 << 9;
  public static final long MAPS = 1 << 10;
  public static final long BPF = 1 << 11;

  /** The CPU surely exists and is online. Without this bit, it still may. */
  public static final long USABLE_CPU = 1 << 12;

  /** The event's index in its request takes the word's upper half. */
  public static final int INDEX_SHIFT = 32;

  private Situation() {}

  public static long of(Run run) {
    Request request = run.request();
    Session.Options options = run.session().options();
    return ofTarget(request)
        | (request.pid() == 0 || request.pid() == -1 ? 0 : NAMES_PID)
        | (options.mmapPages() == 0 && options.auxPages() == 0 ? 0 : MAPS)
        | (BpfCounters.areUsed(request, options) ? BPF : 0);
  }

  private static long ofTarget(Request request) {
    if ((OpenFlags.of(request) & Request.PID_CGROUP) != 0) {
      return OpenFlags.namesCgroup(request) ? CGROUP : 0;
    }
    boolean otherUser = request.pid() > 0 && request.target() == Request.Target.OTHER_USER;
    return (request.pid() == -1 ? 0 : TASK) | (otherUser ? OTHER_USER : 0);
  }
}
