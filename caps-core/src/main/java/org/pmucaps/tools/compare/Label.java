package org.pmucaps.tools.compare;

import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;

/**
 * What people know a machine by. None of it is compared.
 *
 * @param cpu what the CPU calls itself, or else its core PMUs
 * @param caller who made the capture, and so who asks unless a request names another
 */
public record Label(String arch, String kernel, String cpu, Caller caller) {
  public static Label of(MachineSnapshot machine) {
    String cores = String.join("+", machine.corePmus().stream().map(pmu -> pmu.name()).toList());
    return new Label(
        text(MachineFact.ARCH.on(machine)),
        text(MachineFact.KERNEL_RELEASE.on(machine)),
        CpuInfo.name(machine).orElse(cores.isEmpty() ? "unknown" : cores),
        machine.caller());
  }

  private static String text(FactValue fact) {
    return fact.isKnown() ? fact.value().toString() : "unknown";
  }
}
