package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Selector;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;

/** A command's events, in groups, in the order in which they are opened. */
final class CounterList {
  private static final List<PerfOption> NEWER_TERMS =
      PerfOption.table(
          "config3>6.1 config4>6.12 aux-action>6.12 ratio-to-prev>6.12 legacy-hardware-config>6.12 legacy-cache-config>6.12",
          true);
  private static final Pattern CPU_TIMES = Pattern.compile("(^|[,{])(user|system)_time\\b");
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
    if (!host.has(PerfVersion.Feature.USER_AND_SYSTEM_TIME) && CPU_TIMES.matcher(events).find()) {
      throw new Stop("perf " + host.perf() + " has no user_time or system_time");
    }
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
    for (String term : termsOf(selector.event())) {
      if (term.equals("pid")
          && counter.pmu != null
          && !counter.pmu.formats().containsKey(term)
          && counter.pmu.terms().containsKey(term)) {
        counter.lacks(
            "perf has no term 'pid' for " + counter.pmu.name() + " here: contextid traces the PID",
            null);
      } else if (NEWER_TERMS.stream()
              .anyMatch(newer -> newer.name().equals(term) && newer.isAbsentFrom(host.perf()))
          && (counter.pmu == null || !counter.pmu.formats().containsKey(term))) {
        counter.lacks("perf " + host.perf() + " has no term " + SafeText.quoted(term), null);
      }
    }
    return counter;
  }

  private static List<String> termsOf(Event event) {
    Event.Source source = event.source();
    return source == null
        ? List.of()
        : source.terms().stream()
            .map(term -> source.text().substring(term.start(), term.end()).split("=", 2)[0])
            .toList();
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
