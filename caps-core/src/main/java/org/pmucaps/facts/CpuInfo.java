package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.CPUINFO;
import static org.pmucaps.machine.MachinePaths.LOG;

import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** What /proc/cpuinfo says. Past the first x86 CPU, a capture keeps only each one's place. */
public final class CpuInfo {
  /** The bits of an event's code on AMD's and Hygon's cores, and on no others. */
  private static final long AMD_EVENT_BITS = 0xf_0000_00ffL;

  private CpuInfo() {}

  /** Returns the first value of a field, such as "model name" or "CPU part". */
  public static Optional<String> field(MachineSnapshot machine, String name) {
    return machine.field(CPUINFO, name);
  }

  /** Returns the lines about every CPU, which a large live machine takes its time to give. */
  public static List<String> allLines(MachineSnapshot machine) {
    return machine.files().getOrDefault(MachinePaths.WHOLE_CPUINFO, machine.lines(CPUINFO));
  }

  /** Returns each CPU's value of a field, by CPU number. */
  public static NavigableMap<Integer, String> fieldByCpu(MachineSnapshot machine, String name) {
    NavigableMap<Integer, String> values = new TreeMap<>();
    long cpu = -1;
    for (String line : allLines(machine)) {
      int colon = line.indexOf(':');
      if (colon < 0) {
        continue;
      }
      String key = line.substring(0, colon).strip();
      if (key.equals("processor")) {
        cpu = Numbers.tryParse(line.substring(colon + 1).strip()).orElse(-1);
      } else if (key.equals(name) && cpu >= 0 && cpu <= CpuSet.HIGHEST) {
        values.putIfAbsent((int) cpu, line.substring(colon + 1).strip());
      }
    }
    return values;
  }

  /** Returns the first value of a field that holds a number, in decimal or hex. */
  public static FactValue number(MachineSnapshot machine, String name) {
    String text = field(machine, name).orElse("");
    OptionalLong number = Numbers.tryParse(text);
    return number.isPresent()
        ? FileEvidence.read(number.getAsLong(), CPUINFO, name + " " + text)
        : FactValue.unknown(CPUINFO);
  }

  /** Returns whether the CPU has a feature: a word of its flags, Features or RISC-V isa line. */
  public static FactValue flag(MachineSnapshot machine, String name) {
    for (String list : List.of("flags", "Features", "features", "isa")) {
      Optional<String> words = field(machine, list);
      if (words.isPresent()) {
        String gap = list.equals("isa") ? "_" : " ";
        boolean has = (gap + words.get() + gap).contains(gap + name + gap);
        return FileEvidence.read(has, CPUINFO, list + (has ? " has " : " lacks ") + name);
      }
    }
    return FactValue.unknown(CPUINFO, false, true);
  }

  static FactValue vendor(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.isKnown() && !arch.is("x86")) {
      return FactValue.inferred("other", arch.evidence());
    }
    Optional<String> id = field(machine, "vendor_id");
    if (id.isEmpty()) {
      return vendorByPmus(machine);
    }
    String vendor =
        switch (id.get()) {
          case "GenuineIntel" -> "intel";
          case "AuthenticAMD" -> "amd";
          case "HygonGenuine" -> "hygon";
          default -> "other";
        };
    return FileEvidence.read(vendor, CPUINFO, "vendor_id " + id.get());
  }

  private static FactValue vendorByPmus(MachineSnapshot machine) {
    for (SysfsPmu pmu : machine.pmus().values()) {
      SysfsFormat event = pmu.formats().get("event");
      if (pmu.name().startsWith("intel_") || (pmu.isCore() && pmu.formats().containsKey("pc"))) {
        return FactValue.inferred("intel", "only Intel has a PMU like " + pmu.name());
      }
      if (pmu.isCore() && event != null && event.mask() == AMD_EVENT_BITS) {
        return FactValue.unknown(CPUINFO, "amd", "hygon");
      }
    }
    return FactValue.unknown(CPUINFO, "intel", "amd", "hygon", "other");
  }

  static FactValue guest(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.is("x86")) {
      return flag(machine, "hypervisor");
    }
    String platform = field(machine, "platform").orElse("");
    if (platform.equals("pSeries") || platform.equals("PowerNV")) {
      return FileEvidence.inferred(platform.equals("pSeries"), CPUINFO, "platform " + platform);
    }
    if (arch.is("arm64")) {
      // Starting at EL1 proves nothing: phones' firmware keeps EL2 to itself.
      Optional<String> start = machine.lineWith(LOG, "started at EL2");
      if (start.isPresent()) {
        return FileEvidence.inferred(false, LOG, start.get());
      }
      if (MachineFact.KERNEL_EL.on(machine).is(2)) {
        return FactValue.inferred(false, "the kernel runs at EL2");
      }
    }
    return FactValue.unknown(arch.is("arm64") ? "the kernel's log" : CPUINFO, false, true);
  }

  /** Returns what the CPU calls itself. */
  public static Optional<String> name(MachineSnapshot machine) {
    return Stream.of("model name", "cpu", "uarch")
        .flatMap(field -> field(machine, field).stream())
        .findFirst();
  }
}
