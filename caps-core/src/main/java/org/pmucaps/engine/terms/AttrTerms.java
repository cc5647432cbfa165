package org.pmucaps.engine.terms;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Evidence;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.ValueType;

/**
 * The terms that stand for bits of the event: its attr's fields, their named bits, formats, and the
 * caller's capabilities.
 */
final class AttrTerms {
  private static final Map<String, Field> MASKS =
      Map.of(
          "sample",
          Field.SAMPLE_TYPE,
          "branch",
          Field.BRANCH_SAMPLE_TYPE,
          "read",
          Field.READ_FORMAT);

  private static final Evidence CALLER = scope -> describe(((Run) scope).caller());

  private AttrTerms() {}

  static @Nullable Term find(String name) {
    int dot = name.indexOf('.');
    String family = name.substring(0, Math.max(dot, 0));
    String member = name.substring(dot + 1);
    return switch (family) {
      case "attr" ->
          Field.named(member).map(field -> fixed(name, bitsOf(Field.Bits.of(field)))).orElse(null);
      case "asked" -> Field.named(member).map(field -> fixed(name, asked(field))).orElse(null);
      case "sample", "branch", "read" ->
          maskBit(name, Objects.requireNonNull(MASKS.get(family)), member);
      case "format" ->
          new Term(
              name,
              ValueType.NUMBER,
              "",
              false,
              false,
              null,
              (binding, none) -> format(binding, member));
      case "caller" -> capability(name, member);
      default -> null;
    };
  }

  static List<String> names() {
    List<String> names = new ArrayList<>();
    for (Field field : Field.values()) {
      names.addAll(List.of("attr." + field.cName(), "asked." + field.cName()));
    }
    MASKS.forEach(
        (family, field) ->
            MaskNames.of(field)
                .orElseThrow()
                .names()
                .forEach(bit -> names.add(family + "." + bit.toLowerCase(Locale.ROOT))));
    names.addAll(List.of("caller.perfmon", "caller.sys_admin", "caller.sys_ptrace"));
    return names;
  }

  private static Term fixed(String name, BoundExpression compiled) {
    return Term.fixed(name, "", compiled);
  }

  private static BoundExpression bitsOf(Field.Bits bits) {
    Field field = bits.field();
    long mask = bits.mask() << field.shift();
    boolean flag = Long.bitCount(mask) == 1;
    Node node =
        flag
            ? new Nodes.BitTest(field.word(), mask, true)
            : new Nodes.Bits(field.word(), mask, field.shift());
    return new BoundExpression(
        flag ? ValueType.BOOLEAN : ValueType.NUMBER,
        node,
        !flag && field.width() == Long.SIZE,
        List.of(),
        List.of(bits));
  }

  private static BoundExpression asked(Field field) {
    ValueType type = field.width() == 1 ? ValueType.BOOLEAN : ValueType.NUMBER;
    RunNode node =
        run ->
            run.event().knows(field)
                ? run.event().asked().attr().get(field)
                : run.event().get(field);
    return new BoundExpression(
        type, node, field.width() == Long.SIZE, List.of(), List.of(Field.Bits.of(field)));
  }

  private static @Nullable Term maskBit(String name, Field field, String bit) {
    OptionalLong mask = MaskNames.of(field).orElseThrow().find(bit);
    return mask.isEmpty() ? null : fixed(name, bitsOf(new Field.Bits(field, mask.getAsLong())));
  }

  private static @Nullable Term capability(String name, String capability) {
    long mask;
    try {
      mask = Caller.of(capability).capabilities();
    } catch (InputException noSuchCapability) {
      return null;
    }
    Node held = new Nodes.BitTest(OpenEvent.CAPABILITIES, mask, true);
    return Long.bitCount(mask) == 1
        ? fixed(name, BoundExpression.of(ValueType.BOOLEAN, held).citing(CALLER))
        : null;
  }

  /** A format that the PMU lacks reads as zero. */
  private static BoundExpression format(Binding binding, String name) {
    SysfsFormat format = binding.pmu().formats().get(name);
    if (format == null) {
      return BoundExpression.constant(ValueType.NUMBER, 0);
    }
    int word = format.field().word();
    int shift = Long.numberOfTrailingZeros(format.mask());
    boolean contiguous = format.mask() >>> shift == format.max();
    Node node =
        contiguous
            ? new Nodes.Bits(word, format.mask(), shift)
            : scope -> format.extract(scope.bits(word, format.mask()));
    return new BoundExpression(
        ValueType.NUMBER, node, format.max() < 0, List.of(), List.of(format.bits()));
  }

  private static String describe(Caller caller) {
    return "the caller has "
        + (caller.equals(Caller.USER)
            ? "no capabilities"
            : caller.equals(Caller.ROOT) ? "every capability" : caller);
  }
}
