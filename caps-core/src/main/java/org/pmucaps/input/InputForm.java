package org.pmucaps.input;

/** What a question was taken for. */
public enum InputForm {
  EVENTS,
  METRICS,
  COMMAND,
  /** A command with what it printed. */
  TERMINAL,
  /** What perf printed, with no command. */
  MESSAGE,
  /** Attrs, in a form that the paste tells once they are read. */
  PASTE,
  REQUESTS
}
