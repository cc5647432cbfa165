package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.PerfPlatform;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Targets;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * What a command measures. A workload is perf's own child, which counts as the caller's own task.
 *
 * @param pid the first process or thread of {@code -p} or {@code -t}
 * @param cpus the list of {@code -C}
 * @param delayed whether {@code -D} puts off the start
 * @param othersProcess whether the process is another user's
 */
record CommandScope(
    @Nullable Integer pid,
    @Nullable CpuSet cpus,
    boolean allCpus,
    boolean delayed,
    boolean othersProcess) {
  /** As in perf, a process overrides CPUs, and with no target and no workload it is every CPU. */
  static CommandScope of(Arguments arguments, PerfHost host) {
    boolean delayed = arguments.value("delay").filter(delay -> !delay.equals("0")).isPresent();
    Optional<String> task = arguments.value("pid").or(() -> arguments.value("tid"));
    if (task.isPresent()) {
      int pid = firstPid(task.get());
      // Outside a container, process 1 is root's.
      boolean init = pid == 1 && MachineFact.PROCESS_PID_NAMESPACE.on(host.machine()).is(false);
      return new CommandScope(pid, null, false, delayed, init || host.othersProcess());
    } else if (arguments.has("uid") && !host.has(PerfVersion.Feature.FILTERS_USERS_IN_BPF)) {
      boolean root = arguments.value("uid").orElse("").matches("root|0");
      return new CommandScope(Targets.SOME_PID, null, false, delayed, root || host.othersProcess());
    }
    CpuSet cpus = arguments.value("cpu").map(CpuSet::parse).filter(s -> !s.isEmpty()).orElse(null);
    if (cpus != null
        && MachineFact.CPUS_ONLINE.on(host.machine()).isKnown()
        && cpus.intersection(host.platform().onlineCpus()).isEmpty()) {
      throw new Stop(
          "-C names "
              + cpus
              + ", but the CPUs that are online are "
              + host.platform().onlineCpus());
    }
    boolean all = arguments.has("all-cpus") || (cpus == null && !arguments.hasWorkload());
    return new CommandScope(null, cpus, all || arguments.has("uid"), delayed, false);
  }

  private static int firstPid(String list) {
    // A pasted command often has $PID or $(pidof x) here, and any process will do.
    if (list.startsWith("$") || list.startsWith("`")) {
      return Targets.SOME_PID;
    }
    long pid = Numbers.tryParse(list.split(",", -1)[0]).orElse(-1);
    if (pid < 0 || pid > Integer.MAX_VALUE) {
      throw new InputException("-p and -t take numbers, not " + SafeText.quoted(list));
    }
    return (int) pid;
  }

  CommandScope onAllCpus() {
    return new CommandScope(null, null, true, delayed, false);
  }

  boolean isCpuWide() {
    return allCpus || cpus != null;
  }

  boolean isWorkload() {
    return pid == null && !isCpuWide();
  }

  /** Returns whether a PMU counts for a part of the machine, and so needs a CPU. */
  static boolean isUncore(@Nullable SysfsPmu pmu) {
    return pmu != null && pmu.isShared() && !TracePmus.isSpe(pmu);
  }

  /**
   * Returns a group's request; nothing if the chosen CPUs are of another kind of core, for which
   * the same name makes another request.
   *
   * @param perCpu whether even a task is followed by one event on each CPU
   */
  Optional<Request> request(List<Counter> group, boolean perCpu, PerfPlatform platform) {
    Request request = Request.of(group.stream().map(Counter::toEvent).toList());
    request = request.withFlags(Request.FD_CLOEXEC);
    Counter leader = group.get(0);
    if (leader.everywhere) {
      return Optional.of(request.onEach(-1, platform.onlineCpus().toList()));
    }
    int task = pid != null ? pid : isCpuWide() ? -1 : 0;
    if (othersProcess) {
      request = request.targeting(Request.Target.OTHER_USER);
    } else if (leader.inCgroup) {
      task = Targets.SOME_PID;
      request = request.targeting(Request.Target.CGROUP);
    }
    SysfsPmu pmu = Targets.pmuOf(platform, request.events());
    CpuSet chosen = cpus != null ? cpus : leader.selector.cpus();
    if (chosen == null && !perCpu && !isCpuWide() && !isUncore(pmu)) {
      return Optional.of(request.on(task, -1));
    }
    CpuSet served = platform.cpusOf(pmu);
    CpuSet used = chosen == null ? served : isUncore(pmu) ? chosen : chosen.intersection(served);
    if (chosen == null || !used.isEmpty()) {
      return Optional.of(request.onEach(task, used.toList()));
    } else if (leader.selector.oneOfSeveral()
        && !chosen.intersection(platform.onlineCpus()).isEmpty()) {
      return Optional.empty();
    }
    String why = "perf leaves this out: it works on CPUs " + served + ", and not on " + chosen;
    List<Event> events = request.events().stream().map(event -> leftOut(event, why)).toList();
    return Optional.of(request.withEvents(events).onEach(task, chosen.toList()));
  }

  /** The kernel is never asked, so this is a refusal with no errno. */
  private static Event leftOut(Event event, String why) {
    Event.Source source = event.source();
    if (source == null || event.problem() != null) {
      return event;
    }
    Event.Problem problem = new Event.Problem(why, source.start(), source.end(), null);
    return new Event(event.partialAttr(), event.pmu(), source, event.hints(), problem);
  }
}
