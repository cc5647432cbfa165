package org.pmucaps.model;

/** Where an event's name comes from. */
public enum EventKind {
  HARDWARE,
  CACHE,
  SOFTWARE,
  SYSFS,
  VENDOR,
  TRACEPOINT
}
