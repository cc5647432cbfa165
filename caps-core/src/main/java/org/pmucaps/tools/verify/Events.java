package org.pmucaps.tools.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.AliasBits;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** Draws plain counting events from what a machine has. */
final class Events {
  /** Opening a tracepoint patches its call site, so only these quiet ones are used. */
  private static final List<String> QUIET_TRACEPOINTS =
      List.of("sched:sched_process_exec", "sched:sched_kthread_stop", "sched:sched_process_hang");

  private static final long NO_TRACEPOINT = 0x12345;

  private static final long USER_ADDRESS = 0x400000;
  private static final long KERNEL_ADDRESS = 0xffffffff81000000L;

  private static final int USUAL_SIZE = 128;

  private final Dice dice;
  private final List<SysfsPmu> cores = new ArrayList<>();
  private final List<SysfsPmu> others = new ArrayList<>();
  private final List<Long> tracepoints = new ArrayList<>(List.of(NO_TRACEPOINT));

  Events(MachineSnapshot machine, Dice dice) {
    this.dice = dice;
    for (SysfsPmu pmu : machine.pmus().values()) {
      if (pmu.type() == Attr.RAW || pmu.type() > Attr.BREAKPOINT) {
        (pmu.isCore() ? cores : others).add(pmu);
      }
    }
    QUIET_TRACEPOINTS.forEach(name -> Tracepoints.id(machine, name).ifPresent(tracepoints::add));
  }

  Attr.Builder any() {
    // Without a core PMU every hardware event gets the same answer, so draw few.
    if (dice.chance(cores.isEmpty() ? 10 : 50)) {
      return core();
    } else if (!others.isEmpty() && dice.chance(cores.isEmpty() ? 25 : 50)) {
      return of(dice.pick(others));
    } else if (dice.chance(25)) {
      return breakpoint();
    }
    // Closing a tracepoint waits for a grace period, so they are few.
    return dice.chance(4)
        ? event(Attr.TRACEPOINT, dice.pick(tracepoints))
        : event(Attr.SOFTWARE, dice.chance(30) ? dice.below(2) : dice.below(14));
  }

  List<Attr.Builder> group() {
    long size = dice.pick(2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 10, 12);
    List<SysfsPmu> pmus = dice.chance(75) ? cores : others;
    if (dice.chance(8)) {
      return Stream.generate(this::watchpoint).limit(size).toList();
    } else if (pmus.isEmpty() || dice.chance(25)) {
      return Stream.generate(this::any).limit(Math.min(size, 3)).toList();
    }
    SysfsPmu pmu = dice.pick(pmus);
    int genericShare = pmu.isCore() ? (int) dice.pick(0, 0, 50, 100) : 0;
    List<Attr.Builder> group = new ArrayList<>();
    if (pmu.events().containsKey("slots") && dice.chance(30)) {
      group.add(named(pmu, "slots"));
    }
    while (group.size() < size) {
      long on = cores.size() > 1 ? pmu.type() << 32 : 0;
      group.add(dice.chance(genericShare) ? event(Attr.HARDWARE, on | dice.below(6)) : of(pmu));
    }
    return group;
  }

  private Attr.Builder core() {
    if (!cores.isEmpty() && dice.chance(55)) {
      Attr.Builder event = of(dice.pick(cores));
      return dice.chance(10) ? event.set(Field.TYPE, Attr.RAW) : event;
    }
    boolean extended = !cores.isEmpty() && dice.chance(cores.size() > 1 ? 50 : 3);
    long on = extended ? dice.pick(cores).type() << 32 : 0;
    return dice.chance(20)
        ? event(Attr.HW_CACHE, on | dice.below(7) | dice.below(3) << 8 | dice.below(2) << 16)
        : event(Attr.HARDWARE, on | (dice.chance(40) ? dice.below(2) : dice.below(11)));
  }

  private Attr.Builder of(SysfsPmu pmu) {
    Attr.Builder event = event(pmu.type(), 0);
    SysfsFormat code = pmu.formats().get("event");
    if (!pmu.events().isEmpty() && dice.chance(85)) {
      event = named(pmu, dice.pick(List.copyOf(pmu.events().keySet())));
    } else if (code != null && dice.chance(70)) {
      put(event, code, 1 + dice.below(0x3f));
    }
    while (!pmu.formats().isEmpty() && dice.chance(pmu.events().isEmpty() ? 50 : 20)) {
      put(event, dice.pick(List.copyOf(pmu.formats().values())), dice.pick(1, 1, 1, 2, 3, 15));
    }
    return event;
  }

  private static Attr.Builder named(SysfsPmu pmu, String name) {
    Attr.Builder event = event(pmu.type(), 0);
    AliasBits.of(pmu, name).words().forEach(event::set);
    return event;
  }

  private static void put(Attr.Builder event, SysfsFormat format, long value) {
    event.set(format.field(), (event.get(format.field()) & ~format.mask()) | format.deposit(value));
  }

  private Attr.Builder breakpoint() {
    return event(Attr.BREAKPOINT, 0)
        .set(Field.BP_TYPE, dice.pick(0, 1, 2, 2, 3, 3, 4, 4, 6))
        .set(Field.BP_ADDR, USER_ADDRESS + dice.pick(0, 0, 0, 0, 1, 2, 4))
        .set(Field.BP_LEN, dice.pick(0, 1, 2, 3, 4, 4, 8, 8, 16));
  }

  private Attr.Builder watchpoint() {
    return event(Attr.BREAKPOINT, 0)
        .set(Field.BP_TYPE, 2)
        .set(Field.BP_ADDR, (dice.chance(5) ? KERNEL_ADDRESS : USER_ADDRESS) + 8L * dice.below(16))
        .set(Field.BP_LEN, 8);
  }

  private static Attr.Builder event(long type, long config) {
    return Attr.builder()
        .set(Field.TYPE, type)
        .set(Field.SIZE, USUAL_SIZE)
        .set(Field.CONFIG, config);
  }
}
