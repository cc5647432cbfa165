package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * Finds the fields of an event that a refusal rests on, where its rule offers no repair that works.
 */
final class Stripper {
  /** The fields that say which event it is. */
  static final List<Field> IDENTITY =
      List.of(
          Field.TYPE,
          Field.CONFIG,
          Field.BP_TYPE,
          Field.CONFIG1,
          Field.CONFIG2,
          Field.CONFIG3,
          Field.CONFIG4);

  private Stripper() {}

  /**
   * Returns the attr with as little cleared as it takes, or nothing if clearing does not help.
   *
   * @param passes whether the refusal is gone for an attr
   */
  static Optional<Attr> strip(Attr asked, Predicate<Attr> passes) {
    // Starting from the attr itself lets a size that nobody chose go on growing.
    Attr.Builder bare =
        asked.extra().isEmpty() && asked.isComplete()
            ? asked.toBuilder()
            : Attr.builder().set(Field.SIZE, asked.get(Field.SIZE));
    asked.fields().stream()
        .filter(field -> field != Field.SIZE)
        .forEach(field -> bare.set(field, 0));
    for (Field field : List.of(Field.TYPE, Field.CONFIG, Field.DISABLED)) {
      bare.set(field, asked.get(field));
    }
    Attr minimal = bare.build();
    IDENTITY.forEach(field -> bare.set(field, asked.get(field)));
    Attr kept = passes.test(bare.build()) ? bare.build() : minimal;
    if (!passes.test(kept)) {
      return Optional.empty();
    }
    for (Field field : asked.fields()) {
      for (long part : parts(field, asked.get(field))) {
        Attr more = kept.with(field, kept.get(field) | part);
        kept = more.equals(kept) || !passes.test(more) ? kept : more;
      }
    }
    // A frequency without its flag would be a period, and a flag without its frequency means
    // nothing.
    return Optional.of(
        kept.has(Field.FREQ) == kept.has(Field.SAMPLE_FREQ) || !asked.has(Field.FREQ)
            ? kept
            : kept.with(Field.FREQ, 0).with(Field.SAMPLE_FREQ, 0));
  }

  /** Says what {@link #strip} took away. */
  static String difference(Attr asked, Attr kept) {
    List<String> names = new ArrayList<>();
    for (Field field : asked.fields()) {
      long lost = asked.get(field) & ~kept.get(field);
      if (lost != 0) {
        names.add(
            MaskNames.of(field).map(mask -> mask.format(lost) + " in ").orElse("") + field.cName());
      }
    }
    if (!asked.extra().isEmpty()) {
      names.add("the bits that have no name");
    }
    return String.join(", ", names);
  }

  /** The bits of a mask can be kept one by one. */
  private static List<Long> parts(Field field, long value) {
    if (MaskNames.of(field).isEmpty()) {
      return List.of(value);
    }
    return IntStream.range(0, Long.SIZE)
        .mapToObj(bit -> value & (1L << bit))
        .filter(part -> part != 0)
        .toList();
  }
}
