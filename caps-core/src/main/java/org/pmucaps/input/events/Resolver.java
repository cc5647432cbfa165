package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.GenericEvents.Generic;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** Finds the events of one machine that a written event stands for. */
final class Resolver {
  private static final int READ_AND_WRITE = 3;
  private static final int EXECUTE = 4;
  private static final int DATA_LENGTH = 4;
  private static final List<Field.Bits> BREAKPOINT =
      List.of(
          Field.Bits.of(Field.BP_ADDR), Field.Bits.of(Field.BP_LEN), Field.Bits.of(Field.BP_TYPE));

  private final PerfPlatform platform;
  private final PmuIndex pmus;
  private final TermEncoder terms;
  private final TracepointResolver tracepoints;

  Resolver(PerfPlatform platform) {
    this.platform = platform;
    this.pmus = platform.pmus();
    this.terms = new TermEncoder(platform);
    this.tracepoints = new TracepointResolver(platform.machine());
  }

  /**
   * Adds the events that a spec stands for: none for a value that perf computes itself.
   *
   * @param sysfsFirst whether a PMU's alias wins over the generic event of the same name
   */
  void resolve(String text, Spec spec, boolean sysfsFirst, List<EventDraft> out) {
    if (spec.head() instanceof Spec.Name named) {
      resolveName(text, spec, named.name(), sysfsFirst, out);
      return;
    }
    int first = out.size();
    if (spec.head() instanceof Spec.Numeric numeric) {
      out.add(new EventDraft(text, spec).is(numeric.type(), numeric.config()));
    } else if (spec.head() instanceof Spec.Breakpoint breakpoint) {
      out.add(breakpoint(new EventDraft(text, spec), breakpoint));
    } else if (spec.head() instanceof Spec.Tracepoint tracepoint) {
      tracepoints.resolve(text, spec, tracepoint.pattern(), out);
    }
    for (int i = first; i < out.size(); i++) {
      terms.applyCommon(out.get(i), spec.termsOrNone());
    }
  }

  private EventDraft breakpoint(EventDraft event, Spec.Breakpoint written) {
    int access = written.access() == 0 ? READ_AND_WRITE : written.access();
    long usualLength = access == EXECUTE ? platform.instructionLength() : DATA_LENGTH;
    event
        .is(Attr.BREAKPOINT, 0)
        .attr
        .set(Field.BP_ADDR, written.address())
        .set(Field.BP_LEN, written.length() == 0 ? usualLength : written.length())
        .set(Field.BP_TYPE, access);
    event.mark(event.spec.start(), event.spec.headEnd(), BREAKPOINT);
    return event;
  }

  private void resolveName(
      String text, Spec spec, String name, boolean sysfsFirst, List<EventDraft> out) {
    PmuVocabulary exact = spec.terms() == null ? null : pmus.named(name);
    if (exact != null) {
      EventDraft event = new EventDraft(text, spec);
      terms.apply(event, exact, spec.termsOrNone());
      out.add(event);
      return;
    }
    Generic generic = GenericEvents.find(name);
    if (generic != null) {
      resolveGeneric(text, spec, generic, sysfsFirst, out);
      return;
    }
    List<PmuVocabulary> matching = spec.terms() == null ? List.of() : pmus.matching(name);
    if (!matching.isEmpty()) {
      onEach(text, spec, matching, spec.termsOrNone(), out);
      return;
    }
    List<PmuVocabulary> offering = pmus.offering(name);
    if (!offering.isEmpty()) {
      onEach(text, spec, offering, termsWithName(spec, name), out);
    } else if (!isToolValue(name)) {
      // With no term, or with a PMU's own, it is written as a PMU is.
      boolean isEvent =
          spec.terms() == null
              ? pmus.matching(name).isEmpty()
              : !spec.terms().isEmpty()
                  && (name.contains(".")
                      || spec.terms().stream()
                          .allMatch(term -> term.common() != null && term.common().word == null));
      EventDraft event = new EventDraft(text, spec);
      out.add(
          isEvent && VendorNames.mayInclude(platform.machine(), name)
              ? event.lacks(VendorNames.notInFiles(name), VendorNames.MISSING)
              : event.lacks(unknownName(spec, name), null));
    }
  }

