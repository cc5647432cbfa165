package org.pmucaps.tools.listing;

/**
 * How an event opens for a caller.
 *
 * @param detail what stands in the way, or misleads once it is open; empty if nothing does
 */
public record Access(Way way, String detail) {
  /** The answers, from the freest. */
  public enum Way {
    PER_TASK("per task"),
    USER_SPACE_ONLY("user space only"),
    CPU_WIDE_ONLY("CPU-wide only"),
    SAMPLING_ONLY("only for sampling"),
    IN_GROUP_ONLY("only in a group"),
    NEEDS_PRIVILEGE("needs privilege"),
    NOT_SUPPORTED("not supported"),
    UNKNOWN("unknown");

    private final String words;

    Way(String words) {
      this.words = words;
    }

    public String words() {
      return words;
    }

    public boolean opens() {
      return compareTo(NEEDS_PRIVILEGE) < 0;
    }
  }
}
