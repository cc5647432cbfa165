package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** Writes config words with the aliases and formats of one PMU. */
final class PmuSpellings {
  static final List<Field> WORDS =
      List.of(Field.CONFIG, Field.CONFIG1, Field.CONFIG2, Field.CONFIG3, Field.CONFIG4);

  private final SysfsPmu pmu;
  private final List<SysfsFormat> formats;
  private final List<Named> aliases = new ArrayList<>();
  private final Attr plain;

  /** An alias, the attr that it encodes to, and the bits that it decides. */
  private record Named(String name, Attr attr, List<Field.Bits> decided) {}

  PmuSpellings(SysfsPmu pmu, EventEncoder encoder) {
    this.pmu = pmu;
    this.formats =
        pmu.formats().values().stream()
            .filter(format -> CommonTerm.named(format.name()) == null)
            .toList();
    this.plain = Attr.builder().set(Field.CONFIG, TracePmus.defaultConfig(pmu)).build();
    for (String name : pmu.events().keySet()) {
      Optional<Event> event = EventDecoder.sole(encoder, pmu.name() + "/" + name + "/");
      if (event.isPresent() && event.get().source() != null) {
        List<Field.Bits> decided =
            event.get().source().terms().stream().flatMap(term -> term.bits().stream()).toList();
        aliases.add(new Named(name, event.get().attr(), decided));
      }
    }
  }

  /** Returns spellings, best first: by an alias, then by formats; the shorter within each kind. */
  List<Spelling> of(Attr attr) {
    List<Spelling> exact = new ArrayList<>();
    List<Spelling> refined = new ArrayList<>();
    for (Named alias : aliases) {
      if (alias.decided().stream().allMatch(bits -> agree(attr, alias.attr(), bits))) {
        List<String> more = terms(attr, alias.attr());
        if (more.stream().noneMatch(PmuSpellings::makesAnotherEvent)) {
          List<Spelling> kind = more.isEmpty() ? exact : refined;
          if (GenericEvents.find(alias.name()) == null) {
            kind.add(Spelling.of(alias.name(), more));
          }
          List<String> terms = new ArrayList<>(more);
          terms.add(0, alias.name());
          kind.add(Spelling.onPmu(pmu.name(), terms));
        }
      }
    }
    exact.sort(Comparator.comparingInt(Spelling::length));
    refined.sort(Comparator.comparingInt(Spelling::length));
    exact.addAll(refined);
    exact.add(Spelling.onPmu(pmu.name(), terms(attr, plain)));
    return exact;
  }

  /** Returns the set bits that no format names; none if the PMU describes no format at all. */
  List<Field.Bits> unnamed(Attr attr) {
    List<Field.Bits> unnamed = new ArrayList<>();
    for (Field word : WORDS) {
      long rest = attr.get(word);
      for (SysfsFormat format : pmu.formats().values()) {
        rest &= format.field() == word ? ~format.mask() : -1;
      }
      if (rest != 0 && !pmu.formats().isEmpty()) {
        unnamed.add(new Field.Bits(word, rest));
      }
    }
    return unnamed;
  }

  private static boolean makesAnotherEvent(String term) {
    return term.startsWith("event") || term.startsWith("umask") || term.startsWith("config=");
  }

  private static boolean agree(Attr left, Attr right, Field.Bits bits) {
    return ((left.get(bits.field()) ^ right.get(bits.field())) & bits.mask()) == 0;
  }

  /** Returns the terms that turn one attr's config words into another's. */
  private List<String> terms(Attr wanted, Attr base) {
    List<String> terms = new ArrayList<>();
    for (Field word : WORDS) {
      long value = wanted.get(word);
      List<SysfsFormat> chosen = new ArrayList<>();
      long rest = value ^ base.get(word);
      for (Optional<SysfsFormat> next = best(wanted, word, rest);
          next.isPresent();
          next = best(wanted, word, rest)) {
        chosen.add(next.get());
        rest &= ~next.get().mask();
      }
      if (rest != 0) {
        terms.add(word.cName() + "=" + Numbers.hex(value));
        continue;
      }
      chosen.sort(Comparator.comparingInt(format -> Long.numberOfTrailingZeros(format.mask())));
      chosen.forEach(format -> terms.add(term(format, format.extract(value))));
    }
    return terms;
  }

  /** Picks the format that covers most of some bits. Formats may overlap. */
  private Optional<SysfsFormat> best(Attr attr, Field word, long bits) {
    String extraRegister = intelExtraRegister(attr);
    return formats.stream()
        .filter(format -> format.field() == word && (format.mask() & bits) != 0)
        .min(
            Comparator.<SysfsFormat>comparingInt(format -> -Long.bitCount(format.mask() & bits))
                .thenComparing(format -> !format.name().equals(extraRegister))
                .thenComparing(format -> !format.name().equals("event"))
                .thenComparingInt(format -> Long.bitCount(format.mask()))
                .thenComparingInt(format -> format.name().length()));
  }

  /** Three of Intel's formats share config1, and the event code says which register it fills. */
  private static String intelExtraRegister(Attr attr) {
    return switch ((int) attr.get(Field.CONFIG) & 0xff) {
      case 0xcd, 0xd0 -> "ldlat";
      case 0xc6, 0xad -> "frontend";
      default -> "offcore_rsp";
    };
  }

  private static String term(SysfsFormat format, long value) {
    if (format.max() == 1 && value == 1) {
      return format.name();
    }
    boolean isCode = format.name().equals("event") || format.name().equals("umask");
    boolean isDigit = Long.compareUnsigned(value, 10) < 0;
    return format.name() + "=" + (isDigit && !isCode ? Long.toString(value) : Numbers.hex(value));
  }
}
