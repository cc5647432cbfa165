package org.pmucaps.facts;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.rules.Behaviour;
import org.pmucaps.rules.KernelBuild;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.Glob;

/** Which of the kernel's changes one machine has, going by its build and its release. */
public final class KernelHistory {
  /** Ubuntu's other kernels outlive their stable branches, and then take the fixes of others. */
  private static final Set<String> UBUNTU_FOLLOWS_STABLE = Set.of("4.4", "5.4", "5.15");

  /** Ubuntu's flavours for clouds and boards count their own builds, from here. */
  private static final int UBUNTU_FLAVOUR_BUILDS = 1000;

  private final MachineSnapshot machine;
  private final FactValue stated;
  private final @Nullable KernelRelease release;
  private final boolean takesBackports;

  /** Whose build it is; empty if that is not known, or the user assumes an upstream kernel. */
  private final String distribution;

  private final @Nullable KernelBuild build;

  public KernelHistory(MachineSnapshot machine) {
    this.machine = machine;
    stated = MachineFact.KERNEL_RELEASE.on(machine);
    release = stated.isKnown() ? KernelRelease.parse((String) stated.value()).orElseThrow() : null;
    FactValue backports = MachineFact.KERNEL_BACKPORTS.on(machine);
    takesBackports = !backports.is(false);
    FactValue maker = MachineFact.KERNEL_DISTRIBUTION.on(machine);
    boolean upstream =
        stated.origin() == FactValue.Origin.GIVEN
            || (backports.origin() == FactValue.Origin.GIVEN && !takesBackports);
    distribution = maker.isKnown() && !upstream ? (String) maker.value() : "";
    KernelBuild named = KernelBuild.parse(KernelIdentity.uname(machine)).orElse(null);
    build =
        named != null && maker.is("ubuntu") && named.numbers().get(0) >= UBUNTU_FLAVOUR_BUILDS
            ? null
            : named;
  }

  /** Returns a behaviour by its name: what the user assumes, or else what the release says. */
  public static FactValue of(MachineSnapshot machine, String name) {
    String assumed = machine.assumptions().get(name);
    return assumed != null
        ? FactValue.given(ValueType.BOOLEAN.parse(name, assumed))
        : new KernelHistory(machine).has(machine.rules().behaviour(name));
  }

  /** Returns whether the kernel surely lacks a behaviour. */
  static boolean lacks(MachineSnapshot machine, String name) {
    return of(machine, name).is(false);
  }

  /** Returns what a probe found, or else what the build and the release say. */
  public FactValue has(Behaviour change) {
    FactValue fact = Probed.overrule(machine, change.name(), byName(change), List.of(true, false));
    // No trial reaches this one where only CAP_SYS_ADMIN may open anything.
    boolean shown =
        change.name().equals("kernel.cap_perfmon")
            && !fact.is(true)
            && stated.origin() != FactValue.Origin.GIVEN
            && CallingProcess.isBoundTo(machine, Caller.of("perfmon"));
    return shown ? FileEvidence.read(true, MachinePaths.STATUS, "CapBnd has CAP_PERFMON") : fact;
  }

  /**
   * Presence wins where ranges overlap, so that a stable backport can be listed beside mainline's.
   */
  private FactValue byName(Behaviour change) {
    KernelRelease linux = release;
    if (linux == null) {
      return shownByFiles(change);
    }
    boolean mayBePorted =
        distribution.equals("ubuntu")
            && !UBUNTU_FOLLOWS_STABLE.contains(linux.branch().toString())
            && change.reachedStable();
    for (Behaviour.Build known : change.builds()) {
      if (!known.distribution().equals(distribution)) {
        continue;
      }
      if (build != null && known.holds(build)) {
        String says = known.has() ? " has it from " : " lacks it up to ";
        return FactValue.inferred(known.has(), distribution + "'s kernel" + says + known.bound());
      }
      mayBePorted |= known.has() && known.bound().kernel().startsWith(linux.branch() + ".");
    }
    boolean partlyPresent = false;
    Behaviour.Range next = null;
    for (Behaviour.Range range : change.present()) {
      if (range.holds(linux)) {
        return FactValue.inferred(true, "this is Linux " + linux + arrival(range));
      }
      partlyPresent |= range.overlaps(linux);
      next =
          range.first().compareTo(linux) > 0
                  && (next == null || range.first().compareTo(next.first()) < 0)
              ? range
              : next;
    }
    if (partlyPresent || change.absent().stream().noneMatch(range -> range.holds(linux))) {
      return FactValue.unknown("it is not known whether Linux " + linux + " has it", true, false);
    }
    return takesBackports || mayBePorted
        ? FactValue.unknown(
            "Linux "
                + linux
                + " lacks it, but this kernel takes backports, which capture --probe may find",
            false,
            true)
        : FactValue.inferred(false, "this is Linux " + linux + arrival(next));
  }

  /** Returns whether the kernel is no newer than the newest that the rules were written from. */
  public FactValue nothingNewer() {
    KernelRelease newest = KernelRelease.parse(machine.rules().newestKernel()).orElseThrow();
    if (release == null) {
      return FactValue.unknown(stated.evidence(), true, false);
    }
    return release.isBefore(newest.major(), newest.minor() + 1)
        ? FactValue.inferred(true, "the rules know Linux up to " + newest)
        : FactValue.unknown(
            "Linux " + release + " is newer than " + newest + ", the newest that the rules know",
            true,
            false);
  }

  private FactValue shownByFiles(Behaviour change) {
    for (String sign : change.shownBy()) {
      String[] pmuAndFile = sign.split("/", 2);
      for (SysfsPmu pmu : machine.pmus().values()) {
        if (pmu.files().containsKey(pmuAndFile[1]) && Glob.matches(pmuAndFile[0], pmu.name())) {
          return FactValue.inferred(
              true, "every kernel with " + pmu.path(pmuAndFile[1]) + " has it");
        }
      }
    }
    return FactValue.unknown(stated.evidence(), true, false);
  }

  private static String arrival(Behaviour.@Nullable Range range) {
    int dots = range == null ? -1 : range.text().indexOf("..");
    return range == null || dots <= 0
        ? ""
        : ", and it holds from " + range.text().substring(0, dots);
  }
}
