package org.pmucaps.input.perfcmd;

/**
 * One change that perf makes after a refusal, without saying so.
 *
 * @param event the index of the event that it changes
 * @param change what perf goes on with, as it would follow "carries on with"
 */
record Fallback(Kind kind, int event, String change) {
  enum Kind {
    OLDER_KERNEL,
    LOWER_PRECISION,
    SOFTWARE_CLOCK,
    USER_ONLY,
    HOST_ONLY,
    WEAK_GROUP
  }
}
