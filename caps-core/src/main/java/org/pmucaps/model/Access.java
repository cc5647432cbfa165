package org.pmucaps.model;

/** How an event opens for a caller, from the freest. */
public enum Access {
  PER_TASK,
  USER_SPACE_ONLY,
  CPU_WIDE_ONLY,
  SAMPLING_ONLY,
  IN_GROUP_ONLY,
  NEEDS_PRIVILEGE,
  NOT_SUPPORTED,
  UNKNOWN
}
