package org.pmucaps.report;

import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.OpenFlags;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;
import org.pmucaps.text.Numbers;

/** Who opens a request and on what, in words and as options. */
public final class TargetText {
  private static final int MOST_CAPABILITIES = 5;

  private TargetText() {}

  /** Returns the caller and the paranoid level. */
  public static String caller(Request request) {
    return caller(request.caller(), request.paranoid());
  }

  static String caller(@Nullable Caller caller, @Nullable Integer paranoid) {
    return "caller "
        + name(caller)
        + ", perf_event_paranoid "
        + (paranoid == null ? "unknown" : paranoid);
  }

  public static String target(Request request) {
    String cpus = (request.cpus().isEmpty() ? "CPU " : "CPUs ") + cpus(request);
    boolean usualFlags = (request.flags() & ~(Request.PID_CGROUP | Request.FD_CLOEXEC)) == 0;
    String flags = usualFlags ? "" : ", flags " + Numbers.hex(request.flags());
    if (request.pid() == -1 && !isCgroup(request)) {
      return (request.cpu() == -1 ? "no task and no CPU" : "CPU-wide on " + cpus) + flags;
    }
    return task(request) + (request.cpu() == -1 ? "" : " on " + cpus) + flags;
  }

  /** Returns the options of {@code check} that give this target, each after a space. */
  static String options(Request request) {
    String cpus = request.cpu() == -1 ? "" : " --cpu " + cpus(request);
    if (isCgroup(request)) {
      return " --cgroup" + cpus;
    }
    String pid = impliesPid(request) ? "" : " --pid " + request.pid();
    return pid + (request.target() == Request.Target.OTHER_USER ? " --other-user" : "") + cpus;
  }

  /** Returns what those options are read as. */
  static Targets asRead(Request request) {
    boolean cgroup = isCgroup(request);
    return Targets.DEFAULT
        .onTask(
            cgroup || impliesPid(request) ? null : request.pid(),
            cgroup,
            !cgroup && request.target() == Request.Target.OTHER_USER)
        .onCpus(request.cpu() == -1 ? null : CpuSet.parse(cpus(request)), false);
  }

  private static boolean impliesPid(Request request) {
    return request.pid() == (request.cpu() == -1 ? 0 : -1);
  }

  /** Root in a container holds dozens of capabilities, few of which matter here. */
  static String name(@Nullable Caller caller) {
    if (caller == null
        || caller.capabilities() == Caller.ROOT.capabilities()
        || Long.bitCount(caller.capabilities()) <= MOST_CAPABILITIES) {
      return String.valueOf(caller);
    }
    Caller lacking = new Caller(~caller.capabilities());
    if (Long.bitCount(lacking.capabilities()) <= MOST_CAPABILITIES) {
      return "root without " + lacking;
    }
    Caller shown =
        new Caller(
            caller.capabilities()
                & Caller.of("perfmon,sys_admin,sys_ptrace,ipc_lock").capabilities());
    int others = Long.bitCount(caller.capabilities() ^ shown.capabilities());
    return shown.capabilities() == 0
        ? "with " + others + " capabilities, but not perfmon"
        : shown + " and " + others + " more capabilities";
  }

  private static String task(Request request) {
    if (isCgroup(request)) {
      return "a cgroup";
    } else if (request.pid() <= 0) {
      return request.pid() == 0 ? "the caller's own task" : "pid " + request.pid();
    }
    return request.target() == Request.Target.OWN
        ? "a process of the same user"
        : "another user's process";
  }

  private static boolean isCgroup(Request request) {
    return (OpenFlags.of(request) & Request.PID_CGROUP) != 0;
  }

  private static String cpus(Request request) {
    return request.cpus().isEmpty()
        ? Integer.toString(request.cpu())
        : CpuSet.of(request.cpus()).toString();
  }
}
