package org.pmucaps.report;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** An attr on one line, as {@code type=0 size=128 sample_type=IP|TID}. */
public final class AttrLine {
  private AttrLine() {}

  public static String of(Attr attr) {
    StringJoiner line = new StringJoiner(" ");
    for (Field field : attr.fields()) {
      line.add(term(field, attr));
    }
    rest(attr, EnumSet.noneOf(Field.class)).forEach(line::add);
    return line.toString();
  }

  /** Returns the attr with some fields marked, which are shown even where they are zero. */
  static Snippet marking(Attr attr, List<Field.Bits> blamed) {
    Set<Field> shown = EnumSet.noneOf(Field.class);
    shown.addAll(attr.fields());
    for (Field.Bits bits : blamed) {
      if (!overlapsAny(shown, bits)) {
        shown.add(bits.field());
      }
    }
    StringBuilder line = new StringBuilder();
    List<int[]> marks = new ArrayList<>();
    for (Field field : shown) {
      int start = line.append(line.isEmpty() ? "" : " ").length();
      line.append(term(field, attr));
      if (blamed.stream().anyMatch(Field.Bits.of(field)::overlaps)) {
        marks.add(new int[] {start, line.length()});
      }
    }
    rest(attr, shown).forEach(term -> line.append(' ').append(term));
    Snippet snippet = new Snippet(line.toString());
    marks.forEach(mark -> snippet.mark(mark[0], mark[1]));
    return snippet;
  }

  /** Returns what to set in one attr to get the other, each as {@code field=value}. */
  static List<String> changes(Attr before, Attr after) {
    Set<Field> fields = EnumSet.noneOf(Field.class);
    fields.addAll(after.fields());
    for (Field field : before.fields()) {
      if (!overlapsAny(fields, Field.Bits.of(field))) {
        fields.add(field);
      }
    }
    List<String> changes = new ArrayList<>();
    for (Field field : fields) {
      if (before.get(field) != after.get(field)) {
        changes.add(term(field, after));
      }
    }
    Set<Integer> offsets = new TreeSet<>(before.extra().keySet());
    offsets.addAll(after.extra().keySet());
    for (int offset : offsets) {
      long bits = after.extra().getOrDefault(offset, 0L);
      if (bits != before.extra().getOrDefault(offset, 0L)) {
        changes.add(unnamed(offset, bits));
      }
    }
    return changes;
  }

  /** Returns one field as {@code --set} takes it. */
  static String term(Field field, long value) {
    MaskNames names = MaskNames.of(field).orElse(null);
    return field.cName()
        + "="
        + (names != null ? names.format(value) : AttrView.number(field, value));
  }

  private static String term(Field field, Attr attr) {
    return attr.knows(field) ? term(field, attr.get(field)) : field.cName() + "=?";
  }

  private static List<String> rest(Attr attr, Set<Field> shown) {
    List<String> terms = new ArrayList<>();
    attr.extra().forEach((offset, bits) -> terms.add(unnamed(offset, bits)));
    List<Field> unknown = new ArrayList<>(attr.unknownFields());
    unknown.removeAll(shown);
    if (!unknown.isEmpty()) {
      terms.add("(and " + unknown.size() + " unknown)");
    }
    return terms;
  }

  private static String unnamed(int offset, long bits) {
    return "unnamed@" + offset + "=" + Numbers.hex(bits);
  }

  private static boolean overlapsAny(Set<Field> fields, Field.Bits bits) {
    return fields.stream().map(Field.Bits::of).anyMatch(bits::overlaps);
  }
}
