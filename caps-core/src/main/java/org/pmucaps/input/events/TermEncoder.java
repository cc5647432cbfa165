package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.GenericEvents.Generic;
import org.pmucaps.input.events.WrittenTerm.Form;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** Turns an event's terms into bits of its attr. */
record TermEncoder(PerfPlatform platform) {
  private static final String SINKS = "sinks/";
  private static final int MOST_TERMS_LISTED = 16;

  /** Applies the terms of an event that names no PMU, and so has no formats. */
  void applyCommon(EventDraft event, List<WrittenTerm> terms) {
    for (WrittenTerm term : terms) {
      if (term.common() == null) {
        throw event.error(
            term,
            SafeText.quoted(term.name())
                + " is no term of every event, and this one names no PMU"
                + NearNames.hint(term.name(), CommonTerm.spellings()));
      }
      applyCommon(event, term, term.common());
    }
  }

  /** Applies terms on a PMU. As in perf, whole config words are assigned before any format. */
  void apply(EventDraft event, PmuVocabulary pmu, List<WrittenTerm> written) {
    if (pmu.pmu.type() == SysfsPmu.NO_TYPE) {
      String file = pmu.pmu.path("type");
      event.lacks(
          file + " is missing or holds no number",
          new Verdict.Missing("the type of " + pmu.pmu.name(), file));
      return;
    }
    event.on(pmu.pmu);
    if (pmu.termsReplace) {
      event.setWord(Field.CONFIG, TracePmus.defaultConfig(pmu.pmu));
    }
    List<WrittenTerm> terms = expand(event, pmu, written);
    for (int i = 0; i < terms.size(); i++) {
      WrittenTerm term = terms.get(i);
      if (term.common() != null) {
        applyCommon(event, term, term.common());
      } else if (term.form() == Form.RAW) {
        applyCommon(event, term, CommonTerm.CONFIG);
      }
    }
    for (int i = 0; i < terms.size(); i++) {
      WrittenTerm term = terms.get(i);
      if (term.form() == Form.DRIVER) {
        applySink(event, pmu.pmu, term);
      } else if (term.common() == null && term.form() != Form.RAW) {
        applyFormat(event, pmu, term, terms);
      }
    }
  }

  /** Replaces the event's name, if a term is one, with the terms that it stands for. */
  private static List<WrittenTerm> expand(
      EventDraft event, PmuVocabulary pmu, List<WrittenTerm> written) {
    List<WrittenTerm> terms = null;
    for (int i = 0; i < written.size(); i++) {
      WrittenTerm term = written.get(i);
      List<WrittenTerm> definition = definition(event, pmu, term);
      if (definition == null) {
        continue;
      }
      if (terms != null) {
        throw event.error(term, "only one of an event's terms can be the name of an event");
      }
      terms = new ArrayList<>(written.size() + definition.size());
      for (int j = 0; j < written.size(); j++) {
        if (j != i) {
          terms.add(written.get(j));
          continue;
        }
        for (WrittenTerm part : definition) {
          terms.add(part.standingFor(term));
        }
      }
    }
    return terms == null ? written : terms;
  }

  private static @Nullable List<WrittenTerm> definition(
      EventDraft event, PmuVocabulary pmu, WrittenTerm term) {
    String name;
    if (term.form() == Form.WORD && term.name().equalsIgnoreCase("event")) {
      name = term.word();
    } else if (term.form() == Form.RAW
        || (term.form() == Form.BARE && term.common() == null && pmu.format(term.name()) == null)) {
      name = term.name();
    } else {
      return null;
    }
    Alias alias = pmu.alias(name);
    if (alias == null) {
      Generic generic = GenericEvents.find(name);
      return generic == null ? null : definition(generic, pmu.pmu);
    }
    try {
      return pmu.definition(alias);
    } catch (SyntaxException malformed) {
      event.lacks(
          term, pmu.pmu.path("events/" + alias.name()) + " holds " + malformed.getMessage());
      return List.of();
    }
  }

  private static @Nullable List<WrittenTerm> definition(Generic generic, SysfsPmu pmu) {
    if (generic.type() == Attr.SOFTWARE ? pmu.type() != Attr.SOFTWARE : !pmu.isCore()) {
      return null;
    }
    return List.of(WrittenTerm.generic(generic, 0, 0));
  }

  private void applyCommon(EventDraft event, WrittenTerm term, CommonTerm common) {
    if (common.word != null) {
      event.setWord(common.word, term.number());
      event.mark(term.start(), term.end(), List.of(Field.Bits.of(common.word)));
      return;
    }
    switch (common) {
      case LEGACY_HARDWARE_CONFIG -> applyGeneric(event, term, Attr.HARDWARE);
      case LEGACY_CACHE_CONFIG -> applyGeneric(event, term, Attr.HW_CACHE);
      case NAME -> event.name = event.name == null ? term.word() : event.name;
      case CPU -> addCpus(event, term);
      default -> {
        event.addSampling(term);
        if (!term.fromAlias()) {
          event.mark(term.start(), term.end(), SamplingTerms.decidedBy(common));
        }
      }
    }
  }

  private void applyGeneric(EventDraft event, WrittenTerm term, int type) {
    SysfsPmu pmu = event.pmu;
    if (pmu == null || !pmu.isCore()) {
      throw event.error(term, term.name() + " needs a CPU's own PMU");
    }
    long extended = platform.hasExtendedTypes() ? pmu.type() << Integer.SIZE : 0;
    event.attr.set(Field.TYPE, type).set(Field.CONFIG, extended | term.number());
    event.mark(term.start(), term.end(), List.of(Field.Bits.of(Field.CONFIG)));
  }

