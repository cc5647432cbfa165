package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.text.SafeText;

/**
 * A run of an attr's fields, as every printer writes them: {@code name value}, {@code name: value}
 * or {@code name=value}, apart by commas or white space. A field that is left out is zero, unless
 * an ellipsis or a cut hides it.
 */
final class FieldList {
  /** Longer than any printer's list. */
  private static final int MOST_PAIRS = 200;

  private static final int FLAGS_END = 48;
  private static final int FIRST_SIZE = 64;

  private static final Pattern PAIR =
      Pattern.compile(
          "(?:\\{\\s*+(?<union>\\w++),\\s*+\\w++\\s*+}|(?<name>[A-Za-z_][\\w.]{0,40}+))"
              + "(?<separator>\\s*+[:=]\\s*+|\\s++)"
              + "(?<value>-?\\w{1,60}+(?:\\s*+(?:\\||<<)\\s*+\\w{1,60}+){0,80}+)(?![^\\s,}])"
              + "(?:\\s*+\\((?<remark>[^()]{1,200}+)\\))?");
  private static final Pattern ELLIPSIS =
      Pattern.compile("\\[?\\.\\.\\.]?|[\\[<]?snip[]>]?", Pattern.CASE_INSENSITIVE);
  private static final Pattern CONSTANT =
      Pattern.compile("(?!\\d++[A-Z])[A-Z0-9][A-Z0-9a-fx_|<\\s]*+");

  /** Names that old printers shortened or misspelt. */
  private static final Map<String, Field> OTHER_NAMES =
      Map.of(
          "exclusive_user", Field.EXCLUDE_USER,
          "excl.callchain_kern", Field.EXCLUDE_CALLCHAIN_KERNEL,
          "excl.callchain_user", Field.EXCLUDE_CALLCHAIN_USER,
          "excl_usr", Field.EXCLUDE_USER,
          "excl_kern", Field.EXCLUDE_KERNEL,
          "excl_host", Field.EXCLUDE_HOST,
          "excl_guest", Field.EXCLUDE_GUEST,
          "attr_mmap", Field.MMAP,
          "attr_mmap2", Field.MMAP2,
          "attr_mmap_data", Field.MMAP_DATA);

  private final Attr.Builder attr = Attr.builder();
  private final Set<Field> stated = EnumSet.noneOf(Field.class);
  private final Map<Field, String> remarks = new EnumMap<>(Field.class);
  private final List<String> notes = new ArrayList<>();
  private String separator = "";
  private boolean allDecimal;
  private boolean hasGaps;
  private boolean cutShort;
  private int end;

  private FieldList() {}

  /** Reads the fields that start at an index of a text; there may be none. */
  static FieldList read(String text, int start) {
    FieldList list = new FieldList();
    list.end = start;
    list.readOn(text, start);
    return list;
  }

  /** Reads more fields of the same attr, as after a reply that interrupts a quoted block. */
  void readOn(String text, int start) {
    Matcher pair = PAIR.matcher(text);
    Matcher ellipsis = ELLIPSIS.matcher(text);
    int at = start;
    int unions = 0; // a debugger puts braces around a union's members
    for (int step = 0; step < MOST_PAIRS && at < text.length(); step++) {
      if (pair.region(at, text.length()).lookingAt() && add(pair)) {
        at = pair.end();
        end = at;
      } else if (isUnfinished(text, at) && ellipsis.region(at, text.length()).lookingAt()) {
        cutShort = true;
        at = ellipsis.end();
      } else if (text.charAt(at) == '{' || (text.charAt(at) == '}' && unions > 0)) {
        unions += text.charAt(at++) == '{' ? 1 : -1;
      } else if (!isGap(text.charAt(at))) {
        break;
      }
      while (at < text.length() && isGap(text.charAt(at))) {
        at++;
      }
    }
  }

  /** Finds where a text states each field. */
  static List<Excerpt.Stated> statedIn(String text) {
    List<Excerpt.Stated> found = new ArrayList<>();
    Matcher pair = PAIR.matcher(text);
    for (int at = 0; found.size() < MOST_PAIRS && pair.find(at); ) {
      Field field = fieldCalled(nameIn(pair));
      if (field != null) {
        found.add(new Excerpt.Stated(field, pair.start(), pair.end()));
      }
      // What passed for the value of another word may be a field's name.
      at = field != null ? pair.end() : pair.start("value");
    }
    return found;
  }

  private static String nameIn(Matcher pair) {
    return pair.group(pair.group("union") != null ? "union" : "name").toLowerCase(Locale.ROOT);
  }

  private static @Nullable Field fieldCalled(String name) {
    return Field.named(name).orElse(OTHER_NAMES.get(name));
  }

