package org.pmucaps.input.capture;

import java.util.List;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.SysfsPmu;

/** Turns the paths that grep prints, from whatever folder it ran in, into the machine's own. */
final class CapturePaths {
  static final String ALL_DEVICES = "/sys/devices/";

  private static final String BUS = "/event_source/devices/";
  private static final String OLD_TRACING = "/sys/kernel/debug/tracing";
  private static final List<String> ROOTS =
      List.of("/sys/", "/proc/", MachinePaths.CONFIG, MachinePaths.LOG, MachinePaths.ANDROID);

  private CapturePaths() {}

  /**
   * Returns a line with its path made absolute. A relative path that is not recognised is put under
   * /sys/devices, where it counts only if its folder proves to be a PMU's.
   */
  static String absolute(String line) {
    String text = line.startsWith("/") ? line : "/" + line;
    int end = pathEnd(text);
    if (text.lastIndexOf("//", end) >= 0 || text.lastIndexOf("/./", end) >= 0) {
      text = text.substring(0, end).replace("/./", "/").replace("//", "/") + text.substring(end);
      end = pathEnd(text);
    }
    int bus = text.lastIndexOf(BUS, end);
    if (bus >= 0) {
      return SysfsPmu.DEVICES + text.substring(bus + BUS.length() - 1);
    }
    int root = end;
    for (String known : ROOTS) {
      int at = text.indexOf(known);
      root = at >= 0 ? Math.min(root, at) : root;
    }
    if (root < end) {
      text = text.substring(root);
    } else if (text.startsWith("/devices/") || text.startsWith("/kernel/")) {
      text = "/sys" + text;
    } else {
      text = ALL_DEVICES + text.substring(1);
    }
    return text.startsWith(OLD_TRACING)
        ? MachinePaths.TRACING + text.substring(OLD_TRACING.length())
        : text;
  }

  static boolean startsAtRoot(String line) {
    return ROOTS.stream().anyMatch(line::startsWith);
  }

  /** Returns whether a relative path stays inside its folder, and names a file there. */
  static boolean staysInside(String path) {
    String framed = "/" + path + "/";
    return !framed.contains("/../") && !framed.contains("/./") && !framed.contains("//");
  }

  private static int pathEnd(String line) {
    int colon = line.indexOf(':');
    return colon < 0 ? line.length() : colon;
  }
}
