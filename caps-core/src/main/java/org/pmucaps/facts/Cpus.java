package org.pmucaps.facts;

import java.util.Optional;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;

/** Which CPUs a machine has, and whether they share cores. */
public final class Cpus {
  private static final String SMT_CONTROL = MachinePaths.CPUS + "smt/control";
  private static final String SMT_ACTIVE = MachinePaths.CPUS + "smt/active";

  private Cpus() {}

  /** Returns the online CPUs, as assumed or read. */
  public static Optional<CpuSet> online(MachineSnapshot machine) {
    return set(MachineFact.CPUS_ONLINE.on(machine));
  }

  /** Returns the CPUs that could ever be online, as assumed or read. */
  public static Optional<CpuSet> possible(MachineSnapshot machine) {
    return set(MachineFact.CPUS_POSSIBLE.on(machine));
  }

  /** Returns the highest CPU that is known to exist; CPU 0 always does. */
  public static int last(MachineSnapshot machine) {
    return Math.max(0, possible(machine).orElseGet(() -> surelyOnline(machine)).last());
  }

  /** Returns the online CPUs if they are known, and else those that the PMUs' files name. */
  public static CpuSet surelyOnline(MachineSnapshot machine) {
    Optional<CpuSet> online = online(machine);
    if (online.isPresent()) {
      return online.get();
    }
    CpuSet named = CpuSet.parse("");
    for (SysfsPmu pmu : machine.pmus().values()) {
      CpuSet cpus = pmu.ownCpus();
      named = cpus == null ? named : named.union(cpus);
    }
    return named;
  }

  private static Optional<CpuSet> set(FactValue list) {
    return list.isKnown() ? Optional.of(CpuSet.parse((String) list.value())) : Optional.empty();
  }

  static FactValue list(MachineSnapshot machine, String file) {
    String path = MachinePaths.CPUS + file;
    String text = machine.value(path).orElse("");
    try {
      CpuSet cpus = CpuSet.parse(text);
      return cpus.isEmpty()
          ? FactValue.unknown(path)
          : FileEvidence.read(cpus.toString(), path, text);
    } catch (InputException reportedByTheScan) {
      return FactValue.unknown(path);
    }
  }

  static FactValue smt(MachineSnapshot machine) {
    Optional<String> control = machine.value(SMT_CONTROL);
    return control.isPresent()
        ? FileEvidence.read(control.get(), SMT_CONTROL, control.get())
        : FactValue.unknown(SMT_CONTROL, "on", "notsupported", "off", "forceoff", "notimplemented");
  }

  static FactValue smtActive(MachineSnapshot machine) {
    String active = machine.value(SMT_ACTIVE).orElse("");
    if (active.equals("0") || active.equals("1")) {
      return FileEvidence.read(active.equals("1"), SMT_ACTIVE, active);
    }
    FactValue control = MachineFact.CPU_SMT.on(machine);
    return control.is("off") || control.is("forceoff") || control.is("notsupported")
        ? FactValue.inferred(false, control.evidence())
        : FactValue.unknown(SMT_ACTIVE, true, false);
  }
}
