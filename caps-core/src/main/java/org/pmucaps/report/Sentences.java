package org.pmucaps.report;

import java.util.List;
import java.util.StringJoiner;
import org.pmucaps.answers.Summary;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** What text and JSON both say of one verdict. */
record Sentences(EventDecoder decoder) {
  private static final int MOST_NAMES = 8;

  /** Returns what follows the verdict's word in text, where that word may be the only verb. */
  String brief(Verdict verdict) {
    return name(verdict.request().events()) + predicate(verdict);
  }

  /** Returns the same as a whole statement. */
  String whole(Verdict verdict) {
    if (!predicate(verdict).isEmpty()) {
      return brief(verdict);
    }
    return brief(verdict)
        + switch (verdict.outcome()) {
          case ACCEPTED -> " opens";
          case REFUSED -> " fails";
          case UNKNOWN -> dependence(List.of(verdict), false);
        };
  }

  /** Returns the end of a statement about unknown verdicts. */
  static String dependence(List<? extends Verdict> unknown, boolean plural) {
    return (plural ? " depend on " : " depends on ")
        + (unknown.stream().anyMatch(one -> one.request().isEncoded() && hidesFields(one.request()))
            ? "fields that the input hides"
            : "a fact that the capture lacks");
  }

  static boolean hidesFields(Request request) {
    return request.events().stream().anyMatch(event -> !event.partialAttr().isComplete());
  }

  /** Returns whether it has an error, though no open is certain to be refused. */
  static boolean failsOtherwise(Verdict verdict) {
    return Summary.fails(verdict) && verdict.outcome() != Verdict.Outcome.REFUSED;
  }

  static String assumed(Request request) {
    return TargetText.caller(request) + ", " + TargetText.target(request);
  }

  static String inEffect(Verdict.Effect effect, Request request) {
    List<String> changes =
        AttrLine.changes(request.events().get(effect.event()).attr(), effect.attr());
    return AttrLine.of(effect.attr())
        + ", on "
        + effect.pmu()
        + (changes.isEmpty() ? "" : ", which acts as if " + String.join(" ", changes));
  }

  private String predicate(Verdict verdict) {
    List<Event> events = verdict.request().events();
    if (failsOtherwise(verdict)) {
      return verdict.accepted() ? " opens, but what follows fails" : " fails";
    } else if (verdict.errno().isPresent()) {
      int refused = verdict.event().orElse(0);
      return " gets "
          + Labels.errno(verdict.errno().get())
          + (events.size() > 1 ? " at event " + refused + ", " + name(events.get(refused)) : "");
    }
    return verdict.neverRuns() ? " opens, but never counts" : "";
  }

  private String name(List<Event> events) {
    if (events.size() == 1) {
      return name(events.get(0));
    }
    StringJoiner names = new StringJoiner(",", "{", events.size() > MOST_NAMES ? ",...}" : "}");
    events.stream().limit(MOST_NAMES).map(this::name).forEach(names::add);
    return names.toString();
  }

  String name(Event event) {
    return event.source() != null
        ? event.source().name()
        : decoder.decode(event.partialAttr()).text();
  }
}
