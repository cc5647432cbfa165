package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Selector;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/** A command's events, in groups, in the order in which they are opened. */
final class CounterList {
  final List<List<Counter>> groups = new ArrayList<>();

  private final EventEncoder encoder;
  private int size;
  private int cgroupsNamed;

  /** Reads the options {@code -e} and {@code -G}, whose order matters. */
  CounterList(Arguments arguments, EventEncoder encoder) {
    this.encoder = encoder;
    for (Arguments.Given given : arguments.all()) {
      if (given.is("event") && given.on()) {
        add(given.value());
      } else if (given.is("cgroup") && given.on()) {
        assignCgroups(given.value());
      }
    }
  }

  void add(String events) {
    for (List<Selector> group : encoder.selectAsPerf(events)) {
      add(group.stream().map(selector -> new Counter(selector, encoder)).toList());
    }
  }

  void add(List<Counter> group) {
    size += group.size();
    if (size > Limits.SESSION_EVENTS) {
      throw new InputException("a command has at most " + Limits.SESSION_EVENTS + " events");
    }
    groups.add(group);
  }

  List<Counter> all() {
    return groups.stream().flatMap(List::stream).toList();
  }

  /** Moves the group of an event to the front. */
  void putFirst(Counter counter) {
    for (int i = 0; i < groups.size(); i++) {
      if (groups.get(i).contains(counter)) {
        groups.add(0, groups.remove(i));
        return;
      }
    }
  }

  /** Each name goes to the next event so far, and a lone name to them all. */
  private void assignCgroups(String names) {
    List<Counter> counters = all();
    if (counters.isEmpty()) {
      throw new InputException("perf needs the events (-e) before their cgroups (-G)");
    }
    for (String name : names.split(",", -1)) {
      if (!name.isEmpty() && cgroupsNamed >= counters.size()) {
        throw new InputException("-G names more cgroups than there are events before it");
      } else if (!name.isEmpty()) {
        counters.get(cgroupsNamed).inCgroup = true;
      }
      cgroupsNamed++;
    }
    if (cgroupsNamed == 1) {
      counters.forEach(counter -> counter.inCgroup = counters.get(0).inCgroup);
    }
  }
}
