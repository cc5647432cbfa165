package org.pmucaps.input.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One event as it is written, before any machine is asked what it means.
 *
 * @param terms what stands between its slashes; null if it has none
 * @param headEnd the index after the part before the slashes and the modifiers
 */
record Spec(
    Head head,
    @Nullable List<WrittenTerm> terms,
    Modifiers modifiers,
    int start,
    int headEnd,
    int end) {
  List<WrittenTerm> termsOrNone() {
    return terms == null ? List.of() : terms;
  }

  /** The part that says which event is meant. */
  sealed interface Head {}

  /** A PMU, a pattern of PMUs, or an event's name. */
  record Name(String name) implements Head {}

  /** {@code rNNN} or {@code TYPE:CONFIG}. */
  record Numeric(long type, long config) implements Head {}

  /** {@code subsystem:name}, either of which may be a pattern. */
  record Tracepoint(String pattern) implements Head {}

  /** {@code mem:ADDRESS/LENGTH:ACCESS}, with zero for what is left out. */
  record Breakpoint(long address, long length, int access) implements Head {}

  /** The events of one pair of braces, or one event outside any. */
  record Group(List<Spec> events, boolean braced, Modifiers modifiers) {}
}
