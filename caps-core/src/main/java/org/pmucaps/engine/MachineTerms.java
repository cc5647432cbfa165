package org.pmucaps.engine;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.facts.KernelIdentity;
import org.pmucaps.facts.KernelRelease;
import org.pmucaps.facts.Lockout;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.Behaviour;
import org.pmucaps.rules.FactSpec;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.text.SafeText;

/** The terms that are facts about the machine as a whole. */
final class MachineTerms implements Extension {
  /** Returns a fact that is read from the machine's files, or that a rule file declares. */
  static @Nullable Term find(String name, RuleBook book) {
    Behaviour behaviour = book.behaviours().get(name);
    if (behaviour != null) {
      return fact(name, BOOLEAN, "", new BehaviourFinder(behaviour));
    }
    FactSpec spec = book.facts().get(name);
    if (spec != null) {
      return fact(name, spec.type(), "", new SpecFinder(spec));
    }
    for (MachineFact source : MachineFact.values()) {
      if (source.id().equals(name)) {
        return fact(name, source.type(), source.about(), new SourceFinder(source));
      }
    }
    return null;
  }

  @Override
  public List<String> prefixes() {
    return List.of("config", "cpu", "has_pmu", "kernel");
  }

  @Override
  public void declare(Declarations names) {
    names.lookup(
        "config",
        BOOLEAN,
        "Whether an option of the kernel's configuration is built in or a module.",
        (binding, option) -> KernelConfig.option(binding.machine(), option));
    names.lookup(
        "cpu.flag",
        BOOLEAN,
        "Whether /proc/cpuinfo lists a flag or feature.",
        (binding, flag) -> CpuInfo.flag(binding.machine(), flag));
    names.lookup(
        "has_pmu",
        BOOLEAN,
        "Whether the machine has a PMU of this name.",
        (binding, pmu) -> FactValue.read(binding.machine().pmu(pmu).isPresent(), SysfsPmu.DEVICES));
    names.fact(
        "kernel.nothing_newer",
        BOOLEAN,
        "Whether the kernel has no feature that the newest known one lacks. It guards refusals that mean \"not supported yet\".",
        MachineTerms::nothingNewer);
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

  private static FactValue nothingNewer(Binding binding) {
    KernelRelease newest = KernelRelease.parse(binding.book().newestKernel()).orElseThrow();
    Optional<KernelRelease> release = KernelRelease.of(binding.machine());
    if (release.isEmpty()) {
      return FactValue.unknown(
          MachineFact.KERNEL_RELEASE.on(binding.machine()).evidence(), true, false);
    }
    return release.get().isBefore(newest.major(), newest.minor() + 1)
        ? FactValue.inferred(true, "the rules know Linux up to " + newest)
        : FactValue.unknown(
            "Linux "
                + release.get()
                + " is newer than "
                + newest
                + ", the newest that the rules know",
            true,
            false);
  }

  private static Term fact(
      String name, ValueType type, String about, Function<Binding, FactValue> finder) {
    return new Term(name, type, about, false, true, new FactBinder(name, type, finder, false));
  }

  private record SourceFinder(MachineFact source) implements Function<Binding, FactValue> {
    @Override
    public FactValue apply(Binding binding) {
      return source.on(binding.machine());
    }
  }

  private record SpecFinder(FactSpec spec) implements Function<Binding, FactValue> {
    @Override
    public FactValue apply(Binding binding) {
      return spec.fact();
    }
  }

  private record BehaviourFinder(Behaviour behaviour) implements Function<Binding, FactValue> {
    @Override
    public FactValue apply(Binding binding) {
      FactValue release = binding.fact(MachineFact.KERNEL_RELEASE.id()).fact();
      if (!release.isKnown()) {
        return behaviour.shownBy(binding.machine().pmus().values(), release.evidence());
      }
      String text = (String) release.value();
      KernelRelease parsed =
          KernelRelease.parse(text)
              .orElseThrow(
                  () ->
                      new InputException(
                          "kernel.release is a version such as 6.12.3, not "
                              + SafeText.quoted(text)));
      boolean backports = !binding.fact(MachineFact.KERNEL_BACKPORTS.id()).fact().is(false);
      MachineSnapshot machine = binding.machine();
      if (backports
          && MachineFact.KERNEL_DISTRIBUTION.on(machine).is("rhel")
          && !machine.assumptions().containsKey(MachineFact.KERNEL_RELEASE.id())) {
        Optional<String> build = behaviour.rhelBuildUpTo(KernelIdentity.uname(machine));
        if (build.isPresent()) {
          return FactValue.inferred(true, "RHEL has it as a backport in " + build.get());
        }
      }
      return behaviour.on(parsed.toString(), backports);
    }
  }
}
