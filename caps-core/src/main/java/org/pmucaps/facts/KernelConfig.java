package org.pmucaps.facts;

import java.util.Optional;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/** The options that the kernel was built with. */
public final class KernelConfig {
  private KernelConfig() {}

  /**
   * Returns whether an option such as {@code CONFIG_CGROUP_PERF} is built in or a module. A line
   * that says "is not set" proves that it is not; a missing line proves nothing.
   */
  public static FactValue option(MachineSnapshot machine, String option) {
    String path = path(machine);
    String set = option + "=";
    String unset = "# " + option + " is not set";
    for (String line : machine.lines(path)) {
      if (line.startsWith(set) || line.equals(unset)) {
        return FileEvidence.read(line.startsWith(set) && !line.equals(set + "n"), path, line);
      }
    }
    return FactValue.unknown(option + " in " + path + " or /proc/config.gz", true, false);
  }

  /** Returns the text after an option's equals sign. */
  public static Optional<String> value(MachineSnapshot machine, String option) {
    String set = option + "=";
    return machine.lines(path(machine)).stream()
        .filter(line -> line.startsWith(set))
        .findFirst()
        .map(line -> line.substring(set.length()));
  }

  /** Returns the path of the running kernel's configuration. Other kernels' files do not count. */
  public static String path(MachineSnapshot machine) {
    String uname = KernelIdentity.uname(machine);
    return MachinePaths.CONFIG
        + (uname.isEmpty() && !machine.files().containsKey(MachinePaths.CONFIG)
            ? "RELEASE"
            : uname);
  }
}
