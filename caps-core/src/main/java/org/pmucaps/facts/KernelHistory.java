package org.pmucaps.facts;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.Behaviour;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.Glob;

/** Which of the kernel's changes one machine has, going by its release. */
public final class KernelHistory {
  private final MachineSnapshot machine;
  private final FactValue stated;
  private final @Nullable KernelRelease release;
  private final boolean takesBackports;

  /** What uname calls a kernel of Red Hat's; empty for any other. */
  private final String rhelBuild;

  public KernelHistory(MachineSnapshot machine) {
    this.machine = machine;
    stated = MachineFact.KERNEL_RELEASE.on(machine);
    release = stated.isKnown() ? KernelRelease.parse((String) stated.value()).orElseThrow() : null;
    takesBackports = !MachineFact.KERNEL_BACKPORTS.on(machine).is(false);
    boolean rhel =
        takesBackports
            && stated.origin() != FactValue.Origin.GIVEN
            && MachineFact.KERNEL_DISTRIBUTION.on(machine).is("rhel");
    rhelBuild = rhel ? KernelIdentity.uname(machine) : "";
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

  /**
   * Presence wins where ranges overlap, so that a stable backport can be listed beside mainline's.
   */
  public FactValue has(Behaviour change) {
    KernelRelease linux = release;
    if (linux == null) {
      return shownByFiles(change);
    }
    Optional<String> backport =
        rhelBuild.isEmpty() ? Optional.empty() : change.rhelBuildUpTo(rhelBuild);
    if (backport.isPresent()) {
      return FactValue.inferred(true, "RHEL has it as a backport in " + backport.get());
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
    return takesBackports
        ? FactValue.unknown(
            "Linux " + linux + " lacks it, but this kernel takes backports", false, true)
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
