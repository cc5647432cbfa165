package org.pmucaps.cli.options;

import java.util.List;
import org.pmucaps.Setup;

/** The options that say what events are opened on, and by whom. */
public final class TargetOptions {
  private final Option<Long> pid;
  private final Option<String> otherUser;
  private final Option<String> cpus;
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

  public Setup setup() {
    Usage.atMostOne(cpus, allCpus);
    Usage.atMostOne(cgroup, pid);
    Usage.atMostOne(cgroup, otherUser);
    Setup setup = who.setup().set(settings.values().toArray(String[]::new));
    setup = pid.given() ? setup.onProcess(pid.get().intValue()) : setup;
    setup = otherUser.given() ? setup.ofOtherUser() : setup;
    setup = cgroup.given() ? setup.onCgroup() : setup;
    return cpus.given() ? setup.onCpus(cpus.get()) : allCpus.given() ? setup.onAllCpus() : setup;
  }

  /** Refuses the options that an input which states its own targets and attrs would contradict. */
  public void refuseWith(Option<?> input) {
    for (Option<?> option : List.of(pid, otherUser, cpus, allCpus, cgroup, settings)) {
      Usage.atMostOne(input, option);
    }
  }

  /** Refuses a bad list while the message can still name the option. */
  private static String cpus(String list) {
    Setup.DEFAULT.onCpus(list);
    return list;
  }
}
