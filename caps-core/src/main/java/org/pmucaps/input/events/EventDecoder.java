package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.GenericEvents.Generic;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.text.Numbers;

/**
 * Turns attrs into event strings. It prefers a generic name to an alias, an alias to formats, and
 * formats to numbers, and among equals the shortest. Each string is encoded again before it is
 * given out, so it certainly means that event on this machine. Safe to share between threads.
 */
public final class EventDecoder {
  private static final long LOW_HALF = 0xffffffffL;

  private final EventEncoder encoder;
  private final Map<String, PmuSpellings> byPmu = new ConcurrentHashMap<>();

  public EventDecoder(EventEncoder encoder) {
    this.encoder = encoder;
  }

  /** Returns the string that says as much of an attr as a string can. */
  public Decoded decode(Attr attr) {
    boolean isTracepoint = attr.get(Field.TYPE) == Attr.TRACEPOINT;
    Spelling spelling = spell(attr);
    List<String> terms = SamplingSpellings.terms(attr, encoder.platform(), isTracepoint);
    Decoded lean = decoded(attr, spelling, terms);
    if (lean.settings().isEmpty()) {
      return lean;
    }
    terms.addAll(SamplingSpellings.routineTerms(attr, isTracepoint));
    Decoded full = decoded(attr, spelling, terms);
    return full.settings().isEmpty() ? full : lean;
  }

  /**
   * Decodes an event that may come from another machine. If this one lacks its PMU, the string has
   * the PMU's name and whole config words, which is what would encode to it there.
   */
  public Decoded decode(Event event) {
    Attr attr = event.partialAttr();
    if (!attr.knows(Field.TYPE) || !attr.knows(Field.CONFIG)) {
      return new Decoded("?", "", Map.of(), List.of());
    }
    if (event.problem() == null || event.pmu() == null) {
      return decode(attr);
    }
    List<String> words = laterWords(attr);
    String config = "config=" + Numbers.hex(attr.get(Field.CONFIG));
    words.add(0, generic(attr).map(Generic::name).orElse(config));
    List<String> terms = SamplingSpellings.terms(attr, encoder.platform(), false);
    Decoded here = decoded(attr, numeric(attr), terms);
    String there = Spelling.onPmu(event.pmu(), words).with(terms);
    return new Decoded(there, here.modifiers(), here.settings(), List.of());
  }

  /** Returns the string with no sampling terms, which {@code perf stat} takes too. */
  public Decoded decodeForCounting(Attr attr) {
    // The PMU's alias of a generic name counts the same, and only the newest perf has the exact
    // term.
    Optional<Spelling> byName =
        extendedPmu(attr)
            .flatMap(
                core ->
                    generic(attr).map(event -> Spelling.onPmu(core.name(), List.of(event.name()))));
    if (byName.isPresent() && laterWords(attr).isEmpty()) {
      return decoded(attr, byName.get(), List.of());
    }
    return decoded(attr, spell(attr), List.of());
  }

  /** Returns the string of a group, such as {@code {cycles,instructions}:u}. */
  public String group(List<Attr> attrs) {
    return Decoded.group(attrs.stream().map(this::decode).toList());
  }

  /** Returns the generic event of an attr, with the kind of core that its config may name. */
  public Optional<String> genericName(Attr attr) {
    return generic(attr)
        .map(event -> event.name() + extendedPmu(attr).map(pmu -> " on " + pmu.name()).orElse(""));
  }

  private Decoded decoded(Attr attr, Spelling spelling, List<String> terms) {
    String event = spelling.with(terms);
    String modifiers = SamplingSpellings.modifiers(attr);
    String text = new Decoded(event, modifiers, Map.of(), List.of()).text();
    Attr encoded = sole(encoder, text).orElseThrow().attr();
    Map<Field, Long> settings = new EnumMap<>(Field.class);
    for (Field field : attr.fields()) {
      if (field != Field.SIZE && attr.get(field) != encoded.get(field)) {
        settings.put(field, attr.get(field));
      }
    }
    List<Field.Bits> unnamed = ownPmu(attr).map(pmu -> on(pmu).unnamed(attr)).orElse(List.of());
    return new Decoded(event, modifiers, Collections.unmodifiableMap(settings), unnamed);
  }

  private Spelling spell(Attr attr) {
    for (Spelling spelling : namedSpellings(attr)) {
      // Slashes can change a name's meaning, as when an alias is also the stem of a PMU's name.
      if (means(spelling.with(List.of()), attr) && means(spelling.with(List.of("nr")), attr)) {
        return spelling;
      }
    }
    return numeric(attr);
  }

  private boolean means(String text, Attr attr) {
    return sole(encoder, text).filter(event -> isSameEvent(event.attr(), attr)).isPresent();
  }