  /** Below a whole line of {@code perf evlist}, an ellipsis stands for other events. */
  private boolean isUnfinished(String text, int at) {
    return !stated.isEmpty() && !(separator.equals(":") && text.charAt(end) == '\n' && at > end);
  }

  private static boolean isGap(char c) {
    return c == ',' || Character.isWhitespace(c);
  }

  /** Takes in a pair, or returns false if it is not part of this attr. */
  private boolean add(Matcher pair) {
    boolean union = pair.group("union") != null;
    String name = nameIn(pair);
    String mark = pair.group("separator").strip();
    String text = pair.group("value");
    Field field = fieldCalled(name);
    if (!stated.isEmpty() && !mark.equals(separator) && !allDecimal) {
      return false;
    }
    if (field == null) {
      return !stated.isEmpty() && addUnnamed(name, text);
    }
    // perf evlist before 4.1 began with this, and printed every number in decimal.
    allDecimal |= stated.isEmpty() && field == Field.SAMPLE_FREQ && mark.equals("=");
    OptionalLong value = Values.parse(text, field, isBareHex(field, union, mark) ? 16 : 10);
    if (stated.contains(field) || (value.isEmpty() && !CONSTANT.matcher(text).matches())) {
      return false;
    }
    long bits = value.orElse(0);
    bits = field == Field.CLOCKID ? Integer.toUnsignedLong((int) bits) : bits;
    if (value.isEmpty() || (bits & ~field.max()) != 0) {
      notes.add(SafeText.quoted(text) + " is not understood as " + name + ", so that is unknown");
      attr.unknown(field);
    } else {
      attr.set(field, bits);
    }
    if (pair.group("remark") != null) {
      remarks.put(field, pair.group("remark"));
    }
    stated.add(field);
    separator = mark;
    // perf report's header before 4.1 showed only a few fields, under names like this one.
    hasGaps |= cutShort || name.equals("excl_usr");
    return true;
  }

  /** perf 4.1 printed these in hex without {@code 0x}; later ones never leave it out. */
  private boolean isBareHex(Field field, boolean union, String mark) {
    return switch (field) {
      case BP_ADDR, BP_LEN -> union;
      case CONFIG, SAMPLE_REGS_USER, SAMPLE_REGS_INTR -> !allDecimal && !mark.equals("=");
      default -> false;
    };
  }

  private boolean addUnnamed(String name, String text) {
    OptionalLong value = Values.parse(text, null, 10);
    if (value.isPresent() && value.getAsLong() != 0) {
      notes.add(SafeText.quoted(name) + " is no field that pmucaps knows, and is left out");
    }
    return value.isPresent();
  }

  /** Returns the index after the last field. */
  int end() {
    return end;
  }

  boolean states(Field field) {
    return stated.contains(field);
  }

  int count() {
    return stated.size();
  }

  /** Says that the list's start was cut off, which hides the fields before its first. */
  void hideStart() {
    int first = stated.stream().mapToInt(FieldList::firstBit).min().orElse(0);
    for (Field field : Field.values()) {
      if (firstBit(field) < first) {
        attr.unknown(field);
      }
    }
  }

  /** Says that no line closes the list. perf closes each block of -vv, so one of those was cut. */
  void lacksClosingLine() {
    if (separator.isEmpty() && !cutShort) {
      cutShort = true;
      notes.add("the block has no closing line, so the fields past the cut are unknown");
    }
  }

  /** Returns what perf printed in parentheses after a field, or "". */
  String remark(Field field) {
    return remarks.getOrDefault(field, "");
  }

  /** Returns the attr, in which hidden fields are unknown, and tells what was not understood. */
  Attr.Builder attr(Consumer<String> note) {
    notes.forEach(note);
    if (!cutShort && !hasGaps) {
      return attr;
    }
    int shownBits = hasGaps ? 0 : shownBits();
    long size =
        states(Field.SIZE)
            ? Math.max(attr.get(Field.SIZE), FIRST_SIZE)
            : Long.MAX_VALUE / Byte.SIZE;
    for (Field field : Field.values()) {
      if (firstBit(field) >= shownBits && firstBit(field) < size * Byte.SIZE && !isCovered(field)) {
        attr.unknown(field);
      }
    }
    return attr;
  }

  /** Abbreviating, strace still prints every flag that is set, and always {@code precise_ip}. */
  private int shownBits() {
    int shown = separator.equals("=") && states(Field.PRECISE_IP) ? FLAGS_END * Byte.SIZE : 0;
    for (Field field : stated) {
      shown = Math.max(shown, firstBit(field) + field.width());
    }
    return shown;
  }

  private boolean isCovered(Field field) {
    return stated.stream().anyMatch(other -> Field.Bits.of(other).overlaps(Field.Bits.of(field)));
  }

  private static int firstBit(Field field) {
    return field.word() * Long.SIZE + field.shift();
  }
}
