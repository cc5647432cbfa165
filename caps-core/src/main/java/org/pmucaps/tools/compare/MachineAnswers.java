package org.pmucaps.tools.compare;

import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.capture.CaptureKey.Detail;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/**
 * One machine's verdicts, under names that are the same on every machine.
 *
 * @param cells the verdicts by the name of their request, in order
 * @param details what they depend on, of the things that differ between hosts of one kind
 */
public record MachineAnswers(Map<String, Cell> cells, Set<Detail> details) {
  public static final MachineAnswers NONE = new MachineAnswers(Map.of(), Set.of());

  /**
   * Names requests by their text. A text that makes several requests here, as {@code cycles} does
   * on a hybrid CPU, gets the worst of their verdicts.
   *
   * @param fallbacks what a perf command has changed in a request, by the request's id
   */
  public static MachineAnswers byText(
      MachineSnapshot machine, List<Verdict> verdicts, Map<String, String> fallbacks) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    for (Verdict verdict : verdicts) {
      Cell cell = Cell.of(verdict).after(fallbacks.get(verdict.request().id()));
      cells.merge(text(verdict.request()), cell, Cell::worse);
    }
    return new MachineAnswers(Collections.unmodifiableMap(cells), details(machine, verdicts));
  }

  /**
   * Names requests by their ids, and numbers those that repeat one.
   *
   * @param leaders what the input calls a request's leader, by id, to put after the id
   */
  public static MachineAnswers byId(
      MachineSnapshot machine, List<Verdict> verdicts, Map<String, String> leaders) {
    Map<String, Cell> cells = new LinkedHashMap<>();
    Map<String, Integer> uses = new HashMap<>();
    for (Verdict verdict : verdicts) {
      String id = verdict.request().id();
      int use = uses.merge(id, 1, Integer::sum);
      String name = leaders.containsKey(id) ? id + " " + leaders.get(id) : id;
      cells.merge(use == 1 ? name : name + " (" + use + ")", Cell.of(verdict), Cell::worse);
    }
    return new MachineAnswers(Collections.unmodifiableMap(cells), details(machine, verdicts));
  }

  private static String text(Request request) {
    Event.Source first = request.events().get(0).source();
    if (first != null) {
      // A group is named as it was written, with the modifiers after its brace.
      String list = first.text();
      int open = list.lastIndexOf('{', first.start());
      int close = list.indexOf('}', open);
      if (open >= 0 && close >= first.end()) {
        int comma = list.indexOf(',', close);
        return list.substring(open, comma < 0 ? list.length() : comma).strip();
      }
    }
    List<String> texts = request.events().stream().map(MachineAnswers::text).distinct().toList();
    return request.events().size() == 1
        ? texts.get(0)
        : texts.stream().collect(Collectors.joining(",", "{", "}"));
  }

  private static String text(Event event) {
    Event.Source source = event.source();
    return source == null
        ? event.attr().toString()
        : source.text().substring(source.start(), source.end());
  }

  private static Set<Detail> details(MachineSnapshot machine, List<Verdict> verdicts) {
    Set<Detail> details = EnumSet.noneOf(Detail.class);
    for (Verdict verdict : verdicts) {
      verdict.request().events().forEach(event -> addDetails(machine, event, details));
    }
    return details;
  }

  private static void addDetails(MachineSnapshot machine, Event event, Set<Detail> details) {
    if (event.problem() != null) {
      if (text(event).contains(":")) {
        details.add(Detail.TRACEPOINT_NAMES);
      }
      return;
    }
    Attr attr = event.attr();
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    if (!attr.knows(Field.TYPE) || !attr.knows(Field.CONFIG)) {
      details.addAll(EnumSet.allOf(Detail.class));
    }
    if (attr.has(Field.FREQ) || !attr.knows(Field.FREQ)) {
      details.add(Detail.SAMPLE_RATE);
    }
    long pmuType = type == Attr.HARDWARE || type == Attr.HW_CACHE ? config >>> Integer.SIZE : type;
    String pmu = event.pmu();
    if (pmuType > Attr.BREAKPOINT
        && (pmu == null || machine.pmu(pmu).filter(named -> named.type() == pmuType).isEmpty())) {
      details.add(Detail.PMU_TYPES);
    }
    if (type == Attr.TRACEPOINT) {
      details.add(Detail.TRACEPOINT_NAMES);
      if (Tracepoints.name(machine, config).filter(text(event)::startsWith).isEmpty()) {
        details.add(Detail.TRACEPOINT_IDS);
      }
    }
  }
}
