package org.pmucaps.text;

/** Every limit on input, each far above real use. docs/limits.md lists them. */
public final class Limits {
  /** Bytes in a file that is read whole, such as a paste or a rule file. */
  public static final int TEXT_BYTES = 16 << 20;

  /** Bytes in one line of any input. */
  public static final int LINE_BYTES = 1 << 20;

  /** Bytes that gzipped input may expand to, whatever its own size. */
  public static final int GZIP_FREE_BYTES = 16 << 20;

  /** Times its own size that gzipped input may expand to beyond that. */
  public static final int GZIP_RATIO = 500;

  /** Bytes of gzipped input in a row that expand to nothing. */
  public static final int GZIP_IDLE_BYTES = 32 << 10;

  /** Bytes in a capture, or in one file of a tree. */
  public static final int CAPTURE_BYTES = 64 << 20;

  /** Lines in a capture. */
  public static final int CAPTURE_LINES = 4_000_000;

  /** Bytes of memory that one machine may take, as estimated while it is read. */
  public static final int MACHINE_BYTES = 48 << 20;

  /** Warnings that are listed about one machine; the rest are counted. */
  public static final int MACHINE_WARNINGS = 100;

  /** PMUs of one machine. */
  public static final int PMUS = 20_000;

  /** Bytes in one file of a PMU's folder. */
  public static final int SYSFS_VALUE_BYTES = 64 << 10;

  /** Levels of folders inside a PMU's folder. */
  public static final int PMU_FOLDER_DEPTH = 4;

  /** Links followed on the way to one file of a tree. */
  public static final int LINK_HOPS = 40;

  /** The highest number in a CPU list. */
  public static final int HIGHEST_CPU = 65_535;

  /** Terms between the slashes of one event. */
  public static final int EVENT_TERMS = 256;

  /** JSON files in one folder of a vendor's events. */
  public static final int VENDOR_FILES = 1_000;

  /** Events that the metrics of one kind of core take from each other, in all. */
  public static final int METRIC_EVENTS = 1_000_000;

  /** Characters in one pattern of CPU ids in a mapfile.csv. */
  public static final int CPU_PATTERN = 200;

  /** Events in one group. */
  public static final int GROUP_EVENTS = 4_096;

  /** Events in one event list or session. */
  public static final int SESSION_EVENTS = 65_536;

  /** Opens of one session given as event strings: its events, each times its CPUs. */
  public static final int SESSION_OPENS = 2_097_152;

  /** Groups and lone events of one plan that compete for the same counters, or its metrics. */
  public static final int PLAN_RIVALS = 1_024;

  /** Levels of nesting in JSON, TOML, a rule's expressions and a vendor's metrics. */
  public static final int NESTING = 64;

  /** Lines in a text that is searched for attrs. */
  public static final int PASTE_LINES = 500_000;

  /** Bytes in one header section of a perf.data file, or read from one that cannot seek. */
  public static final int PERF_DATA_SECTION_BYTES = 16 << 20;

  /** Events in a perf.data file. */
  public static final int PERF_DATA_EVENTS = 16_384;

  /** Bytes in one attr of a perf.data file. */
  public static final int PERF_DATA_ATTR_BYTES = 1_024;

  /** Items in any other list of a perf.data file: command words, groups, all PMUs' caps. */
  public static final int PERF_DATA_ITEMS = 131_072;

  /** Records of a perf.data file that are searched for headers. */
  public static final int PERF_DATA_RECORDS = 500_000;

  /** Requests in one run of verify. */
  public static final int VERIFY_REQUESTS = 1_000_000;

  /** Captures in the folder of a fleet. */
  public static final int FLEET_CAPTURES = 1_000_000;

  private Limits() {}

  /** Returns a size as messages and the manual write it: {@code 16 MiB}. */
  public static String size(long bytes) {
    if (bytes % (1 << 20) == 0) {
      return (bytes >> 20) + " MiB";
    }
    return bytes % (1 << 10) == 0 ? (bytes >> 10) + " KiB" : bytes + " bytes";
  }
}
