package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.pastes.Excerpt;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;

/**
 * A text with what a finding blames marked in it.
 *
 * @param label what to say beside the marks; mostly empty
 * @param exact whether the marks are on what is at fault, and not just on the event that has it
 */
record Quote(Snippet snippet, String label, boolean exact) {
  static final int MOST_MARKS = 8;

  /** Starts a label that names the fields at fault. */
  static final String HAS = "has ";

  /** The characters of a text that is kept whole, and about those that are kept of a longer one. */
  private static final int ROOM = 480;

  private static final String CUT = "...";

  /** Quotes an event's own text, or its attr if it has none. */
  static Quote of(Finding finding, Event event, String labelOfAttr) {
    Event.Source source = event.source();
    if (source == null) {
      return ofAttr(finding, event, labelOfAttr);
    }
    Snippet snippet = new Snippet(source.text());
    if (event.problem() != null) {
      return new Quote(snippet.mark(event.problem().start(), event.problem().end()), "", true);
    }
    for (Event.Term term : source.terms()) {
      if (term.bits().stream().anyMatch(bits -> blames(finding, bits))) {
        snippet.mark(term.start(), term.end());
      }
    }
    // If no term is at fault, the field is a default, or was set from outside the text.
    return snippet.isMarked()
        ? new Quote(snippet, "", true)
        : new Quote(
            snippet.mark(source.start(), source.end()), has(finding.blamed(), event), false);
  }

  static Quote ofAttr(Finding finding, Event event, String label) {
    return new Quote(AttrLine.marking(event.partialAttr(), finding.blamed()), label, true);
  }

  /** Quotes a tool's output. It leaves out fields that are zero, so the label has those. */
  static Quote of(Finding finding, Event event, Excerpt excerpt) {
    List<Field.Bits> blamed =
        event.problem() != null ? List.of(Field.Bits.of(Field.TYPE)) : finding.blamed();
    Snippet snippet = new Snippet(excerpt.text());
    List<Field.Bits> unseen = new ArrayList<>(blamed);
    for (Excerpt.Stated stated : excerpt.fields()) {
      Field.Bits bits = Field.Bits.of(stated.field());
      if (blamed.stream().anyMatch(bits::overlaps)) {
        snippet.mark(stated.start(), stated.end());
        unseen.removeIf(bits::overlaps);
      }
    }
    unseen.removeIf(bits -> !event.partialAttr().knows(bits.field()));
    return new Quote(snippet, has(unseen, event), snippet.isMarked());
  }

  private static boolean blames(Finding finding, Field.Bits bits) {
    return finding.blamed().stream().anyMatch(bits::overlaps);
  }

  private static String has(List<Field.Bits> blamed, Event event) {
    List<String> fields =
        blamed.stream()
            .map(Field.Bits::field)
            .distinct()
            .map(field -> AttrLine.term(field, event.partialAttr().get(field)))
            .toList();
    return fields.isEmpty() ? "" : HAS + String.join(" ", fields);
  }

  /** Writes the text, or of a long one the parts around the marks. */
  void write(JsonWriter json) {
    String whole = snippet.text();
    List<Snippet.Range> marks = snippet.marks(MOST_MARKS);
    int share = whole.length() <= ROOM ? ROOM : ROOM / (2 * Math.max(1, marks.size()));
    StringBuilder text = new StringBuilder();
    List<Snippet.Range> moved = new ArrayList<>();
    int copied = 0;
    for (Snippet.Range mark : marks.isEmpty() ? List.of(new Snippet.Range(0, 0)) : marks) {
      int from = boundary(whole, mark.start() - share);
      int end = Math.min(mark.end(), boundary(whole, mark.start() + 2 * share));
      if (from > copied) {
        text.append(CUT);
        copied = from;
      }
      int shift = text.length() - copied;
      moved.add(new Snippet.Range(mark.start() + shift, end + shift));
      int to = Math.max(copied, end < mark.end() ? end : boundary(whole, end + share));
      text.append(whole, copied, to);
      copied = to;
    }
    json.beginObject()
        .put("text", text.append(copied < whole.length() ? CUT : "").toString())
        .array(
            "marks",
            marks.isEmpty() ? marks : moved,
            (out, mark) -> out.beginArray().value(mark.start()).value(mark.end()).endArray())
        .put("label", label.isEmpty() ? null : label)
        .endObject();
  }

  /** Returns an index within the text that splits no character. */
  private static int boundary(String text, int index) {
    int at = Math.max(0, Math.min(text.length(), index));
    return at > 0 && Character.charCount(text.codePointAt(at - 1)) == 2 ? at - 1 : at;
  }
}
