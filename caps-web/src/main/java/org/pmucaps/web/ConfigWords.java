package org.pmucaps.web;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.pmucaps.Pmu;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Session;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.text.Numbers;

/**
 * The config words of the question's first event on one PMU, or else of an empty event there.
 *
 * @param before the question's text before the event, which an edit keeps
 */
record ConfigWords(Preflight preflight, Pmu pmu, Attr attr, String before, String after) {
  static ConfigWords of(Preflight preflight, Call call) {
    List<Event> events = events(preflight, call);
    List<Pmu> pmus = withTerms(preflight);
    Pmu pmu =
        Stream.of(
                pmus.stream().filter(one -> one.name().equals(call.text("pmu"))),
                events.stream().flatMap(event -> pmus.stream().filter(one -> isOn(one, event))),
                pmus.stream())
            .flatMap(choices -> choices)
            .findFirst()
            .orElseThrow(() -> new InputException("no PMU of this machine has a format/ folder"));
    return firstOn(pmu, events.stream())
        .map(event -> inQuestion(preflight, pmu, event, call.text("question")))
        .orElseGet(
            () ->
                new ConfigWords(
                    preflight, pmu, empty(preflight, pmu, call), list(events, call), ""));
  }

  String json() {
    JsonWriter json = new JsonWriter().beginObject();
    json.strings("pmus", withTerms(preflight).stream().map(Pmu::name).toList());
    json.put("pmu", pmu.name()).put("event", preflight.decode(attr));
    json.array(
        "words",
        pmu.formats().stream()
            .collect(
                Collectors.groupingBy(
                    format -> format.bits().field(), TreeMap::new, Collectors.toList()))
            .entrySet(),
        (out, word) -> writeWord(out, word.getKey(), word.getValue()));
    return json.endObject().toString();
  }

  /** Returns the question once a term has a value, or one bit of a word is flipped. */
  String edited(Call call) {
    Optional<Pmu.Format> term = call.given("term").flatMap(pmu::format);
    Attr changed;
    if (term.isPresent()) {
      changed = term.get().set(attr, Numbers.parse(call.text("value").strip(), term.get().name()));
    } else {
      Field word = Field.named(call.text("word")).orElseThrow();
      changed = attr.with(word, attr.get(word) ^ (1L << Integer.parseInt(call.text("bit"))));
    }
    return before + preflight.decode(changed) + after;
  }

  private void writeWord(JsonWriter json, Field word, List<Pmu.Format> terms) {
    json.beginObject().put("name", word.cName()).put("value", Numbers.hex(attr.get(word)));
    writeBits(json, "set", attr.get(word));
    json.array(
        "terms",
        terms,
        (out, term) -> {
          out.beginObject().put("name", term.name()).put("layout", term.layout());
          writeBits(out, "bits", term.bits().mask());
          out.put("value", Numbers.hex(term.get(attr))).put("note", term.note()).endObject();
        });
    json.endObject();
  }

  private static void writeBits(JsonWriter json, String key, long mask) {
    json.numbers(
        key, IntStream.range(0, Long.SIZE).filter(bit -> (mask >>> bit & 1) != 0).boxed().toList());
  }

  /** A command adds perf's defaults to an event, so its own text is encoded again. */
  private static ConfigWords inQuestion(Preflight preflight, Pmu pmu, Event event, String text) {
    Event.Source source = event.source();
    int list = source == null ? -1 : text.indexOf(source.text());
    if (source == null || list < 0) {
      return new ConfigWords(preflight, pmu, event.attr(), "", "");
    }
    Session written = preflight.encode(source.text().substring(source.start(), source.end()));
    return new ConfigWords(
        preflight,
        pmu,
        firstOn(pmu, eventsOf(written)).orElse(event).attr(),
        text.substring(0, list + source.start()),
        text.substring(list + source.end()));
  }

  /** Returns the question and a comma if it is a list of events, which a new one can join. */
  private static String list(List<Event> events, Call call) {
    String text = call.text("question").strip();
    Event.Source first = events.isEmpty() ? null : events.get(0).source();
    return first != null && first.text().strip().equals(text) ? text + "," : "";
  }

  /** Keeps to user space if the caller may have no more. */
  private static Attr empty(Preflight preflight, Pmu pmu, Call call) {
    String all = pmu.name() + "/config=0/";
    boolean narrow = !opens(preflight, all, call) && opens(preflight, all + "u", call);
    return eventsOf(preflight.encode(narrow ? all + "u" : all)).findFirst().orElseThrow().attr();
  }

  private static boolean opens(Preflight preflight, String event, Call call) {
    return preflight
        .check(Question.events(event).with(QuestionBox.setup(call)))
        .verdict()
        .accepted();
  }

  private static List<Event> events(Preflight preflight, Call call) {
    try {
      return eventsOf(QuestionBox.ask(preflight, call).session()).toList();
    } catch (InputException shownBesideTheBox) {
      return List.of();
    }
  }

  private static Stream<Event> eventsOf(Session session) {
    return session.requests().stream().flatMap(request -> request.events().stream());
  }

  private static Optional<Event> firstOn(Pmu pmu, Stream<Event> events) {
    return events.filter(event -> isOn(pmu, event)).findFirst();
  }

  private static boolean isOn(Pmu pmu, Event event) {
    return event.problem() == null && event.attr().get(Field.TYPE) == pmu.type().orElse(-1);
  }

  private static List<Pmu> withTerms(Preflight preflight) {
    return preflight.capabilities().pmus().stream()
        .filter(pmu -> pmu.type().isPresent() && !pmu.formats().isEmpty())
        .toList();
  }
}
