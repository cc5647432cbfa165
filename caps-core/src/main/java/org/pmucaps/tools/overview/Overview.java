package org.pmucaps.tools.overview;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.facts.Probed;
import org.pmucaps.input.events.PmuNames;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;

/** What a machine can measure, and what its caller may. */
public record Overview(
    MachineSnapshot machine,
    Map<String, FactValue> facts,
    List<Measurement> abilities,
    List<PmuKind> kinds,
    List<Finding> hazards) {
  public static Overview of(Checker checker) {
    MachineSnapshot machine = checker.machine();
    return new Overview(
        machine,
        facts(checker),
        Measurement.of(checker),
        PmuKind.of(checker, machine.pmus().values()),
        checker.hazards());
  }

  /** Returns the facts that every machine has, and then those that a probe has found. */
  public static Map<String, FactValue> facts(Checker checker) {
    MachineSnapshot machine = checker.machine();
    Map<String, FactValue> facts = new LinkedHashMap<>();
    for (MachineFact source : MachineFact.values()) {
      facts.put(source.id(), source.on(machine));
    }
    for (String name : Probed.names(machine)) {
      try {
        facts.put(name, checker.fact(name));
      } catch (InputException noSuchFact) {
        // Another release made the probe, or it had other rules.
      }
    }
    return facts;
  }

  /** Returns the PMUs that a name means, as it would in an event string. */
  public static List<PmuKind> named(Checker checker, String name) {
    Map<String, SysfsPmu> all = checker.machine().pmus();
    List<SysfsPmu> pmus =
        all.containsKey(name)
            ? List.of(all.get(name))
            : all.values().stream()
                .filter(pmu -> PmuNames.matches(name, pmu) || pmu.name().equalsIgnoreCase(name))
                .toList();
    return PmuKind.of(checker, pmus.isEmpty() ? List.of(checker.machine().requirePmu(name)) : pmus);
  }

  public FactValue fact(MachineFact source) {
    return facts.getOrDefault(source.id(), FactValue.unknown(source.id()));
  }

  /** Returns what the CPU calls itself. */
  public Optional<String> cpuName() {
    return CpuInfo.name(machine);
  }
}
