/**
 * Predicts what Linux's {@code perf_event_open} will answer. Start at {@code
 * org.pmucaps.Preflight}.
 */
@SuppressWarnings("requires-automatic")
module org.pmucaps {
  requires com.google.gson;
  requires org.apache.commons.io;
  requires static toml4j; // for compiling: the jar holds a copy
  requires static transitive org.jspecify;

  exports org.pmucaps;
  exports org.pmucaps.model;
}
