package org.pmucaps.input.events;

import java.util.List;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event.Hint;
import org.pmucaps.model.Field;
import org.pmucaps.model.Field.Bits;

/** The letters after an event or a group, by their place in the text. */
record Modifiers(int start, int end) {
  static final Modifiers NONE = new Modifiers(0, 0);

  private static final String LETTERS = "ukhpPGHSDIWebRX";
  private static final int MAX_PRECISE = 3;
  private static final List<Bits> LEVELS =
      List.of(
          Bits.of(Field.EXCLUDE_USER), Bits.of(Field.EXCLUDE_KERNEL), Bits.of(Field.EXCLUDE_HV));
  private static final List<Bits> SIDES =
      List.of(Bits.of(Field.EXCLUDE_HOST), Bits.of(Field.EXCLUDE_GUEST));
  private static final List<Bits> PRECISION = List.of(Bits.of(Field.PRECISE_IP));

  /** Returns whether a word is made of modifier letters alone. */
  static boolean spells(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (LETTERS.indexOf(word.charAt(i)) < 0) {
        return false;
      }
    }
    return true;
  }

  static Modifiers read(TextCursor in, boolean ofGroup) {
    int start = in.at();
    int at = start;
    for (int seen = 0; TextCursor.continuesName(in.charAt(at)); at++) {
      char letter = in.text.charAt(at);
      int index = LETTERS.indexOf(letter);
      if (index < 0) {
        String known = String.join(" ", LETTERS.split(""));
        throw in.error(at, at + 1, "'" + letter + "' is no modifier; they are " + known);
      }
      if ((seen & (1 << index)) != 0 && letter != 'p') {
        throw in.error(at, at + 1, "the modifier '" + letter + "' is given twice");
      }
      if (letter == 'W' && !ofGroup) {
        throw in.error(at, at + 1, "the modifier 'W' belongs after a group: {a,b}:W");
      }
      seen |= 1 << index;
    }
    in.moveTo(at);
    return new Modifiers(start, at);
  }

  /** Applies the letters. Those of a group add to the ones that each of its events has. */
  void apply(EventDraft event, boolean leads) {
    if (start == end) {
      return;
    }
    Attr.Builder attr = event.attr;
    boolean firstLevel =
        (attr.get(Field.EXCLUDE_USER) | attr.get(Field.EXCLUDE_KERNEL) | attr.get(Field.EXCLUDE_HV))
            == 0;
    boolean firstSide = (attr.get(Field.EXCLUDE_HOST) | attr.get(Field.EXCLUDE_GUEST)) == 0;
    for (int at = start; at < end; at++) {
      int first = at;
      char letter = event.text.charAt(at);
      while (letter == 'p' && at + 1 < end && event.text.charAt(at + 1) == 'p') {
        at++;
      }
      // The first letter of a family leaves out all of it; then each letter takes its own back in.
      if (firstLevel && (letter == 'u' || letter == 'k' || letter == 'h')) {
        attr.set(Field.EXCLUDE_USER).set(Field.EXCLUDE_KERNEL).set(Field.EXCLUDE_HV);
        firstLevel = false;
      } else if (firstSide && (letter == 'G' || letter == 'H')) {
        attr.set(Field.EXCLUDE_HOST).set(Field.EXCLUDE_GUEST);
        firstSide = false;
      }
      List<Bits> decided =
          switch (letter) {
            case 'u' -> include(attr, Field.EXCLUDE_USER, LEVELS);
            case 'k' -> include(attr, Field.EXCLUDE_KERNEL, LEVELS);
            case 'h' -> include(attr, Field.EXCLUDE_HV, LEVELS);
            case 'G' -> include(attr, Field.EXCLUDE_GUEST, SIDES);
            case 'H' -> include(attr, Field.EXCLUDE_HOST, SIDES);
            case 'I' -> flag(attr, Field.EXCLUDE_IDLE);
            case 'D' -> leads ? flag(attr, Field.PINNED) : List.of();
            case 'e' -> leads ? flag(attr, Field.EXCLUSIVE) : List.of();
            case 'p' -> sharpen(event, first, at + 1);
            case 'P' -> hint(event, Hint.MAX_PRECISE, PRECISION);
            case 'S' -> hint(event, Hint.SAMPLE_READ, List.of());
            case 'W' -> hint(event, Hint.WEAK_GROUP, List.of());
            case 'b' -> hint(event, Hint.BPF, List.of());
            default -> {
              event.staysPut |= letter == 'X';
              event.retireLatency |= letter == 'R';
              yield List.of();
            }
          };
      if (!decided.isEmpty()) {
        event.mark(first, at + 1, decided);
      }
    }
  }

  private static List<Bits> include(Attr.Builder attr, Field level, List<Bits> family) {
    attr.set(level, 0);
    return family;
  }

  private static List<Bits> flag(Attr.Builder attr, Field flag) {
    attr.set(flag);
    return List.of(Bits.of(flag));
  }

  private static List<Bits> sharpen(EventDraft event, int from, int to) {
    long precision = event.attr.get(Field.PRECISE_IP) + (to - from);
    if (precision > MAX_PRECISE) {
      throw TextCursor.fault(event.text, from, to, "an event takes 'p' three times at most");
    }
    event.attr.set(Field.PRECISE_IP, precision);
    return PRECISION;
  }

  private static List<Bits> hint(EventDraft event, Hint hint, List<Bits> decided) {
    event.hint(hint);
    return decided;
  }
}
