package org.pmucaps.drivers.power;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.Scheduling;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/** The core PMU from POWER8 on: finds each event's code, and fits a group's codes together. */
final class PowerDriver extends Driver {
  private final Stage lookUp;
  private final Stage validate;
  private final EventCodes codes;
  private final BoundFact mode;
  private final BoundFact compareInConfig1;
  private final BoundFact watchdogHoldsCounter;

  /** The setting that the driver checks once for the whole group, and not between members. */
  private final @Nullable Setting groupWide;

  PowerDriver(Binding binding) {
    super(binding);
    lookUp = ownStage("power.event");
    validate = ownStage("power.validate");
    codes = new EventCodes(binding);
    mode = binding.fact("power.mode");
    compareInConfig1 = binding.fact("kernel.power_compare_in_config1");
    watchdogHoldsCounter = binding.fact("watchdog.holds_counter");
    groupWide = binding.spec().data().flag("cache_selector") ? Setting.CACHE_ON_PMC4 : null;
  }

  @Override
  protected boolean init(Run run) {
    OpenEvent event = run.event();
    long type = event.get(Field.TYPE);
    if (type != Attr.HARDWARE && type != Attr.HW_CACHE && type != Attr.RAW) {
      return run.decline();
    }
    PowerEvent state = new PowerEvent(codes.of(type, event.get(Field.CONFIG)));
    event.setState(state);
    if (!passes(run, lookUp)) {
      return false;
    }
    // The leader counts even while it is disabled; a disabled sibling does not.
    List<Member> members = new ArrayList<>(run.group().size() + 1);
    for (OpenEvent other : run.group()) {
      if (other.isOn(event.pmu()) && (other.isLeader() || !other.has(Field.DISABLED))) {
        members.add(member(run, other));
      }
    }
    members.add(member(run, event));
    state.members = members.size();
    if (members.size() <= Arrangement.COUNTERS) {
      Arrangement arrangement = asTheyStand(run, members);
      String clash = arrangement.clash(groupWide);
      if (clash == null) {
        state.lacksCacheSelector = groupWide != null && arrangement.lacksCacheSelector();
      } else if (arrangement.search(options(run, members))) {
        state.code = arrangement.code(members.size() - 1);
      } else {
        state.clash = clash;
      }
    }
    return passes(run, validate);
  }

  @Override
  public boolean hasWorkedOut(OpenEvent event) {
    return event.hasState(PowerEvent.class);
  }

  @Override
  public boolean hasCounters() {
    return true;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    boolean watched = run.is(watchdogHoldsCounter);
    int first = watched ? 1 : 0;
    if (first + events.size() > Arrangement.COUNTERS
        || Scheduling.isShutOutByExclusive(events, watched)) {
      return null;
    }
    List<Member> members = new ArrayList<>(first + events.size());
    if (watched) {
      members.add(new Member(codes.of(Attr.HARDWARE, 0), 0, false));
    }
    for (OpenEvent event : events) {
      members.add(member(run, event));
    }
    Arrangement arrangement = asTheyStand(run, members);
    boolean fits =
        arrangement.clash(groupWide) == null
            ? groupWide == null || !arrangement.lacksCacheSelector()
            : arrangement.search(options(run, members));
    return fits ? Arrays.copyOfRange(arrangement.counters(), first, members.size()) : null;
  }

  @Override
  public String counterName(int counter) {
    return "PMC" + (counter + 1);
  }

  private Member member(Run run, OpenEvent event) {
    long code = PowerEvent.of(event).code;
    boolean compares =
        Demand.hasThreshold(code) && event.has(Field.CONFIG1) && run.is(compareInConfig1);
    return new Member(code, compares ? event.get(Field.CONFIG1) : 0, event.isPerTask());
  }

  /** Reads the mode, which may be unknown, only for codes whose fit rests on it. */
  private long layout(Run run, List<Member> members) {
    for (Member member : members) {
      if (Demand.dependsOnMode(member.code)) {
        return run.number(mode);
      }
    }
    return Processor.NEWEST;
  }

  private Arrangement asTheyStand(Run run, List<Member> members) {
    long layout = layout(run, members);
    Demand[] demands = new Demand[members.size()];
    for (int i = 0; i < demands.length; i++) {
      demands[i] = new Demand(members.get(i).code, layout, members.get(i).compare);
    }
    return new Arrangement(demands);
  }

  private List<List<Demand>> options(Run run, List<Member> members) {
    long layout = layout(run, members);
    List<List<Demand>> options = new ArrayList<>(members.size());
    for (Member member : members) {
      List<Demand> demands = new ArrayList<>();
      for (long code : codes.alternatives(run, member.code, member.perTask)) {
        demands.add(new Demand(code, layout, member.compare));
      }
      options.add(demands);
    }
    return options;
  }

  /** An event that wants a counter: one of a group, or the watchdog's. */
  private record Member(long code, long compare, boolean perTask) {}
}
