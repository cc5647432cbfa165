package org.pmucaps.web;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.Pmu;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Setup;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Session;

/**
 * The event whose bits are shown: the question's first on one PMU, or else an empty one there.
 *
 * @param isAsked whether the question has it
 * @param before the question's text before it
 * @param written its own text, whose modifiers and other terms a change keeps; empty if it has none
 */
record EventInQuestion(
    Preflight preflight,
    Pmu pmu,
    Attr attr,
    boolean isAsked,
    String before,
    String written,
    String after) {
  private static final List<Field> WORDS =
      List.of(Field.CONFIG, Field.CONFIG1, Field.CONFIG2, Field.CONFIG3, Field.CONFIG4);

  static EventInQuestion of(Preflight preflight, Call call) {
    String text = call.text("question");
    List<Event> events = events(preflight, call);
    Pmu pmu = pmu(preflight, call.text("pmu"), events);
    Optional<Event> own = events.stream().filter(event -> isOn(pmu, event)).findFirst();
    Event.Source source =
        own.or(() -> events.stream().findFirst())
            .map(Event::source)
            // A request in JSON has names that only look like events.
            .filter(found -> text.contains(found.text()) && !text.contains("\"events\""))
            .filter(found -> own.isPresent() || isWhole(found.text(), text))
            .orElse(null);
    if (own.isEmpty()) {
      String empty = empty(preflight, pmu, call);
      Attr attr = attrOf(preflight, empty);
      int end = source == null ? 0 : text.indexOf(source.text()) + source.text().length();
      return source == null
          ? new EventInQuestion(preflight, pmu, attr, false, "", "", "")
          : new EventInQuestion(
              preflight,
              pmu,
              attr,
              false,
              text.substring(0, end) + ",",
              empty,
              text.substring(end));
    } else if (source == null) {
      return new EventInQuestion(preflight, pmu, own.get().attr(), true, "", "", "");
    }
    int list = text.indexOf(source.text());
    return new EventInQuestion(
        preflight,
        pmu,
        own.get().attr(),
        true,
        text.substring(0, list + source.start()),
        text.substring(list + source.start(), list + source.end()),
        text.substring(list + source.end()));
  }

  static List<Pmu> withTerms(Preflight preflight) {
    return preflight.capabilities().pmus().stream()
        .filter(pmu -> pmu.type().isPresent() && !pmu.formats().isEmpty())
        .toList();
  }

  /** Returns whether the question has no place for it, as a paste has none. */
  boolean replacesQuestion() {
    return written.isEmpty();
  }

  String questionWith(Attr changed) {
    return before + spelled(changed) + after;
  }

  /** Returns its text with the config words of an attr. */
  String spelled(Attr changed) {
    Attr bare = attrOf(preflight, pmu.name() + "/config=0/");
    for (Field word : WORDS) {
      bare = changed.has(word) ? bare.with(word, changed.get(word)) : bare;
    }
    String[] decoded = preflight.decode(bare).split("/", -1);
    if (written.isEmpty() || decoded.length != 3) {
      return preflight.decode(changed);
    }
    // It is PMU/TERMS/MODIFIERS or NAME:MODIFIERS.
    int open = written.indexOf('/');
    int close = written.lastIndexOf('/');
    String terms =
        Stream.concat(
                Stream.of(decoded[1]),
                Stream.of((open < close ? written.substring(open + 1, close) : "").split(","))
                    .filter(term -> !setsConfig(term.split("=", 2)[0].strip())))
            .filter(term -> !term.isBlank())
            .collect(Collectors.joining(","));
    String modifiers =
        open < close ? written.substring(close + 1) : written.replaceFirst("^[^:]*:?", "");
    return decoded[0] + "/" + terms + "/" + modifiers;
  }

  private boolean setsConfig(String term) {
    return pmu.format(term).isPresent()
        || pmu.event(term).isPresent()
        || term.matches("config\\d?|r(0x)?\\p{XDigit}+");
  }

  /** A list that perf chooses, such as cycles, may be a part of another word. */
  private static boolean isWhole(String list, String text) {
    return text.strip().equals(list.strip())
        || text.substring(0, text.indexOf(list)).matches("(?s)(.* )?(-e|--event)[ =]*['\"]?");
  }

  private static Pmu pmu(Preflight preflight, String chosen, List<Event> events) {
    List<Pmu> pmus = withTerms(preflight);
    return Stream.of(
            pmus.stream().filter(one -> one.name().equals(chosen)),
            events.stream().flatMap(event -> pmus.stream().filter(one -> isOn(one, event))),
            pmus.stream())
        .flatMap(choices -> choices)
        .findFirst()
        .orElseThrow(() -> new InputException("no PMU of this machine has a format/ folder"));
  }

  /** Keeps to user space if the caller may have no more. */
  private static String empty(Preflight preflight, Pmu pmu, Call call) {
    Setup setup = QuestionBox.called(Setup.DEFAULT, call);
    String all = pmu.name() + "/config=0/";
    return Stream.of(all, all + "u")
        .filter(event -> preflight.check(Question.events(event).with(setup)).verdict().accepted())
        .findFirst()
        .orElse(all);
  }

  private static List<Event> events(Preflight preflight, Call call) {
    try {
      return eventsOf(QuestionBox.ask(preflight, call).session());
    } catch (InputException shownBesideTheBox) {
      return List.of();
    }
  }

  private static Attr attrOf(Preflight preflight, String event) {
    return eventsOf(preflight.encode(event)).get(0).attr();
  }

  private static List<Event> eventsOf(Session session) {
    return session.requests().stream().flatMap(request -> request.events().stream()).toList();
  }

  private static boolean isOn(Pmu pmu, Event event) {
    return event.problem() == null && event.attr().get(Field.TYPE) == pmu.type().orElse(-1);
  }
}
