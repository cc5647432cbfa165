package org.pmucaps.input.requests;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PmuTypes;
import org.pmucaps.input.events.Selector;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;

/**
 * The one group that a request's attrs and event strings make together. Where a name stands for
 * several PMUs, as {@code cycles} does on a hybrid CPU, the group takes the PMU that serves its
 * CPU, else one that another event names, else the first.
 */
final class MixedGroup {
  private final EventEncoder encoder;
  private final List<Event> events = new ArrayList<>();
  private final Map<Integer, List<Event>> choices = new LinkedHashMap<>();

  MixedGroup(EventEncoder encoder) {
    this.encoder = encoder;
  }

  /** Adds an attr, whose type may be that of its PMU on another machine. */
  void addAttr(Event event) {
    add(PmuTypes.carry(event, encoder.machine()));
  }

  /** Returns the CPUs that the group's PMU serves. */
  List<Integer> servedCpus() {
    return encoder.platform().cpusOf(Targets.pmuOf(encoder.platform(), events)).toList();
  }

  private void add(Event event) {
    if (events.size() == Limits.GROUP_EVENTS) {
      throw new InputException("a group has more events than the limit of " + Limits.GROUP_EVENTS);
    }
    events.add(event);
  }

  void add(String text) {
    Map<Integer, List<Selector>> byPlace = new TreeMap<>();
    for (List<Selector> group : encoder.select(text)) {
      for (Selector selector : group) {
        Event.Source source = selector.event().source();
        byPlace
            .computeIfAbsent(source == null ? 0 : source.start(), place -> new ArrayList<>())
            .add(selector);
      }
    }
    for (List<Selector> meanings : byPlace.values()) {
      if (meanings.size() > 1 && meanings.get(0).oneOfSeveral()) {
        choices.put(events.size(), meanings.stream().map(Selector::encoded).toList());
        add(meanings.get(0).encoded());
      } else {
        meanings.forEach(meaning -> add(meaning.encoded()));
      }
    }
  }

  /** Returns the events for a request on this CPU, or on any if it is -1. */
  List<Event> on(int cpu) {
    if (choices.isEmpty()) {
      return events;
    }
    List<String> named = new ArrayList<>();
    for (int i = 0; i < events.size(); i++) {
      if (!choices.containsKey(i)) {
        named.add(String.valueOf(events.get(i).pmu()));
      }
    }
    Comparator<Event> preference =
        Comparator.comparing((Event event) -> !serves(event, cpu))
            .thenComparing(event -> !named.contains(event.pmu()));
    choices.forEach(
        (index, meanings) -> events.set(index, meanings.stream().min(preference).orElseThrow()));
    return events;
  }

  private boolean serves(Event event, int cpu) {
    SysfsPmu pmu = event.pmu() == null ? null : encoder.machine().pmus().get(event.pmu());
    return pmu != null && pmu.cpus() != null && pmu.cpus().contains(cpu);
  }
}