  /** A {@code cpu} term names a CPU, a range, or a PMU whose CPUs are meant. */
  private void addCpus(EventDraft event, WrittenTerm term) {
    boolean isWord = term.form() == Form.WORD;
    SysfsPmu pmu = isWord ? platform.machine().pmus().get(term.word()) : null;
    try {
      CpuSet cpus =
          pmu != null
              ? platform.cpusOf(pmu)
              : CpuSet.parse(isWord ? term.word() : Long.toUnsignedString(term.number()));
      event.cpus = event.cpus == null ? cpus : CpuSet.parse(event.cpus + "," + cpus);
    } catch (InputException notCpus) {
      if (!isWord || TextCursor.isDigit(term.word().charAt(0))) {
        throw event.error(term, "cpu takes a CPU's number, a range such as 0-3, or a PMU's name");
      }
      event.lacks(term, "this machine has no PMU named " + SafeText.quoted(term.word()));
    }
  }

  private void applyFormat(
      EventDraft event, PmuVocabulary pmu, WrittenTerm term, List<WrittenTerm> all) {
    SysfsFormat format = pmu.format(term.name());
    if (format == null
        && term.form() == Form.BARE
        && !term.fromAlias()
        && (pmu.pmu.isCore() || pmu.pmu.isShared())
        && VendorNames.mayInclude(platform.machine(), term.name())) {
      event.lacks(term, VendorNames.notInFiles(term.name()), VendorNames.MISSING);
    } else if (format == null) {
      event.lacks(term, unknownTerm(pmu.pmu, term));
    } else if (term.form() == Form.WORD) {
      checkWord(event, pmu.pmu, term, all);
    } else if (term.form() == Form.BARE && format.max() != 1 && format.mask() != 0) {
      reject(event, term, term.name() + " needs a value: it is " + format.layout());
    } else if (Long.compareUnsigned(term.number(), format.max()) > 0) {
      reject(event, term, TermParser.outOfRange(term, format.max()));
    } else {
      long word = event.attr.get(format.field());
      long kept = pmu.termsReplace ? word & ~format.mask() : word;
      event.setWord(format.field(), kept | format.deposit(term.number()));
      event.mark(term.start(), term.end(), List.of(format.bits()));
    }
  }

  /** The one word that a format takes is an alias's {@code ?}, which another term must fill in. */
  private static void checkWord(
      EventDraft event, SysfsPmu pmu, WrittenTerm term, List<WrittenTerm> all) {
    if (term.word().equals("?")) {
      if (all.stream().noneMatch(t -> t.form() != Form.WORD && t.name().equals(term.name()))) {
        event.lacks(term, "this event needs a value for its parameter: add " + term.name() + "=N");
      }
    } else if (term.name().equals("event") && !TextCursor.isDigit(term.word().charAt(0))) {
      event.lacks(
          term,
          pmu.name()
              + " has no event "
              + SafeText.quoted(term.word())
              + NearNames.hint(term.word(), pmu.events().keySet()));
    } else {
      reject(event, term, TermParser.notANumber(term));
    }
  }

  /** A bad value is the user's slip, unless it is in the machine's own definition of an alias. */
  private static void reject(EventDraft event, WrittenTerm term, String reason) {
    if (!term.fromAlias()) {
      throw event.error(term, reason);
    }
    event.lacks(term, "this event's definition does not fit its PMU: " + reason);
  }

  private static String unknownTerm(SysfsPmu pmu, WrittenTerm term) {
    String name = SafeText.quoted(term.name());
    if (term.fromAlias()) {
      return "this event is defined with the term " + name + ", which " + pmu.name() + " lacks";
    }
    if (pmu.events().containsKey(term.name())) {
      return name + " is an event of " + pmu.name() + ", and takes no value";
    }
    List<String> known = new ArrayList<>(pmu.formats().keySet());
    known.addAll(CommonTerm.spellings());
    if (term.form() == Form.BARE) {
      known.addAll(pmu.events().keySet());
    }
    String hint = NearNames.hint(term.name(), known);
    if (hint.isEmpty() && !pmu.formats().isEmpty() && pmu.formats().size() <= MOST_TERMS_LISTED) {
      hint = "; its terms are " + String.join(", ", pmu.formats().keySet());
    }
    String kind = term.form() == Form.BARE ? "event or term " : "term ";
    return pmu.name() + " has no " + kind + name + hint;
  }

  /** Only CoreSight reads a driver term: the name of the sink whose id goes into config2. */
  private static void applySink(EventDraft event, SysfsPmu pmu, WrittenTerm term) {
    if (!pmu.name().equals(TracePmus.CORESIGHT)) {
      return;
    }
    OptionalLong id = Numbers.tryParse(pmu.files().getOrDefault(SINKS + term.name(), "").strip());
    if (id.isPresent()) {
      long mask = 0xffffffffL;
      event.setWord(Field.CONFIG2, event.attr.get(Field.CONFIG2) | (id.getAsLong() & mask));
      event.mark(term.start(), term.end(), List.of(new Field.Bits(Field.CONFIG2, mask)));
      return;
    }
    List<String> sinks =
        pmu.files().keySet().stream()
            .filter(file -> file.startsWith(SINKS))
            .map(file -> file.substring(SINKS.length()))
            .toList();
    String others = sinks.isEmpty() ? ", nor any other" : "; it has " + String.join(", ", sinks);
    event.lacks(term, pmu.name() + " has no sink " + SafeText.quoted(term.name()) + others);
  }
}
