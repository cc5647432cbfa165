package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.Selector;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.Limits;

/** A command's events, in groups, in the order in which they are opened. */
final class CounterList {
  private static final Verdict.Missing LIBPFM =
      new Verdict.Missing(
          "the events of --pfm-events",
          "give them with -e, or give the output of perf -vv to --from");

  final List<List<Counter>> groups = new ArrayList<>();

  private final PerfHost host;
  private int size;
  private int cgroupsNamed;

  /** Reads the options that give events, and those that apply to the events before them. */
  CounterList(Arguments arguments, PerfHost host) {
    this.host = host;
    for (Arguments.Given given : arguments.all()) {
      switch (given.on() ? given.option().name() : "") {
        case "event" -> add(given.value());
        case "cgroup" -> assignCgroups(given.value());
        case "filter" -> Filters.check(given.value(), all(), host);
        case "pfm-events" ->
            addUnlisted(given.value(), "libpfm4's names are not known here", LIBPFM);
        default -> {}
      }
    }
    if (arguments.has("group") && !groups.isEmpty()) {
      List<Counter> all = all();
      groups.clear();
      groups.add(all);
    }
  }

  void add(String events) {
    for (List<Selector> group : host.encoder().selectAsPerf(events, host.perf())) {
      add(group.stream().map(this::counter).toList());
    }
  }

  void addUnlisted(String name, String why, Verdict.Missing missing) {
    add(List.of(Counter.unlisted(name, why, missing, host)));
  }

  private Counter counter(Selector selector) {
    Counter counter = new Counter(selector, host);
    if (counter.attr.get(Field.TYPE) == Attr.TRACEPOINT) {
      Tracefs.require(counter.name(), host)
          .ifPresent(
              missing ->
                  counter.lacks(
                      "perf has to read the tracepoint's id, which most machines let only root do",
                      missing));
    }
    Event.Source source = selector.event().source();
    if (counter.pmu != null
        && source != null
        && !counter.pmu.formats().containsKey("pid")
        && counter.pmu.terms().containsKey("pid")
        && source.terms().stream()
            .anyMatch(
                term -> source.text().substring(term.start(), term.end()).matches("pid(=.*)?"))) {
      counter.lacks(
          "perf has no term 'pid' for " + counter.pmu.name() + " here: contextid traces the PID",
          null);
    }
    return counter;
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
      throw new Stop("perf needs the events (-e) before their cgroups (-G)");
    }
    for (String name : names.split(",", -1)) {
      if (!name.isEmpty() && cgroupsNamed >= counters.size()) {
        throw new Stop("-G names more cgroups than there are events before it");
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
