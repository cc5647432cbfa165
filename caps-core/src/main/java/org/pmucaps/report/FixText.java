package org.pmucaps.report;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;
import org.pmucaps.text.SafeText;

/** A fix as things to paste: commands, the new event string, and the attr fields to change. */
public record FixText(EventDecoder decoder, Printer out) {
  public void print(Fix fix, Request asked) {
    out.line(
        Text.of(Style.GOOD, "fix[" + Labels.word(fix.grade()) + "]")
            .add(Style.STRONG, ": " + fix.summary()));
    for (String command : fix.commands()) {
      Text margin = Text.of(Style.MARGIN, command.startsWith("#") ? "  " : "  $ ");
      for (String line : command.split("\n", -1)) {
        out.line(margin.add(line));
        margin = Text.of("    ");
      }
    }
    if (fix.requests().size() == 1 && isAsAsked(fix.requests().get(0), asked)) {
      return;
    }
    boolean fromText = asked.events().get(0).source() != null;
    for (Request request : fix.requests()) {
      out.line(Labels.detail("use").add(arguments(request, fromText)));
    }
    printChanges(fix, asked);
  }

  private static boolean isAsAsked(Request request, Request asked) {
    return asked.isEncoded()
        && request.attrs().equals(asked.attrs())
        && TargetText.target(request).equals(TargetText.target(asked));
  }

  /** An attr that never was a string has many fields that no string says; they stay unsaid. */
  private String arguments(Request request, boolean withSettings) {
    List<Decoded> events = request.attrs().stream().map(decoder::decode).toList();
    StringBuilder text = new StringBuilder("-e ").append(SafeText.shellWord(Decoded.group(events)));
    Map<Field, Long> shared =
        new LinkedHashMap<>(withSettings ? events.get(0).settings() : Map.of());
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
