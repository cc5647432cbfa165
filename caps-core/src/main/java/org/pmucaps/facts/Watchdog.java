package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.LOG;

import java.util.List;
import java.util.Optional;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;

/**
 * Whether the hard-lockup detector takes a counter. The sysctl does not settle it: it also reads 1
 * for the buddy detector and for POWER's own, which take none.
 */
final class Watchdog {
  private static final String PERF_DETECTOR = "CONFIG_HARDLOCKUP_DETECTOR_PERF";

  private Watchdog() {}

  static FactValue holdsCounter(MachineSnapshot machine) {
    if (machine.corePmus().isEmpty()) {
      return FactValue.inferred(false, "there is no CPU PMU");
    }
    FactValue on = MachineFact.SYSCTL_NMI_WATCHDOG.on(machine);
    if (on.is(0)) {
      return FactValue.inferred(false, on.evidence());
    }
    FactValue usesPerf = usesPerf(machine);
    if (usesPerf.is(false)) {
      return FactValue.inferred(false, usesPerf.evidence());
    } else if (!on.isKnown()) {
      return FactValue.unknown(on.evidence(), true, false);
    }
    return usesPerf.isKnown() ? FactValue.inferred(true, on.evidence()) : usesPerf;
  }

  private static FactValue usesPerf(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.is("s390")) {
      return FactValue.inferred(false, "s390 has no detector that uses the PMU");
    }
    // Until 6.5 brought the buddy detector, x86 always used the PMU, and Arm never did.
    if ((arch.is("x86") || arch.is("arm64") || arch.is("arm"))
        && KernelHistory.lacks(machine, "kernel.buddy_detector")) {
      return FactValue.inferred(
          arch.is("x86"), "before 6.5, Arm has no detector that uses the PMU");
    }
    Optional<String> line = machine.lineWith(LOG, "consumes one hw-PMU counter");
    if (line.isPresent()) {
      return FileEvidence.read(true, LOG, line.get());
    }
    FactValue built = KernelConfig.option(machine, PERF_DETECTOR);
    if (built.isKnown()) {
      return built;
    }
    for (String other :
        List.of("CONFIG_HARDLOCKUP_DETECTOR_BUDDY", "CONFIG_HAVE_HARDLOCKUP_DETECTOR_ARCH")) {
      FactValue rival = KernelConfig.option(machine, other);
      if (rival.is(true)) {
        return FactValue.inferred(false, rival.evidence());
      }
    }
    FactValue any = KernelConfig.option(machine, "CONFIG_HARDLOCKUP_DETECTOR");
    if (any.is(false)) {
      return any;
    }
    return FactValue.unknown(built.evidence(), arch.is("x86"), !arch.is("x86"));
  }
}
