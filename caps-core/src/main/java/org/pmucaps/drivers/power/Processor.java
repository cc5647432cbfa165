package org.pmucaps.drivers.power;

import static org.pmucaps.machine.MachinePaths.CPUINFO;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;

/**
 * Which POWER processor a machine has. A partition may run in the mode of an older one: the PMU's
 * tables then follow the silicon, and the layout of event codes follows the mode.
 */
final class Processor {
  private static final int OLDEST = 7;
  static final int NEWEST = 10;

  private Processor() {}

  static FactValue mode(MachineSnapshot machine) {
    String name = CpuInfo.field(machine, "cpu").orElse("");
    if (name.isEmpty()) {
      return switch (eventBits(machine)) {
        case 50 -> FactValue.unknown(CPUINFO, 8, 7);
        case 52 -> FactValue.unknown(CPUINFO, 9, 8, 7);
        case 60 -> FactValue.unknown(CPUINFO, 10, 9, 8);
        default -> FactValue.unknown(CPUINFO, 10, 9, 8, 7, 0);
      };
    }
    String evidence = CPUINFO + ": cpu " + name;
    Matcher server = Pattern.compile("(?i)POWER(\\d{1,2})").matcher(name);
    if (server.lookingAt()) {
      int generation = Integer.parseInt(server.group(1));
      return FactValue.inferred(Math.max(OLDEST, Math.min(NEWEST, generation)), evidence);
    }
    return FactValue.inferred(
        name.startsWith("HX-C2000") ? 8 : name.startsWith("PPC970") ? OLDEST : 0, evidence);
  }

  static FactValue isArchitected(MachineSnapshot machine) {
    String name = CpuInfo.field(machine, "cpu").orElse("");
    return name.isEmpty()
        ? FactValue.unknown(CPUINFO, true, false)
        : FactValue.read(name.contains("architected"), CPUINFO + ": cpu " + name);
  }

  static FactValue revision(MachineSnapshot machine) {
    String text = CpuInfo.field(machine, "revision").orElse("");
    Matcher pvr = Pattern.compile("pvr \\p{XDigit}{4} (\\p{XDigit}{4})").matcher(text);
    return pvr.find()
        ? FactValue.read(Long.parseLong(pvr.group(1), 16), CPUINFO + ": revision " + text)
        : FactValue.unknown(CPUINFO);
  }

  /** Returns the width of the core PMU's event codes, which tells its drivers apart; 0 if none. */
  static int eventBits(MachineSnapshot machine) {
    SysfsFormat event = machine.pmu("cpu").map(pmu -> pmu.formats().get("event")).orElse(null);
    return event == null ? 0 : Long.bitCount(event.mask());
  }
}
