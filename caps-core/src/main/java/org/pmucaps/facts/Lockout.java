package org.pmucaps.facts;

import java.util.List;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.text.Numbers;

/** The paranoid level that some distributions add, at which every open needs privilege. */
public final class Lockout {
  public static final String LEVEL = "kernel.lockout_level";
  public static final List<Object> LEVELS = List.of(0L, 3L, 4L);

  private static final String OPTION = "CONFIG_SECURITY_PERF_EVENTS_RESTRICT";

  /** Ubuntu's patch that lets CAP_PERFMON pass was posted in November of this year. */
  private static final int YEAR_OF_UBUNTUS_CHANGE = 2025;

  private Lockout() {}

  /** Returns the level, or 0 for a kernel without the patch. */
  public static FactValue level(MachineSnapshot machine) {
    FactValue distribution = MachineFact.KERNEL_DISTRIBUTION.on(machine);
    if (distribution.is("ubuntu")) {
      if (KernelIdentity.uname(machine).startsWith("5.4.")) {
        return FactValue.inferred(3, "Ubuntu's 5.4 adds the level");
      }
      return KernelHistory.lacks(machine, "kernel.cap_perfmon")
          ? FactValue.unknown("Ubuntu's older kernels may have the patch's first form", 3, 4)
          : FactValue.inferred(4, "Ubuntu adds the level");
    }
    if (distribution.is("debian")) {
      return FactValue.inferred(3, "Debian adds the level");
    }
    if (distribution.isKnown() && KernelConfig.option(machine, OPTION).isKnown()) {
      String evidence = "the kernel's configuration has " + OPTION;
      return distribution.is("android")
          ? FactValue.inferred(3, evidence)
          : FactValue.unknown(evidence + ", as both Debian's patch and Ubuntu's do", 3, 4);
    }
    if (!distribution.isKnown()
        || distribution.is("android")
        || KernelIdentity.uname(machine).contains("hardened")) {
      return FactValue.unknown("/proc/version and the kernel's configuration", 3, 4, 0);
    }
    FactValue mainline = FactValue.inferred(0, "mainline treats every level above 2 as 2");
    return Probed.overrule(machine, LEVEL, mainline, LEVELS);
  }

  /** Returns whether CAP_PERFMON is enough at that level. */
  public static FactValue admitsPerfmon(MachineSnapshot machine) {
    FactValue distribution = MachineFact.KERNEL_DISTRIBUTION.on(machine);
    if (distribution.is("debian")) {
      return FactValue.inferred(false, "Debian's patch asks for CAP_SYS_ADMIN");
    }
    if (KernelHistory.lacks(machine, "kernel.cap_perfmon")) {
      return FactValue.inferred(false, "this kernel has no CAP_PERFMON");
    }
    FactValue byBuild = KernelHistory.of(machine, "kernel.ubuntu_admits_perfmon");
    if (byBuild.isKnown()) {
      return byBuild;
    }
    String banner = machine.value(MachinePaths.VERSION).orElse("");
    long year = Numbers.tryParse(banner.substring(banner.lastIndexOf(' ') + 1), 10).orElse(0);
    return distribution.is("ubuntu") && year > 2000 && year < YEAR_OF_UBUNTUS_CHANGE
        ? FactValue.inferred(
            false, "this kernel was built in " + year + ", before Ubuntu allowed it")
        : FactValue.unknown("no file shows which capability the patch asks for", false, true);
  }
}
