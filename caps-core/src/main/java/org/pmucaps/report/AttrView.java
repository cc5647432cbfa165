package org.pmucaps.report;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** An attr's fields for a reader: flags and masks by name, and the bits that have none. */
public record AttrView(EventEncoder encoder, EventDecoder decoder) {
  /** By {@code attr.type}, as the C header names them after {@code PERF_TYPE_}. */
  static final List<String> FIXED_TYPES =
      List.of("HARDWARE", "SOFTWARE", "TRACEPOINT", "HW_CACHE", "RAW", "BREAKPOINT");

  public void print(Printer out, Event event) {
    Attr attr = event.partialAttr();
    Decoded decoded = decoder.decode(event);
    TextTable table = new TextTable();
    Set<Field> shown = new TreeSet<>(attr.fields());
    // Show config even when it is zero, which names an event.
    if (attr.knows(Field.CONFIG) && attr.get(Field.TYPE) != Attr.BREAKPOINT) {
      shown.add(Field.CONFIG);
    }
    for (Field field : shown) {
      if (field.width() > 1) {
        table.row(field.cName(), valueAndMeaning(event, field));
      }
    }
    List<String> flags =
        attr.fields().stream().filter(field -> field.width() == 1).map(Field::cName).toList();
    if (!flags.isEmpty()) {
      table.row("flags", String.join(" ", flags));
    }
    for (Field.Bits bits : decoded.unnamed()) {
      String where = " of " + bits.field().cName() + ", which no format names";
      table.row(Text.of(Style.WARNING, "left over"), Numbers.hex(bits.mask()) + where);
    }
    for (Map.Entry<Integer, Long> extra : attr.extra().entrySet()) {
      String where = " at byte " + extra.getKey() + ", which no field holds";
      table.row(Text.of(Style.WARNING, "left over"), Numbers.hex(extra.getValue()) + where);
    }
    if (!attr.isComplete()) {
      List<String> unknown = attr.unknownFields().stream().map(Field::cName).toList();
      table.row(Text.of(Style.WARNING, "not known"), String.join(" ", unknown));
    }
    table.print(out, "  ");
  }

  private Text valueAndMeaning(Event event, Field field) {
    Attr attr = event.partialAttr();
    long value = attr.get(field);
    // Another machine's type may be that of some other PMU here.
    boolean foreign = event.problem() != null;
    Optional<String> meaning =
        switch (field) {
          case TYPE ->
              foreign ? Optional.of(event.pmu() + ", not on this machine") : typeName(value);
          case CONFIG -> foreign ? Optional.empty() : eventName(attr);
          default -> MaskNames.of(field).map(names -> names.format(value));
        };
    Text number = Text.of(number(field, value));
    return meaning.isEmpty() ? number : number.add(Style.FAINT, " (" + meaning.get() + ")");
  }

  private Optional<String> eventName(Attr attr) {
    return decoder.genericName(attr).or(() -> Optional.of(decoder.decodeForCounting(attr).event()));
  }

  private Optional<String> typeName(long type) {
    Optional<String> pmu = encoder.machine().pmuOfType(type).map(SysfsPmu::name);
    return pmu.isEmpty() && type < FIXED_TYPES.size()
        ? Optional.of("PERF_TYPE_" + FIXED_TYPES.get((int) type))
        : pmu;
  }

  static String number(Field field, long value) {
    return field.isHex() ? Numbers.hex(value) : Long.toUnsignedString(value);
  }

  /** Returns the {@code --set} options that give what an event string cannot. */
  public static String settings(Decoded decoded) {
    List<String> options =
        decoded.settings().entrySet().stream()
            .map(
                setting ->
                    "--set "
                        + SafeText.shellWord(AttrLine.term(setting.getKey(), setting.getValue())))
            .toList();
    return String.join(" ", options);
  }
}
