package org.pmucaps.report;

import java.util.List;
import java.util.StringJoiner;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.text.SafeText;

/** Attrs as C definitions, which compile as they stand. */
public final class AttrCode {
  private AttrCode() {}

  /** Prints {@code attr} for one event, or else {@code attr1}, {@code attr2} and so on. */
  public static void print(Printer out, List<List<Event>> groups) {
    List<Event> all = groups.stream().flatMap(List::stream).toList();
    if (all.stream().anyMatch(event -> event.attr().has(Field.BP_TYPE))) {
      out.line("#include <linux/hw_breakpoint.h>");
    }
    out.line("#include <linux/perf_event.h>");
    int number = 0;
    for (List<Event> group : groups) {
      String leader = "attr" + (number + 1);
      for (int i = 0; i < group.size(); i++) {
        number++;
        String role = i == 0 ? "" : ", in the group of " + leader;
        print(out, group.get(i), all.size() == 1 ? "attr" : "attr" + number, role);
      }
    }
  }

  private static void print(Printer out, Event event, String variable, String role) {
    out.line();
    if (event.source() != null) {
      out.line("/* " + SafeText.cComment(event.source().name()) + role + " */");
    }
    out.line("struct perf_event_attr " + variable + " = {");
    for (Field field : event.attr().fields()) {
      String value = value(field, event.attr().get(field));
      out.line("    ." + field.cName() + " = " + value + "," + caution(event, field));
    }
    out.line("};");
  }

  private static String value(Field field, long value) {
    if (field == Field.SIZE) {
      return "sizeof(struct perf_event_attr)";
    } else if (field == Field.TYPE && value < AttrView.FIXED_TYPES.size()) {
      return "PERF_TYPE_" + AttrView.FIXED_TYPES.get((int) value);
    }
    MaskNames mask = MaskNames.of(field).orElse(null);
    if (mask == null) {
      return AttrView.number(field, value) + (value >>> 31 == 0 ? "" : "ULL");
    }
    StringJoiner names = new StringJoiner(" | ");
    mask.names(value)
        .forEach(name -> names.add(name.startsWith("0x") ? name : mask.prefix() + name));
    return names.toString();
  }

  /** Some numbers are handed out at boot, so code should read them and not carry them. */
  private static String caution(Event event, Field field) {
    long type = event.attr().get(Field.TYPE);
    if (field == Field.TYPE && type > Attr.BREAKPOINT && event.pmu() != null) {
      String file = SysfsPmu.DEVICES + "/" + event.pmu() + "/type";
      return " /* varies: read " + SafeText.cComment(file) + " */";
    }
    return field == Field.CONFIG && type == Attr.TRACEPOINT
        ? " /* varies: read its id file */"
        : "";
  }
}
