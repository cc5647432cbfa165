package org.pmucaps.cli.options;

import java.util.List;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;

/** The options that say what events are opened on, and by whom. */
public final class TargetOptions {
  private final Option<Long> pid;
  private final Option<String> otherUser;
  private final Option<CpuSet> cpus;
  private final Option<String> allCpus;
  private final Option<String> cgroup;
  private final CallerOptions who;
  private final Option<String> settings;

  public TargetOptions(Usage usage) {
    pid =
        usage.option(
            "-p, --pid",
            "PID",
            Usage.number(-1, Integer.MAX_VALUE),
            "Open on a process of the same user; 0 is the caller's own task.");
    otherUser = usage.flag("--other-user", "Open on a process of another user.");
    cpus =
        usage.option(
            "-C, --cpu",
            "CPUS",
            TargetOptions::cpus,
            "Open on these CPUs, such as 0-3,8; CPU-wide unless there is a process.");
    allCpus = usage.flag("-a, --all-cpus", "Open on every CPU that the event's PMU serves.");
    cgroup =
        usage.optionalValue(
            "-G, --cgroup", "NAME", "Open on a cgroup. Its name makes no difference.");
    who = new CallerOptions(usage);
    settings =
        usage.repeated(
            "--set",
            "FIELD=VALUE",
            text -> text,
            "Set a field of every attr, such as sample_type=IP|TID.");
  }

  public Targets targets() {
    Usage.atMostOne(cpus, allCpus);
    Usage.atMostOne(cgroup, pid);
    Usage.atMostOne(cgroup, otherUser);
    return new Targets(
        pid.given() ? pid.get().intValue() : null,
        cpus.value().filter(set -> !set.isEmpty()).orElse(null),
        allCpus.given(),
        cgroup.given(),
        otherUser.given(),
        who.caller(),
        who.paranoid(),
        Targets.parseSettings(settings.values()));
  }

  /** Gives a request the caller and the paranoid level of the command line, where it has none. */
  public Request withDefaults(Request request) {
    Request filled =
        who.caller() != null && request.caller() == null ? request.by(who.caller()) : request;
    return who.paranoid() != null && request.paranoid() == null
        ? filled.atParanoid(who.paranoid())
        : filled;
  }

  /** Refuses the options that an input which states its own targets and attrs would contradict. */
  public void refuseWith(Option<?> input) {
    for (Option<?> option : List.of(pid, otherUser, cpus, allCpus, cgroup, settings)) {
      Usage.atMostOne(input, option);
    }
  }

  /** As in the syscall, -1 is any CPU. */
  private static CpuSet cpus(String list) {
    if (list.isBlank()) {
      throw new InputException("expected a CPU list such as 0-3,8");
    }
    return CpuSet.parse(list.equals("-1") ? "" : list);
  }
}
