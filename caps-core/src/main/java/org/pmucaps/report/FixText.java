package org.pmucaps.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

/** A fix as things to paste: commands, the new event string, and the attr fields to change. */
public record FixText(EventDecoder decoder, Printer out) {
  private static final int MOST_COMPARED = 64;

  /** Prints a fix for some requests. One that is a command needs no more than that. */
  public void print(CommandFix offered, List<Request> session) {
    Fix fix = offered.fix();
    out.line(
        Text.of(Style.GOOD, "fix[" + Labels.word(fix.grade()) + "]")
            .add(Style.STRONG, ": " + fix.summary()));
    for (String command :
        Stream.concat(fix.commands().stream(), Stream.ofNullable(offered.run())).toList()) {
      Text margin = Text.of(Style.MARGIN, command.startsWith("#") ? "  " : "  $ ");
      for (String line : command.split("\n", -1)) {
        out.line(margin.add(line));
        margin = Text.of("    ");
      }
    }
    if (offered.run() != null
        || (fix.requests().size() == session.size()
            && IntStream.range(0, session.size())
                .allMatch(i -> isAsAsked(fix.requests().get(i), session.get(i))))) {
      return;
    }
    boolean fromText = session.get(0).events().get(0).source() != null;
    // Requests that are opened alike share a line, but the parts of a split group have one each.
    Map<String, String> kept = asWritten(session, fix);
    Map<List<String>, List<String>> lists = new LinkedHashMap<>();
    for (Request request : fix.requests()) {
      List<Decoded> events = request.attrs().stream().map(decoder::decode).toList();
      boolean apart = session.size() == 1 || request.id().contains(".");
      lists
          .computeIfAbsent(
              List.of(
                  options(request, fromText ? events.get(0).settings() : Map.of()),
                  apart ? Integer.toString(lists.size()) : ""),
              key -> new ArrayList<>())
          .add(
              apart
                  ? Decoded.group(events)
                  : kept.getOrDefault(request.id(), Decoded.group(events)));
    }
    lists.forEach(
        (key, list) ->
            out.line(
                Labels.detail("use")
                    .add(
                        "-e "
                            + SafeText.shellWord(
                                String.join(
                                    ",", list.stream().filter(text -> !text.isEmpty()).toList()))
                            + key.get(0))));
    if (session.size() == 1 || (!fromText && session.size() <= MOST_COMPARED)) {
      printChanges(
          fix,
          session
              .get(0)
              .withEvents(session.stream().flatMap(request -> request.events().stream()).toList()));
    }
  }

  /**
   * Returns the user's own text for each lone event that a fix leaves as it is, by the request's
   * id. Where one text makes a request for each kind of core, the first has it.
   */
  private static Map<String, String> asWritten(List<Request> session, Fix fix) {
    Map<String, Request> offered = new HashMap<>();
    fix.requests().forEach(request -> offered.put(request.id(), request));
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

  /** An attr that never was a string has many fields that no string says; they stay unsaid. */
  private static String options(Request request, Map<Field, Long> settings) {
    StringBuilder text = new StringBuilder();
    Map<Field, Long> shared = new LinkedHashMap<>(settings);
    for (Event event : request.events()) {
      shared
          .entrySet()
          .removeIf(setting -> event.attr().get(setting.getKey()) != setting.getValue());
    }
    shared.forEach(
        (field, value) ->
            text.append(" --set ").append(SafeText.shellWord(AttrLine.term(field, value))));
    return text.append(TargetText.options(request)).toString();
  }

  private void printChanges(Fix fix, Request asked) {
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
    eventsByChange.forEach(
        (change, events) ->
            out.paragraph(Labels.detail(label(events, asked.events().size())), change));
    Request first = fix.requests().get(0);
    if (first.flags() != asked.flags()) {
      out.line(Labels.detail("flags").add(Long.toUnsignedString(first.flags())));
    }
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
