package org.pmucaps.tools.verify;

import java.util.List;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/**
 * Seeded requests for one machine: what tools ordinarily send, with up to two things changed. All
 * are for the machine's own caller and paranoid level, and are safe to open.
 */
public final class Workload {
  private static final long BOTH_TIMES = 3;
  private static final long UNKNOWN_FLAG = 16;

  /** Any pid above 0 stands for a process or a cgroup, as the request's target says. */
  private static final int STAND_IN = 1;

  private final MachineSnapshot machine;
  private final Safety safety;
  private final long seed;
  private final boolean withCgroups;
  private final Dice dice;
  private final Events events;
  private final Variations variations;
  private final List<Integer> online;
  private final int pastLastCpu;
  private final boolean privileged;
  private int drawn;

  public Workload(Checker checker, long seed, boolean withCgroups) {
    this.machine = checker.machine();
    this.safety = new Safety(checker);
    this.seed = seed;
    this.withCgroups = withCgroups;
    this.dice = new Dice(seed);
    this.events = new Events(machine, dice);
    this.variations = new Variations(dice);
    CpuSet cpus = Cpus.surelyOnline(machine);
    this.online = cpus.isEmpty() ? List.of(0) : cpus.toList();
    this.pastLastCpu = online.get(online.size() - 1) + 1;
    this.privileged =
        machine.caller().includes(Caller.of("perfmon"))
            || machine.caller().includes(Caller.of("sys_admin"));
  }

  public Request next() {
    Request request;
    do {
      request = Safety.disarmed(aimed(Request.of(group())).withFlags(flags()));
    } while (safety.obstacle(request).isPresent());
    return request.named(seed + "-" + drawn++);
  }

  private List<Event> group() {
    List<Attr.Builder> group = dice.chance(25) ? events.group() : List.of(events.any());
    boolean alone = group.size() == 1;
    // Most of what a plain user asks should get past the first permission check.
    if (dice.chance(privileged ? 10 : 80)) {
      group.forEach(event -> event.set(Field.EXCLUDE_KERNEL).set(Field.EXCLUDE_HV));
    }
    if (dice.chance(alone ? 30 : 10)) {
      variations.sample(group.get(0));
    } else if (dice.chance(80)) {
      group.get(0).set(Field.READ_FORMAT, BOTH_TIMES);
    }
    for (long left = alone ? dice.pick(0, 1, 1, 2) : dice.pick(0, 0, 1); left > 0; left--) {
      variations.vary(dice.pick(group));
    }
    return group.stream().map(event -> Event.of(event.build())).toList();
  }

  private Request aimed(Request request) {
    CpuSet wanted =
        machine
            .pmuOfType(request.attrs().get(0).get(Field.TYPE))
            .map(SysfsPmu::cpumask)
            .orElse(null);
    boolean systemPmu = wanted != null && !wanted.isEmpty();
    int cpu = dice.pick(wanted != null && systemPmu && dice.chance(70) ? wanted.toList() : online);
    if (dice.chance(3)) {
      return request.on((int) dice.pick(-1, 0), (int) dice.pick(-2, -1, pastLastCpu, 99_999));
    } else if (withCgroups && dice.chance(4)) {
      return request.on(STAND_IN, dice.chance(90) ? cpu : -1).targeting(Request.Target.CGROUP);
    } else if (dice.chance(systemPmu ? 85 : privileged ? 35 : 10)) {
      return request.on(-1, cpu);
    }
    return request.on(dice.chance(10) ? STAND_IN : 0, dice.chance(60) ? -1 : cpu);
  }

  private long flags() {
    return dice.chance(2)
        ? dice.pick(Request.FD_NO_GROUP, UNKNOWN_FLAG)
        : dice.pick(0, Request.FD_CLOEXEC);
  }
}
