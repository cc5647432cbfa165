package org.pmucaps.web;

import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.pmucaps.Pmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.text.Numbers;

/** An event's config words, with the bits of each term. */
final class ConfigWords {
  private ConfigWords() {}

  static String json(EventInQuestion event, List<Pmu> pmus) {
    JsonWriter json = new JsonWriter().beginObject();
    json.strings("pmus", pmus.stream().map(Pmu::name).toList());
    json.put("pmu", event.pmu().name()).put("event", event.spelled(event.attr()));
    json.put("asked", event.isAsked()).put("replaces", event.replacesQuestion());
    json.array(
        "words",
        event.pmu().formats().stream()
            .collect(
                Collectors.groupingBy(
                    format -> format.bits().field(), TreeMap::new, Collectors.toList()))
            .entrySet(),
        (out, word) -> writeWord(out, event.attr(), word.getKey(), word.getValue()));
    return json.endObject().toString();
  }

  /** Returns the question once a term has a value, or one bit of a word is flipped. */
  static String edited(EventInQuestion event, Call call) {
    Attr attr = event.attr();
    Optional<Pmu.Format> term = call.given("term").flatMap(event.pmu()::format);
    if (term.isPresent()) {
      long value = Numbers.parse(call.text("value").strip(), term.get().name());
      return event.questionWith(term.get().set(attr, value));
    }
    Field word = Field.named(call.text("word")).orElseThrow();
    return event.questionWith(
        attr.with(word, attr.get(word) ^ (1L << Integer.parseInt(call.text("bit")))));
  }

  private static void writeWord(JsonWriter json, Attr attr, Field word, List<Pmu.Format> terms) {
    json.beginObject().put("name", word.cName()).put("value", Numbers.hex(attr.get(word)));
    json.numbers("set", bitsOf(attr.get(word)));
    json.array(
        "terms",
        terms,
        (out, term) -> {
          out.beginObject().put("name", term.name()).put("layout", term.layout());
          out.numbers("bits", bitsOf(term.bits().mask()));
          out.put("value", Numbers.hex(term.get(attr))).put("note", term.note()).endObject();
        });
    json.endObject();
  }

  private static List<Integer> bitsOf(long mask) {
    return IntStream.range(0, Long.SIZE).filter(bit -> ((mask >>> bit) & 1) != 0).boxed().toList();
  }
}
