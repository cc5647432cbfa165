package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.WrittenTerm.Form;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;

/** Parses a list of terms: what stands between an event's slashes, or in an alias's file. */
final class TermParser {
  private TermParser() {}

  /** Parses what an alias stands for. */
  static List<WrittenTerm> definition(String text) {
    TextCursor in = new TextCursor(text);
    List<WrittenTerm> terms = terms(in);
    if (in.peek() != TextCursor.END) {
      throw in.expected("a comma");
    }
    return terms;
  }

  /** Parses from just after the opening slash to just after the closing one. */
  static List<WrittenTerm> slashed(TextCursor in) {
    if (in.take('/')) {
      return List.of();
    }
    List<WrittenTerm> terms = terms(in);
    if (!in.take('/')) {
      throw in.expected("a comma or the closing '/'");
    }
    return terms;
  }

  private static List<WrittenTerm> terms(TextCursor in) {
    List<WrittenTerm> terms = new ArrayList<>(4);
    do {
      WrittenTerm term = term(in);
      if (term.common() != null) {
        checkValue(in, term, term.common());
      }
      if (terms.size() == Limits.EVENT_TERMS) {
        throw in.error(
            term.start(), term.end(), "an event has at most " + Limits.EVENT_TERMS + " terms");
      }
      terms.add(term);
    } while (in.take(','));
    return terms;
  }

  private static WrittenTerm term(TextCursor in) {
    int first = in.peek();
    int start = in.at();
    if (first == '@') {
      return driverTerm(in);
    }
    String name = first == '\'' ? in.quoted() : in.word(true);
    if (name.isEmpty() || TextCursor.isNumber(name)) {
      in.moveTo(start);
      throw in.expected("a term such as event=0x3c, or an event's name");
    }
    CommonTerm common = CommonTerm.named(name);
    if (!in.take('=')) {
      int digits = name.startsWith("r0x") ? 3 : 1;
      if (first == 'r' && TextCursor.isHexFrom(name, digits)) {
        long config = Long.parseUnsignedLong(name, digits, name.length(), 16);
        return new WrittenTerm(Form.RAW, name, null, config, "", start, in.at(), false);
      }
      return new WrittenTerm(Form.BARE, name, common, 1, "", start, in.at(), false);
    }
    boolean quoted = in.peek() == '\'';
    String value = quoted ? in.quoted() : in.word(true);
    if (value.isEmpty()) {
      throw in.expected("a value for " + SafeText.quoted(name));
    }
    return !quoted && TextCursor.isNumber(value)
        ? new WrittenTerm(Form.NUMBER, name, common, in.valueOf(value), "", start, in.at(), false)
        : new WrittenTerm(Form.WORD, name, common, 0, value, start, in.at(), false);
  }

  private static WrittenTerm driverTerm(TextCursor in) {
    int start = in.at();
    in.take('@');
    String name = in.word(false);
    if (name.isEmpty()) {
      throw in.expected("a sink's name after '@'");
    }
    String whole = in.take('=') ? name + "=" + in.word(true) : name;
    return new WrittenTerm(Form.DRIVER, whole, null, 0, "", start, in.at(), false);
  }

  private static void checkValue(TextCursor in, WrittenTerm term, CommonTerm common) {
    boolean isWord = term.form() == Form.WORD;
    String fault = null;
    if (common.max == 0) {
      fault = isWord ? SamplingTerms.faultIn(term) : term.name() + " takes a word, not a number";
    } else if (isWord && common != CommonTerm.CPU) {
      fault = notANumber(term);
    } else if (Long.compareUnsigned(term.number(), common.max) > 0) {
      fault = outOfRange(term, common.max);
    }
    if (fault != null) {
      throw in.error(term.start(), term.end(), fault);
    }
  }

  static String notANumber(WrittenTerm term) {
    return term.name() + " takes a number, not " + SafeText.quoted(term.word());
  }

  static String outOfRange(WrittenTerm term, long max) {
    return term.name() + " holds 0 to " + bothBases(max) + ", not " + bothBases(term.number());
  }

  private static String bothBases(long number) {
    String decimal = Long.toUnsignedString(number);
    return decimal.length() == 1 ? decimal : decimal + " (0x" + Long.toHexString(number) + ")";
  }
}
