package org.pmucaps.engine.terms;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.facts.Absences;
import org.pmucaps.facts.CallingProcess;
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
        (machine, pmu) ->
            machine.pmu(pmu).isEmpty() && machine.mayLackPmus()
                ? FactValue.unknown(SysfsPmu.DEVICES, true, false)
                : FactValue.read(machine.pmu(pmu).isPresent(), SysfsPmu.DEVICES));
    declareAbsences(names);
    names.fact(
        "seccomp.refuses_perf",
        BOOLEAN,
        "Whether the caller's seccomp filter refuses perf_event_open.",
        binding -> CallingProcess.filterRefusesPerf(binding.machine()));
    names.fact(
        "process.bounds_privilege",
        BOOLEAN,
        "Whether the caller's bounding set has CAP_PERFMON or CAP_SYS_ADMIN.",
        binding -> CallingProcess.boundsPrivilege(binding.machine()));
    names.fact(
        "process.traces_its_namespace",
        BOOLEAN,
        "Whether the caller has CAP_SYS_PTRACE within its own user namespace.",
        binding -> CallingProcess.tracesItsNamespace(binding.machine()));
    names.fact(
        "kernel.nothing_newer",
        BOOLEAN,
        "Whether the kernel has no feature that the newest known one lacks. It guards refusals that mean \"not supported yet\".",
        binding -> binding.history().nothingNewer());
    names.fact(
        Lockout.LEVEL,
        NUMBER,
        "The paranoid level from which a distribution's patch refuses every open; 0 without the patch.",
        binding -> Lockout.level(binding.machine()));
    names.fact(
        "kernel.lockout_admits_perfmon",
        BOOLEAN,
        "Whether CAP_PERFMON passes that level, as CAP_SYS_ADMIN does.",
        binding -> Lockout.admitsPerfmon(binding.machine()));
  }

  private static void declareAbsences(Declarations names) {
    names.fact(
        Absences.WANTED,
        TEXT,
        "In machine.missing: the name of the PMU or event whose absence is to be explained.",
        binding -> FactValue.inferred("", "nothing is being explained"));
    // As a fact it would be quoted, and say again what is missing.
    names.add(
        new Term(
            "lacks",
            BOOLEAN,
            "Whether missing.name fits one of these patterns, between spaces, and no PMU fits any. default_core fits a core PMU.",
            true,
            false,
            null,
            (binding, patterns) ->
                BoundExpression.of(
                    BOOLEAN, Nodes.constant(Absences.lacks(binding.machine(), patterns)))));
    names.lookup(
        "logged",
        "Whether the kernel's log has one of these texts, between bars. It is never known to lack one.",
        Absences::logged);
    names.lookup(
        "unloaded",
        "Given 'OPTION MODULE', whether the option is built as a module that /proc/modules is not seen to list.",
        Absences::unloaded);
    names.fact(
        "firmware",
        TEXT,
        "How the firmware describes the hardware: acpi or devicetree.",
        binding -> Absences.firmware(binding.machine()));
    names.choices("firmware", book -> List.of("acpi", "devicetree"));
    names.fact(
        "kernel.wsl",
        BOOLEAN,
        "Whether the kernel is that of Windows' WSL 2.",
        binding -> Absences.wsl(binding.machine()));
    names.fact(
        "kernel.knows_cpu",
        BOOLEAN,
        "Whether the kernel has tables for this model of Intel CPU.",
        binding -> Absences.knowsCpu(binding.machine()));
  }
}