  private static Spelling numeric(Attr attr) {
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    String head =
        type == Attr.RAW ? "r" + Long.toHexString(config) : type + ":" + Numbers.hex(config);
    return Spelling.of(head, laterWords(attr));
  }

  private List<Spelling> namedSpellings(Attr attr) {
    long type = attr.get(Field.TYPE);
    if (type == Attr.TRACEPOINT) {
      return Tracepoints.name(encoder.machine(), attr.get(Field.CONFIG)).stream()
          .map(name -> Spelling.of(name, List.of()))
          .toList();
    } else if (type == Attr.BREAKPOINT) {
      return breakpoints(attr);
    } else if (type < Attr.RAW) {
      return generic(attr).map(event -> generics(attr, event)).orElse(List.of());
    }
    return ownPmu(attr).map(pmu -> on(pmu).of(attr)).orElse(List.of());
  }

  private List<Spelling> generics(Attr attr, Generic event) {
    Optional<SysfsPmu> core = extendedPmu(attr);
    if (core.isEmpty()) {
      return List.of(Spelling.of(event.name(), laterWords(attr)));
    }
    // On a PMU, a name means the PMU's own alias if it has one, so another name may be needed.
    List<String> names = new ArrayList<>(List.of(event.name()));
    names.addAll(GenericEvents.otherNames(event));
    String kind = event.type() == Attr.HARDWARE ? "hardware" : "cache";
    names.add("legacy-" + kind + "-config=" + event.config());
    List<Spelling> spellings = new ArrayList<>();
    for (String name : names) {
      List<String> terms = laterWords(attr);
      terms.add(0, name);
      spellings.add(Spelling.onPmu(core.get().name(), terms));
    }
    return spellings;
  }

  private static List<Spelling> breakpoints(Attr attr) {
    String address = "mem:" + Numbers.hex(attr.get(Field.BP_ADDR));
    String length = "/" + Long.toUnsignedString(attr.get(Field.BP_LEN));
    StringBuilder access = new StringBuilder(":");
    for (int bit = 0; bit < EventParser.ACCESS_LETTERS.length(); bit++) {
      if ((attr.get(Field.BP_TYPE) & (1L << bit)) != 0) {
        access.append(EventParser.ACCESS_LETTERS.charAt(bit));
      }
    }
    return List.of(address, address + length, address + access, address + length + access).stream()
        .map(head -> Spelling.of(head, List.of()))
        .toList();
  }

  private static Optional<Generic> generic(Attr attr) {
    long type = attr.get(Field.TYPE);
    long config = attr.get(Field.CONFIG);
    return GenericEvents.of(type, type == Attr.SOFTWARE ? config : config & LOW_HALF);
  }

  private Optional<SysfsPmu> extendedPmu(Attr attr) {
    long type = attr.get(Field.CONFIG) >>> Integer.SIZE;
    return type == 0 ? Optional.empty() : encoder.machine().pmuOfType(type);
  }

  /** Returns the PMU whose formats describe an attr. */
  private Optional<SysfsPmu> ownPmu(Attr attr) {
    long type = attr.get(Field.TYPE);
    return type < Attr.RAW || type == Attr.BREAKPOINT
        ? Optional.empty()
        : encoder.machine().pmuOfType(type);
  }

  private PmuSpellings on(SysfsPmu pmu) {
    return byPmu.computeIfAbsent(pmu.name(), name -> new PmuSpellings(pmu, encoder));
  }

  /** Returns terms for the config words after the first. */
  private static List<String> laterWords(Attr attr) {
    List<String> terms = new ArrayList<>();
    for (Field word : PmuSpellings.WORDS) {
      if (word != Field.CONFIG && attr.has(word)) {
        terms.add(word.cName() + "=" + Numbers.hex(attr.get(word)));
      }
    }
    return terms;
  }

  private static boolean isSameEvent(Attr encoded, Attr wanted) {
    return encoded.get(Field.TYPE) == wanted.get(Field.TYPE)
        && (!encoded.has(Field.BP_TYPE) || encoded.get(Field.BP_TYPE) == wanted.get(Field.BP_TYPE))
        && PmuSpellings.WORDS.stream().allMatch(word -> encoded.get(word) == wanted.get(word));
  }

  /** Returns the event that a string stands for, if it stands for exactly one that exists. */
  static Optional<Event> sole(EventEncoder encoder, String text) {
    try {
      List<List<Event>> groups = encoder.encode(text);
      Event first = groups.get(0).get(0);
      boolean alone = groups.size() == 1 && groups.get(0).size() == 1;
      return alone && first.problem() == null ? Optional.of(first) : Optional.empty();
    } catch (SyntaxException notWritable) {
      // Some names that sysfs allows, such as one with a colon, are not perf's syntax.
      return Optional.empty();
    }
  }
}
