package org.pmucaps.input.perfcmd;

import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.Selector;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;

/** One event while perf's options are applied to it. */
final class Counter {
  /** The size of perf 7.3's own {@code struct perf_event_attr}. */
  static final int ATTR_SIZE = 144;

  private static final long DUMMY = 9;
  private static final long BPF_OUTPUT = 10;

  final Selector selector;
  final Attr.Builder attr;
  final @Nullable SysfsPmu pmu;

  boolean inCgroup;

  /** Whether it reports the target's processes and mappings. */
  boolean tracks;

  /** Whether it starts at once, and not when the target does. */
  boolean immediate;

  /** Whether it covers every CPU and process, whatever the target. */
  boolean everywhere;

  /** Whether call chains, branches, registers and raw data are left out of its samples. */
  boolean bareSamples;

  Counter(Selector selector, EventEncoder encoder) {
    this.selector = selector;
    this.attr = selector.event().partialAttr().toBuilder().set(Field.SIZE, ATTR_SIZE);
    String named = selector.event().pmu();
    long type = attr.get(Field.TYPE);
    this.pmu =
        (named != null ? encoder.machine().pmu(named) : encoder.machine().pmuOfType(type))
            .orElse(null);
    // These fire on each occurrence, so perf samples every one unless told otherwise.
    if (type == Attr.TRACEPOINT || isSoftware(BPF_OUTPUT)) {
      Samples.add(attr, "RAW", "TIME", "CPU", "PERIOD");
      attr.set(Field.SAMPLE_PERIOD, 1);
    } else if (type == Attr.BREAKPOINT) {
      attr.set(Field.SAMPLE_PERIOD, 1);
    }
  }

  /** Returns an event that counts nothing and only carries records about the target. */
  static Counter dummy(String text, EventEncoder encoder) {
    Counter dummy = new Counter(encoder.selectAsPerf(text).get(0).get(0), encoder);
    dummy.attr.set(Field.SAMPLE_PERIOD, 1);
    return dummy;
  }

  /** Returns the dummy event that perf adds beside the user's. */
  static Counter sideDummy(EventEncoder encoder, boolean everywhere) {
    Counter dummy = dummy("dummy:uH", encoder);
    dummy.everywhere = everywhere;
    dummy.bareSamples = true;
    return dummy;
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
    return selector.event().with(attr.build());
  }
}
