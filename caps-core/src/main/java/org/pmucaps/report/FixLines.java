package org.pmucaps.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.text.SafeText;

/**
 * How a fix of some requests differs from them. One that is a command needs no such lines.
 *
 * @param session the requests that were asked about
 */
record FixLines(EventDecoder decoder, CommandFix offered, List<Request> session) {
  private static final int MOST_COMPARED = 64;

  /** What to set in some of the attrs, or in the call. */
  record Change(String label, String text) {}

  /** Returns the options of {@code check} that give the fix's requests, a line for each target. */
  List<String> uses() {
    if (saysNothing()) {
      return List.of();
    }
    // Requests that are opened alike share a line, but the parts of a split group have one each.
    Map<String, String> kept = asWritten(session, offered.fix().requests());
    Map<List<String>, List<String>> lists = new LinkedHashMap<>();
    for (Request request : offered.fix().requests()) {
      List<Decoded> events = request.attrs().stream().map(decoder::decode).toList();
      boolean apart = session.size() == 1 || request.id().contains(".");
      // An attr that never was a string has many fields that no string says; they stay unsaid.
      List<String> settings =
          isFromText() ? shared(events.get(0).settings(), request.events()) : List.of();
      lists
          .computeIfAbsent(
              List.of(options(settings, request), apart ? Integer.toString(lists.size()) : ""),
              key -> new ArrayList<>())
          .add(
              apart
                  ? Decoded.group(events)
                  : kept.getOrDefault(request.id(), Decoded.group(events)));
    }
    List<String> lines = new ArrayList<>();
    lists.forEach((key, groups) -> lines.add(line(list(groups), key.get(0))));
    return lines;
  }

  List<Change> changes() {
    if (saysNothing()
        || !(session.size() == 1 || (!isFromText() && session.size() <= MOST_COMPARED))) {
      return List.of();
    }
    return changes(
        offered.fix(),
        session
            .get(0)
            .withEvents(session.stream().flatMap(request -> request.events().stream()).toList()));
  }

  private boolean saysNothing() {
    return offered.run() != null || areAsAsked(offered.fix().requests(), session);
  }

  private boolean isFromText() {
    return session.get(0).events().get(0).source() != null;
  }

  static boolean areAsAsked(List<Request> requests, List<Request> asked) {
    return requests.size() == asked.size()
        && IntStream.range(0, asked.size()).allMatch(i -> isAsAsked(requests.get(i), asked.get(i)));
  }

  static String list(List<String> groups) {
    return String.join(",", groups.stream().filter(text -> !text.isEmpty()).toList());
  }

  static String line(String events, String options) {
    return "-e " + SafeText.shellWord(events) + options;
  }

  /**
   * Returns the user's own text for each lone event that a fix leaves as it is, by the request's
   * id. Where one text makes a request for each kind of core, the first has it.
   */
  static Map<String, String> asWritten(List<Request> session, List<Request> fixed) {
    Map<String, Request> offered = new HashMap<>();
    fixed.forEach(request -> offered.put(request.id(), request));
    Map<List<Object>, List<Request>> byPlace = new HashMap<>();
    for (Request request : session) {
      Event.Source source = request.events().get(0).source();
      if (source != null
          && request.events().size() == 1
          && !source.terms().isEmpty()
          && source.text().startsWith(source.name(), source.start())) {
        byPlace
            .computeIfAbsent(List.of(source.text(), source.start()), place -> new ArrayList<>())
            .add(request);
      }
    }
    Map<String, String> texts = new HashMap<>();
    for (List<Request> made : byPlace.values()) {
      if (made.stream()
          .allMatch(
              request ->
                  offered.containsKey(request.id())
                      && isAsAsked(offered.get(request.id()), request))) {
        made.forEach(request -> texts.put(request.id(), ""));
        texts.put(made.get(0).id(), EventNames.of(made.get(0).events().get(0)));
      }
    }
    return texts;
  }

  private static boolean isAsAsked(Request request, Request asked) {
    return asked.isEncoded()
        && request.attrs().equals(asked.attrs())
        && TargetText.target(request).equals(TargetText.target(asked));
  }

  /** Returns those of some settings that all the events have, as {@code --set} takes them. */
  static List<String> shared(Map<Field, Long> settings, List<Event> events) {
    return settings.entrySet().stream()
        .filter(
            one ->
                events.stream().allMatch(event -> event.attr().get(one.getKey()) == one.getValue()))
        .map(one -> AttrLine.term(one.getKey(), one.getValue()))
        .toList();
  }

  static String options(List<String> settings, Request request) {
    StringBuilder text = new StringBuilder();
    settings.forEach(setting -> text.append(" --set ").append(SafeText.shellWord(setting)));
    return text.append(TargetText.options(request)).toString();
  }

  private static List<Change> changes(Fix fix, Request asked) {
    List<Event> offered =
        fix.requests().stream().flatMap(request -> request.events().stream()).toList();
    Map<String, List<Integer>> eventsByChange = new LinkedHashMap<>();
    List<Event> unmatched = new ArrayList<>(offered);
    for (int i = 0; i < asked.events().size(); i++) {
      Event before = asked.events().get(i);
      int match = counterpart(before, unmatched, offered.size() == asked.events().size());
      if (match >= 0) {
        List<String> changes =
            AttrLine.changes(before.partialAttr(), unmatched.remove(match).attr());
        if (!changes.isEmpty() && before.problem() == null) {
          eventsByChange
              .computeIfAbsent(String.join(" ", changes), key -> new ArrayList<>())
              .add(i);
        }
      }
    }
    List<Change> lines = new ArrayList<>();
    eventsByChange.forEach(
        (change, events) -> lines.add(new Change(label(events, asked.events().size()), change)));
    Request first = fix.requests().get(0);
    if (first.flags() != asked.flags()) {
      lines.add(new Change("flags", Long.toUnsignedString(first.flags())));
    }
    return lines;
  }

  /** Returns the index of what an event has become, or -1 if it was dropped. */
  private static int counterpart(Event before, List<Event> offered, boolean noneDropped) {
    for (int i = 0; i < offered.size(); i++) {
      Event after = offered.get(i);
      boolean sameIdentity =
          after.attr().get(Field.TYPE) == before.partialAttr().get(Field.TYPE)
              && after.attr().get(Field.CONFIG) == before.partialAttr().get(Field.CONFIG);
      if (before.source() == null ? sameIdentity : samePlace(before.source(), after.source())) {
        return i;
      }
    }
    return noneDropped && !offered.isEmpty() ? 0 : -1;
  }

  private static boolean samePlace(Event.Source one, Event.@Nullable Source other) {
    return other != null && one.start() == other.start() && one.text().equals(other.text());
  }

  private static String label(List<Integer> events, int count) {
    if (events.size() == count) {
      return count == 1 ? "in the attr" : "in each attr";
    }
    StringJoiner numbers =
        new StringJoiner(", ", events.size() == 1 ? "in attr " : "in attrs ", "");
    events.forEach(event -> numbers.add(event.toString()));
    return numbers.toString();
  }
}
