package org.pmucaps.input.requests;

import com.google.gson.stream.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** An attr as a JSON object, with the field names of {@code struct perf_event_attr}. */
public final class AttrJson {
  private static final String UNKNOWN = "unknown";
  private static final String EXTRA = "extra";
  private static final String HEX = "hex";
  private static final String PMU = "pmu";
  private static final String NAME = "name";
  private static final int WORDS = Attr.builder().build().wordCount();

  private final Attr.Builder attr = Attr.builder();
  private final Set<Field> given = EnumSet.noneOf(Field.class);
  private final long[] givenBits = new long[WORDS];
  private final long[] unknownBits = new long[WORDS];
  private boolean hasUnknown;
  private boolean hasExtra;
  private @Nullable String pmu;
  private @Nullable String name;

  private AttrJson() {}

  /** Reads an attr, with the names of its event and its PMU where it has them. */
  static Event read(JsonCursor json) throws IOException {
    AttrJson reading = new AttrJson();
    json.beginObject();
    for (boolean first = true; json.hasNext(); first = false) {
      String key = json.nextName();
      if (key.equalsIgnoreCase(HEX)) {
        return Event.of(whole(json, first));
      }
      reading.member(json, key);
    }
    json.endObject();
    return EventNames.named(reading.attr.build(), reading.pmu, reading.name);
  }

  private static Attr whole(JsonCursor json, boolean first) throws IOException {
    json.expect(JsonToken.STRING, "a string of hex digits");
    Attr attr = AttrHex.read(json.nextString());
    if (!first || json.hasNext()) {
      throw new InputException("hex gives the whole attr, so no other key can stand beside it");
    }
    json.endObject();
    return attr;
  }

  private void member(JsonCursor json, String key) throws IOException {
    Field field = Field.named(key).orElse(null);
    if (field != null) {
      value(json, field);
    } else if (key.equalsIgnoreCase(UNKNOWN)) {
      once(hasUnknown);
      hasUnknown = true;
      unknown(json);
    } else if (key.equalsIgnoreCase(EXTRA)) {
      once(hasExtra);
      hasExtra = true;
      extra(json);
    } else if (key.equalsIgnoreCase(PMU)) {
      once(pmu != null);
      pmu = json.text("a PMU's name");
    } else if (key.equalsIgnoreCase(NAME)) {
      once(name != null);
      name = json.text("a string");
    } else {
      value(json, field(key));
    }
  }

  private void value(JsonCursor json, Field field) throws IOException {
    if (json.skipNull()) {
      return;
    }
    // The struct's only signed field: dynamic clocks have negative ids.
    long value =
        field == Field.CLOCKID ? json.signed(Integer.MIN_VALUE, field.max()) : json.unsigned();
    once(given.contains(field));
    if ((unknownBits[field.word()] & field.mask()) != 0) {
      throw conflict(field);
    }
    // Members of a union are the same bits, so their values add up, as a recording's do in the lab.
    attr.set(field, attr.get(field) | value);
    note(field);
  }

  private void unknown(JsonCursor json) throws IOException {
    json.expect(JsonToken.BEGIN_ARRAY, "an array of field names");
    json.beginArray();
    while (json.hasNext()) {
      Field field = field(json.text("a field's name"));
      if (given.contains(field)) {
        throw new InputException(field.cName() + " is given twice");
      } else if ((givenBits[field.word()] & field.mask()) != 0) {
        throw conflict(field);
      }
      attr.unknown(field);
      unknownBits[field.word()] |= field.mask();
      note(field);
    }
    json.endArray();
  }

  private void extra(JsonCursor json) throws IOException {
    json.expect(JsonToken.BEGIN_OBJECT, "an object of byte offsets and bits");
    json.beginObject();
    while (json.hasNext()) {
      long offset = Numbers.parse(json.nextName(), "a byte offset");
      if (offset != (int) offset) {
        throw new InputException("an attr has no byte " + Long.toUnsignedString(offset));
      }
      attr.extra((int) offset, json.unsigned());
    }
    json.endObject();
  }

  private void note(Field field) {
    given.add(field);
    givenBits[field.word()] |= field.mask();
  }

  static void once(boolean seenBefore) {
    if (seenBefore) {
      throw new InputException("the key is given twice");
    }
  }

  private InputException conflict(Field field) {
    Field other =
        given.stream()
            .filter(each -> Field.Bits.of(each).overlaps(Field.Bits.of(field)))
            .findFirst()
            .orElseThrow();
    return new InputException(
        field.cName()
            + " and "
            + other.cName()
            + " are one union, which cannot be both given and unknown");
  }

  private static Field field(String key) {
    return Field.named(JsonCursor.canonical(key))
        .orElseThrow(
            () -> {
              List<String> names = new ArrayList<>(List.of(UNKNOWN, EXTRA, HEX));
              Arrays.stream(Field.values()).map(Field::cName).forEach(names::add);
              return new InputException(
                  "perf_event_attr has no field "
                      + SafeText.quoted(key)
                      + NearNames.hint(key, names));
            });
  }
}
