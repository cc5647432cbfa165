package org.pmucaps.engine.terms;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.facts.Lockout;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.FactSpec;
import org.pmucaps.rules.RuleBook;

/** The terms that are facts about the machine as a whole. */
final class MachineTerms {
  /** Returns a fact that is read from the machine's files, or that a rule file declares. */
  static @Nullable Term find(String name, RuleBook book) {
    FactSpec spec = book.facts().get(name);
    if (book.behaviourNames().contains(name)) {
      return Term.fact(name, BOOLEAN, "", binding -> binding.history().has(book.behaviour(name)));
    } else if (spec != null) {
      FactValue value =
          spec.hasDefault()
              ? FactValue.inferred(spec.values().get(0), "the default; no file shows it")
              : FactValue.unknown(spec.how(), spec.values().toArray());
      return Term.fact(name, spec.type(), "", binding -> value);
    }
    return MachineFact.named(name).map(MachineTerms::term).orElse(null);
  }

  static Term term(MachineFact fact) {
    return Term.fact(fact.id(), fact.type(), fact.about(), binding -> fact.on(binding.machine()));
  }

  private MachineTerms() {}

  static void declare(Declarations names) {
    names.lookup(
        "config",
        "Whether an option of the kernel's configuration is built in or a module.",
        KernelConfig::option);
    names.lookup("cpu.flag", "Whether /proc/cpuinfo lists a flag or feature.", CpuInfo::flag);
    names.lookup(
        "has_pmu",
        "Whether the machine has a PMU of this name.",
        (machine, pmu) -> FactValue.read(machine.pmu(pmu).isPresent(), SysfsPmu.DEVICES));
    names.fact(
        "kernel.nothing_newer",
        BOOLEAN,
        "Whether the kernel has no feature that the newest known one lacks. It guards refusals that mean \"not supported yet\".",
        binding -> binding.history().nothingNewer());
    names.fact(
        "kernel.lockout_level",
        NUMBER,
        "The paranoid level from which a distribution's patch refuses every open; 0 without the patch.",
        binding -> Lockout.level(binding.machine()));
    names.fact(
        "kernel.lockout_admits_perfmon",
        BOOLEAN,
        "Whether CAP_PERFMON passes that level, as CAP_SYS_ADMIN does.",
        binding -> Lockout.admitsPerfmon(binding.machine()));
  }
}
