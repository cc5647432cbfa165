package org.pmucaps.input.events;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.model.Verdict;

/** One event while it is being encoded. */
final class EventDraft {
  private static final List<Field.Bits> TYPE = List.of(Field.Bits.of(Field.TYPE));
  private static final List<Field.Bits> TYPE_AND_CONFIG =
      List.of(Field.Bits.of(Field.TYPE), Field.Bits.of(Field.CONFIG));

  final String text;
  final Spec spec;
  final Attr.Builder attr = Attr.builder();

  /** The PMU that was asked for; null where the type alone says it, as for a raw event. */
  @Nullable SysfsPmu pmu;

  @Nullable String name;
  @Nullable CpuSet cpus;
  Event.@Nullable Problem problem;

  /** Whether its text stands for other events too, on other PMUs. */
  boolean oneOfSeveral;

  boolean staysPut;
  boolean retireLatency;

  private final List<Event.Term> marks = new ArrayList<>(6);
  private List<WrittenTerm> sampling = List.of();
  private Set<Event.Hint> hints = Set.of();

  EventDraft(String text, Spec spec) {
    this.text = text;
    this.spec = spec;
  }

  /** Gives it the type and config that its head stands for. */
  EventDraft is(long type, long config) {
    attr.set(Field.TYPE, type).set(Field.CONFIG, config);
    mark(spec.start(), spec.headEnd(), TYPE_AND_CONFIG);
    return this;
  }

  /** Gives it the type of the PMU that its head stands for. */
  void on(SysfsPmu named) {
    pmu = named;
    attr.set(Field.TYPE, named.type());
    mark(spec.start(), spec.headEnd(), TYPE);
  }

  /** Records which bits a part of the text decides. */
  void mark(int start, int end, List<Field.Bits> bits) {
    marks.add(new Event.Term(start, end, bits));
  }

  /** Sets a config word. A zero is left unset, so that it does not make the attr larger. */
  void setWord(Field word, long value) {
    if (value != attr.get(word)) {
      attr.set(word, value);
    }
  }

  void hint(Event.Hint hint) {
    Set<Event.Hint> more = EnumSet.of(hint);
    more.addAll(hints);
    hints = more;
  }

  void addSampling(WrittenTerm term) {
    if (sampling.isEmpty()) {
      sampling = new ArrayList<>(2);
    }
    sampling.add(term);
  }

  /** Records that the machine lacks what the head names. */
  EventDraft lacks(String message, Verdict.@Nullable Missing missing) {
    problem = new Event.Problem(message, spec.start(), spec.headEnd(), missing);
    return this;
  }

  /** Records that the machine lacks what a term names, unless an earlier fault is known. */
  void lacks(WrittenTerm term, String message) {
    lacks(term, message, null);
  }

  void lacks(WrittenTerm term, String message, Verdict.@Nullable Missing missing) {
    if (problem == null) {
      problem = new Event.Problem(message, term.start(), term.end(), missing);
    }
  }

  /** Records that what the machine seems to lack may be among the files that were not read. */
  void doubtProblem(Verdict.Missing gap) {
    if (problem != null && problem.missing() == null) {
      String message = "as far as it was read, " + problem.message();
      problem = new Event.Problem(message, problem.start(), problem.end(), gap);
    }
  }

  SyntaxException error(WrittenTerm term, String reason) {
    return TextCursor.fault(text, term.start(), term.end(), reason);
  }

  Event toEvent() {
    String shown = name != null ? name : text.substring(spec.start(), spec.end());
    Event.Source source = new Event.Source(text, spec.start(), spec.end(), shown, marks);
    return new Event(attr.build(), pmu == null ? null : pmu.name(), source, hints, problem);
  }

  /** Returns the event with all that its text says applied to the attr. */
  Event toEvent(PerfPlatform platform) {
    return sampling.isEmpty() && hints.isEmpty() ? toEvent() : toSelector(platform).encoded();
  }

  Selector toSelector(PerfPlatform platform) {
    return new Selector(
        toEvent(), new SamplingTerms(sampling, platform), cpus, oneOfSeveral, retireLatency);
  }

  /** Returns an event that nobody wrote, placed at this one and with its hints. */
  EventDraft companion(String otherName, long config) {
    EventDraft other = new EventDraft(text, spec).is(attr.get(Field.TYPE), config);
    Attr mine = attr.build();
    for (Field field : mine.fields()) {
      if (field.word() == Field.DISABLED.word()) {
        other.attr.set(field, mine.get(field));
      }
    }
    other.name = otherName;
    other.pmu = pmu;
    other.cpus = cpus;
    other.hints = hints;
    return other;
  }
}
