package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.SamplingTerms;
import org.pmucaps.input.events.Selector;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.model.Verdict;

/** One event while perf's options are applied to it. */
final class Counter {

  private static final long DUMMY = GenericEvent.DUMMY.config();
  private static final long BPF_OUTPUT = 10;

  final Selector selector;
  final Attr.Builder attr;
  final @Nullable SysfsPmu pmu;

  private Event.@Nullable Problem problem;

  boolean inCgroup;
  long addressFilters;

  /** Whether it reports the target's processes and mappings. */
  boolean tracks;

  /** Whether it starts at once, and not when the target does. */
  boolean immediate;

  /** Whether it covers every CPU and process, whatever the target. */
  boolean everywhere;

  /** Whether call chains, branches, registers and raw data are left out of its samples. */
  boolean bareSamples;

  Counter(Selector selector, PerfHost host) {
    this.selector = selector;
    this.problem = selector.event().problem();
    this.attr = selector.event().partialAttr().toBuilder().set(Field.SIZE, host.perf().attrSize());
    String named = selector.event().pmu();
    long type = attr.get(Field.TYPE);
    this.pmu =
        (named != null ? host.machine().pmu(named) : host.machine().pmuOfType(type)).orElse(null);
    // These fire on each occurrence, so perf samples every one unless told otherwise.
    if (type == Attr.TRACEPOINT || isSoftware(BPF_OUTPUT)) {
      Samples.add(attr, "RAW", "TIME", "CPU", "PERIOD");
      attr.set(Field.SAMPLE_PERIOD, 1);
    } else if (type == Attr.BREAKPOINT) {
      attr.set(Field.SAMPLE_PERIOD, 1);
    }
  }

  /** Returns an event that counts nothing and only carries records about the target. */
  static Counter dummy(String text, PerfHost host) {
    Counter dummy = new Counter(host.encoder().selectAsPerf(text, host.perf()).get(0).get(0), host);
    dummy.attr.set(Field.SAMPLE_PERIOD, 1);
    return dummy;
  }

  /** Returns the dummy event that perf adds beside the user's. */
  static Counter sideDummy(PerfHost host, boolean everywhere) {
    Counter dummy = dummy("dummy:uH", host);
    dummy.everywhere = everywhere;
    dummy.bareSamples = true;
    return dummy;
  }

  /** Returns an event that stands for something that may open nothing at all. */
  static Event withoutAttr(String name, String why, Verdict.@Nullable Missing missing) {
    Attr nothing = Attr.builder().unknown(Field.TYPE).build();
    Event.Source source = new Event.Source(name, 0, name.length(), name, List.of());
    return new Event(
        nothing, null, source, Set.of(), new Event.Problem(why, 0, name.length(), missing));
  }

  /** Returns a counter for events that only perf's own tables can name. */
  static Counter unlisted(String name, String why, Verdict.Missing missing, PerfHost host) {
    SamplingTerms none = new SamplingTerms(List.of(), host.platform());
    return new Counter(
        new Selector(
            withoutAttr(name, why, missing).with(Attr.builder().build()), none, null, false, false),
        host);
  }

  String name() {
    Event.Source source = selector.event().source();
    return source == null ? "" : source.name();
  }

  boolean has(Event.Hint hint) {
    return selector.event().hints().contains(hint);
  }

  boolean isDummy() {
    return isSoftware(DUMMY);
  }

  private boolean isSoftware(long config) {
    return attr.get(Field.TYPE) == Attr.SOFTWARE && attr.get(Field.CONFIG) == config;
  }

  void set(Field flag, boolean on) {
    attr.set(flag, on ? 1 : 0);
  }

  /** Applies {@code --all-user} and {@code --all-kernel}. */
  void restrictLevels(Arguments arguments) {
    if (arguments.has("all-user") || arguments.has("all-kernel")) {
      set(Field.EXCLUDE_USER, arguments.has("all-kernel"));
      set(Field.EXCLUDE_KERNEL, !arguments.has("all-kernel"));
    }
  }

  Event toEvent() {
    Event event = selector.event();
    return new Event(attr.build(), event.pmu(), event.source(), event.hints(), problem);
  }

  /** Gives it a problem that perf has and the encoder has not, unless it has one. */
  void lacks(String why, Verdict.@Nullable Missing missing) {
    Event.Source source = selector.event().source();
    if (problem == null && source != null) {
      problem = new Event.Problem(why, source.start(), source.end(), missing);
    }
  }
}