  private void resolveGeneric(
      String text, Spec spec, Generic generic, boolean sysfsFirst, List<EventDraft> out) {
    List<PmuVocabulary> cores = generic.type() == Attr.SOFTWARE ? List.of() : pmus.cores();
    boolean common = true;
    for (WrittenTerm term : spec.termsOrNone()) {
      common &= term.common() != null;
    }
    if (cores.isEmpty() && !common && generic.type() != Attr.SOFTWARE) {
      String message = "these terms need a CPU's own PMU, and this machine has none";
      out.add(new EventDraft(text, spec).lacks(message, null));
    } else if (cores.isEmpty() || (cores.size() == 1 && common && !sysfsFirst)) {
      EventDraft event = new EventDraft(text, spec).is(generic.type(), generic.config());
      terms.applyCommon(event, spec.termsOrNone());
      out.add(event);
    } else if (sysfsFirst || !common) {
      // Formats only make sense on the PMU's own encoding, so they call for its alias too.
      String name = ((Spec.Name) spec.head()).name();
      onEach(text, spec, cores, termsWithName(spec, name), out);
    } else {
      List<WrittenTerm> all = new ArrayList<>(spec.termsOrNone());
      all.add(0, WrittenTerm.generic(generic, spec.start(), spec.headEnd()));
      onEach(text, spec, cores, all, out);
    }
  }

  private static List<WrittenTerm> termsWithName(Spec spec, String name) {
    WrittenTerm alias = WrittenTerm.bare(name, spec.start(), spec.headEnd());
    if (spec.termsOrNone().isEmpty()) {
      return List.of(alias);
    }
    // perf puts the name last, which lets an alias's period win over the user's.
    List<WrittenTerm> all = new ArrayList<>(spec.termsOrNone());
    all.add(alias);
    return all;
  }

  /** As in perf, a PMU that cannot take the terms is passed over, unless none can. */
  private void onEach(
      String text,
      Spec spec,
      List<PmuVocabulary> candidates,
      List<WrittenTerm> written,
      List<EventDraft> out) {
    int first = out.size();
    EventDraft lacking = null;
    SyntaxException malformed = null;
    for (PmuVocabulary pmu : candidates) {
      EventDraft event = new EventDraft(text, spec);
      try {
        terms.apply(event, pmu, written);
        if (event.problem == null) {
          out.add(event);
        } else if (lacking == null) {
          lacking = event;
        }
      } catch (SyntaxException fault) {
        malformed = malformed == null ? fault : malformed;
      }
    }
    if (out.size() == first && malformed != null) {
      throw malformed;
    } else if (out.size() == first && lacking != null) {
      out.add(lacking);
    }
    for (int i = first; out.size() > first + 1 && i < out.size(); i++) {
      out.get(i).oneOfSeveral = true;
    }
  }

  private static boolean isToolValue(String name) {
    return switch (name) {
      case "duration_time",
          "user_time",
          "system_time",
          "has_pmem",
          "num_cores",
          "num_cpus",
          "num_cpus_online",
          "num_dies",
          "num_packages",
          "smt_on",
          "system_tsc_freq",
          "core_wide",
          "target_cpu" ->
          true;
      default -> false;
    };
  }

  private String unknownName(Spec spec, String name) {
    String quoted = SafeText.quoted(name);
    if (spec.terms() == null && !pmus.matching(name).isEmpty()) {
      return quoted + " is a PMU, not an event: write " + name + "/TERMS/";
    }
    List<String> known = new ArrayList<>();
    GenericEvents.all().forEach(generic -> known.add(generic.name()));
    for (PmuVocabulary pmu : pmus.all()) {
      known.addAll(pmu.pmu.events().keySet());
      if (spec.terms() != null) {
        known.add(pmu.pmu.name());
      }
    }
    String hint = NearNames.hint(name, known);
    if (name.matches("cpu(_core|_atom)?|armv\\d_.*")) {
      List<String> cores = pmus.cores().stream().map(core -> core.pmu.name()).toList();
      hint = cores.isEmpty() ? "" : "; its CPUs have " + String.join(" and ", cores);
    }
    return "this machine has no "
        + (spec.terms() == null ? "event " : "PMU or event ")
        + quoted
        + hint;
  }
}
