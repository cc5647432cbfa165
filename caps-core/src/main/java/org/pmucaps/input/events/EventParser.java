package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.text.Limits;

/**
 * Parses a list of events, with no machine in view.
 *
 * <pre>
 * list  = item ("," item)*
 * item  = event | [name] "{" event ("," event)* "}" [":" modifiers]
 * event = name "/" terms "/" [modifiers]
 *       | name [":" modifiers]
 *       | (rNNN | number ":" number | name ":" name | mem) ["/" terms "/"] [[":"] modifiers]
 * mem   = "mem:" number ["/" number] [":" access]
 * </pre>
 */
final class EventParser {
  /** By bit of {@code bp_type}. */
  static final String ACCESS_LETTERS = "rwx";

  private final TextCursor in;

  private EventParser(String text) {
    this.in = new TextCursor(text);
  }

  static List<Spec.Group> parse(String text) {
    return new EventParser(text).list();
  }

  private List<Spec.Group> list() {
    Spec.Group first = item();
    if (in.peek() == TextCursor.END) {
      return List.of(first);
    }
    List<Spec.Group> groups = new ArrayList<>(List.of(first));
    while (in.take(',')) {
      groups.add(item());
    }
    if (in.peek() != TextCursor.END) {
      throw in.expected("a comma or the end");
    }
    return groups;
  }

  private Spec.Group item() {
    in.peek();
    int start = in.at();
    String name = name();
    if (!in.take('{')) {
      return new Spec.Group(List.of(event(start, name)), false, Modifiers.NONE);
    }
    List<Spec> events = new ArrayList<>();
    do {
      if (in.peek() == '{') {
        throw in.error(in.at(), in.at() + 1, "a group cannot hold another group");
      }
      if (events.size() == Limits.GROUP_EVENTS) {
        throw in.error(start, in.at(), "a group has at most " + Limits.GROUP_EVENTS + " events");
      }
      events.add(event(in.at(), name()));
    } while (in.take(','));
    if (!in.take('}')) {
      throw in.expected("a comma or the closing '}'");
    }
    if (!in.take(':')) {
      return new Spec.Group(events, true, Modifiers.NONE);
    }
    if (!TextCursor.startsName(in.peek())) {
      throw in.expected("the group's modifiers");
    }
    return new Spec.Group(events, true, Modifiers.read(in, true));
  }

  private String name() {
    return in.peek() == '\'' ? in.quoted() : in.word(false);
  }

  /** Parses the rest of an event whose first word has been read. */
  private Spec event(int start, String word) {
    if (word.isEmpty()) {
      throw in.expected("an event");
    }
    Spec.Head head = head(start, word);
    int headEnd = in.at();
    List<WrittenTerm> terms = in.take('/') ? TermParser.slashed(in) : null;
    if (in.take(':') && terms != null && head instanceof Spec.Name) {
      throw in.error(in.at() - 1, in.at(), "modifiers follow the closing '/' with no colon");
    }
    int end = in.at();
    Modifiers modifiers = Modifiers.NONE;
    if (TextCursor.startsName(in.peek())) {
      if (end == headEnd && in.at() > end) {
        throw in.error(end, in.at(), "expected a comma between events, not a space");
      }
      modifiers = Modifiers.read(in, false);
      end = in.at();
    }
    return new Spec(head, terms, modifiers, start, headEnd, end);
  }

  private Spec.Head head(int start, String word) {
    if (word.equals("mem") && in.take(':')) {
      return breakpoint();
    }
    if (word.charAt(0) == 'r' && TextCursor.isHexFrom(word, 1)) {
      return new Spec.Numeric(Attr.RAW, Long.parseUnsignedLong(word, 1, word.length(), 16));
    }
    if (TextCursor.isNumber(word)) {
      long type = in.valueOf(word);
      if ((type & ~Field.TYPE.max()) != 0) {
        throw in.error(start, in.at(), "a PMU's type has 32 bits");
      }
      if (!in.take(':')) {
        throw in.error(start, in.at(), "a number is no event: write rNNN in hex, or TYPE:CONFIG");
      }
      return new Spec.Numeric(type, number("a config after the type"));
    }
    String tracepoint = tracepointAfter(word);
    return tracepoint == null ? new Spec.Name(word) : new Spec.Tracepoint(word + ":" + tracepoint);
  }

  /** After a colon come modifiers or a tracepoint's name; only the letters tell which. */
  private @Nullable String tracepointAfter(String first) {
    int before = in.at();
    if (in.take(':')) {
      String second = name();
      // cycles:x is a slip in the modifiers, since no subsystem is named like a generic event.
      if (!Modifiers.spells(second) && GenericEvents.find(first) == null) {
        return second;
      }
    }
    in.moveTo(before);
    return null;
  }

  private Spec.Head breakpoint() {
    long address = number("an address after 'mem:'");
    long length = 0;
    if (in.charAt(in.at()) == '/' && TextCursor.isDigit(in.charAt(in.at() + 1))) {
      in.take('/');
      length = number("a length");
    }
    int access = 0;
    if (in.charAt(in.at()) == ':' && accessBit(in.at() + 1) != 0) {
      in.take(':');
      for (int at = in.at(); accessBit(at) != 0; in.moveTo(++at)) {
        if ((access & accessBit(at)) != 0) {
          throw in.error(at, at + 1, "the access '" + in.text.charAt(at) + "' is given twice");
        }
        access |= accessBit(at);
      }
    }
    return new Spec.Breakpoint(address, length, access);
  }

  private int accessBit(int index) {
    int position = ACCESS_LETTERS.indexOf(in.charAt(index));
    return position < 0 ? 0 : 1 << position;
  }

  private long number(String what) {
    in.peek();
    int start = in.at();
    String word = in.word(false);
    if (!TextCursor.isNumber(word)) {
      in.moveTo(start);
      throw in.expected(what + ", in decimal or 0x hex");
    }
    return in.valueOf(word);
  }
}
