package org.pmucaps.machine;

import java.util.Set;

/** Which files of a PMU's folder matter. */
public final class PmuFiles {
  /** What every device has, ways to other devices, and POWER's megabytes of descriptions. */
  private static final Set<String> IGNORED =
      Set.of(
          "power",
          "uevent",
          "subsystem",
          "device",
          "driver",
          "of_node",
          "firmware_node",
          "interface",
          "event_descs",
          "event_long_descs");

  private static final Set<String> PARSED =
      Set.of("type", "cpus", "cpumask", "alias", "format", "events", "caps", "attr");

  private PmuFiles() {}

  public static boolean isIgnored(String file) {
    return IGNORED.contains(firstName(file));
  }

  /** Returns whether the model of a PMU is wrong without a file, given by its relative path. */
  public static boolean isParsed(String file) {
    return PARSED.contains(firstName(file));
  }

  /** Returns whether an absolute path is a PMU's folder, or a file that its model needs. */
  public static boolean describesPmu(String path) {
    int slash = path.indexOf('/', SysfsPmu.DEVICES.length() + 1);
    return path.startsWith(SysfsPmu.DEVICES) && (slash < 0 || isParsed(path.substring(slash + 1)));
  }

  /** Returns the name of the PMU that an absolute path describes, or "". */
  public static String describedPmu(String path) {
    String pmus = SysfsPmu.DEVICES + "/";
    return path.startsWith(pmus) && describesPmu(path)
        ? firstName(path.substring(pmus.length()))
        : "";
  }

  private static String firstName(String file) {
    int slash = file.indexOf('/');
    return slash < 0 ? file : file.substring(0, slash);
  }
}
