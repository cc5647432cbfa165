package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.LOG;

import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Glob;

/** What a machine's files say of the PMUs that it does not have. */
public final class Absences {
  /** The fact that holds the name whose absence is being explained. */
  public static final String WANTED = "missing.name";

  private static final String MODULES = "/proc/modules";
  private static final String FIRMWARE = "/sys/firmware/";

  private Absences() {}

  /** Returns whether one of some patterns fits the wanted name, and none fits any PMU. */
  public static boolean lacks(MachineSnapshot machine, String patterns) {
    String wanted = machine.assumptions().getOrDefault(WANTED, "");
    List<String> all = List.of(patterns.split(" ", -1));
    return all.stream().anyMatch(pattern -> Glob.matches(pattern, wanted))
        && !machine.mayLackPmus()
        && machine.pmus().values().stream()
            .noneMatch(pmu -> all.stream().anyMatch(pattern -> fits(pattern, pmu)));
  }

  private static boolean fits(String pattern, SysfsPmu pmu) {
    return pattern.equals("default_core") ? pmu.isCore() : Glob.matches(pattern, pmu.name());
  }

  /** Looks in the kernel's log for any of some texts, between bars. A log may have lost lines. */
  public static FactValue logged(MachineSnapshot machine, String texts) {
    return Stream.of(texts.split("\\|"))
        .flatMap(text -> machine.lineWith(LOG, text).stream())
        .findFirst()
        .map(line -> FileEvidence.read(true, LOG, line))
        .orElse(FactValue.unknown("the kernel's log", false, true));
  }

  /** Takes an option and its module. Returns whether it is built as one that is not seen loaded. */
  public static FactValue unloaded(MachineSnapshot machine, String optionAndModule) {
    String[] names = optionAndModule.split(" ", 2);
    FactValue built = KernelConfig.option(machine, names[0]);
    boolean unloaded =
        KernelConfig.value(machine, names[0]).orElse("").equals("m")
            && !machine.lines(MODULES).contains(names[names.length - 1]);
    return built.isKnown() ? FactValue.inferred(unloaded, built.evidence()) : built;
  }

  /** A kernel that boots with ACPI may show an empty device tree too. */
  public static FactValue firmware(MachineSnapshot machine) {
    return Stream.of("acpi", "devicetree")
        .filter(kind -> machine.lines(FIRMWARE + kind).contains(MachinePaths.PRESENT))
        .findFirst()
        .map(kind -> FileEvidence.read(kind, FIRMWARE + kind, MachinePaths.PRESENT))
        .orElse(FactValue.unknown(FIRMWARE, "acpi", "devicetree"));
  }

  public static FactValue wsl(MachineSnapshot machine) {
    String uname = KernelIdentity.uname(machine);
    return uname.isEmpty()
        ? FactValue.unknown(MachinePaths.RELEASE, false, true)
        : FileEvidence.inferred(uname.contains("-microsoft-"), MachinePaths.RELEASE, uname);
  }

  public static FactValue knowsCpu(MachineSnapshot machine) {
    for (SysfsPmu pmu : machine.corePmus()) {
      String name = pmu.caps().getOrDefault("pmu_name", "").strip();
      if (!name.isEmpty()) {
        return FileEvidence.inferred(
            !name.startsWith("generic_arch"), pmu.path("caps/pmu_name"), name);
      }
    }
    return FactValue.unknown("the core PMU's caps/pmu_name", true, false);
  }
}
