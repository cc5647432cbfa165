package org.pmucaps.input.events;

import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;

/**
 * An event with what its string says beyond the attr, for those who lay out its opens.
 *
 * @param event the event, without its sampling terms and the modifier {@code P}
 * @param sampling the terms that {@code perf record} applies after its own options
 * @param cpus the CPUs of its {@code cpu} terms, if it has any
 * @param oneOfSeveral whether the same text stands for events on other PMUs too
 * @param retireLatency whether it has the modifier {@code R}
 */
public record Selector(
    Event event,
    SamplingTerms sampling,
    @Nullable CpuSet cpus,
    boolean oneOfSeveral,
    boolean retireLatency) {
  /** Returns the event as {@link EventEncoder#encode} gives it. */
  public Event encoded() {
    Attr.Builder attr = event.partialAttr().toBuilder();
    sampling.applyAlone(attr);
    if (event.hints().contains(Event.Hint.MAX_PRECISE)) {
      attr.set(Field.PRECISE_IP, Field.PRECISE_IP.max());
    }
    return event.with(attr.build());
  }
}
