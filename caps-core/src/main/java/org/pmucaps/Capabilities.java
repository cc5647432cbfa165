package org.pmucaps;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.PmuFamily;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.LazyList;
import org.pmucaps.tools.overview.Measurement;
import org.pmucaps.tools.overview.Overview;

/**
 * What one machine can measure, and what its caller may: all that {@code pmucaps show} prints. It
 * is immutable.
 *
 * <pre>{@code
 * Pmu power = preflight.capabilities().pmu("power").orElseThrow();
 * double joules = count * power.event("energy-pkg").orElseThrow().scale();
 * }</pre>
 */
public final class Capabilities {
  private final Checker checker;
  private final List<Pmu> pmus;

  Capabilities(Checker checker) {
    this.checker = checker;
    this.pmus =
        LazyList.of(
            () ->
                PmuFamily.of(checker.machine().pmus().values()).stream()
                    .flatMap(
                        family ->
                            family.pmus().stream()
                                .map(pmu -> new Pmu(pmu, family.name(), checker.describe(pmu))))
                    .toList());
  }

  /** Returns the PMUs: the CPUs' own first, then those of tasks, then those of the system. */
  public List<Pmu> pmus() {
    return pmus;
  }

  /** Returns the kernel's upstream version, such as {@code 6.1.176}, if it is known. */
  public Optional<String> kernelRelease() {
    return fact(MachineFact.KERNEL_RELEASE.id()).value().map(Object::toString);
  }

  /** Returns the CPUs that are online, if they are known. */
  public Optional<List<Integer>> onlineCpus() {
    return Cpus.online(checker.machine()).map(CpuSet::toList);
  }

  /** Returns the facts that are read from the machine's files, by name. */
  public Map<String, Fact> facts() {
    return Fact.named(Overview.facts(checker));
  }

  /** Returns whether the caller may make each of the usual kinds of measurement. */
  public List<Ability> abilities() {
    return Measurement.of(checker).stream().map(Ability::new).toList();
  }

  /** Returns what is worth knowing of this machine, whatever is asked of it. */
  public List<Finding> hazards() {
    return checker.hazards();
  }

  /** Returns the paths that exist and could not be read. */
  public List<String> unreadable() {
    return List.copyOf(checker.machine().unreadable());
  }

  /** Returns the PMU with a name or an alias. */
  public Optional<Pmu> pmu(String name) {
    return pmus.stream()
        .filter(pmu -> name.equals(pmu.name()) || pmu.alias().equals(Optional.of(name)))
        .findFirst();
  }

  /**
   * Returns any fact that can be assumed, by the same name: {@code kernel.el}, {@code
   * config(CONFIG_CGROUP_PERF)}, or for one PMU {@code x86.counters@cpu}.
   *
   * @throws InputException if there is no such fact or PMU
   */
  public Fact fact(String name) {
    return new Fact(name, checker.fact(name));
  }

  @Override
  public String toString() {
    return checker.machine().pmus().keySet().toString();
  }

  Checker checker() {
    return checker;
  }

  /** One kind of measurement, and the verdict on a typical request for it. */
  public static final class Ability {
    private final Measurement measurement;

    private Ability(Measurement measurement) {
      this.measurement = measurement;
    }

    /**
     * Returns {@code user-space}, {@code kernel}, {@code cpu-wide}, {@code hardware-counting} or
     * {@code hardware-sampling}.
     */
    public String id() {
      return measurement.id();
    }

    /** Returns the verdict on the typical request. */
    public Verdict verdict() {
      return measurement.verdict();
    }

    /** Returns why it is refused, or what would settle whether it is. */
    public Optional<String> obstacle() {
      return measurement.obstacle();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Ability that
          && id().equals(that.id())
          && verdict().outcome() == that.verdict().outcome()
          && obstacle().equals(that.obstacle());
    }

    @Override
    public int hashCode() {
      return id().hashCode();
    }

    @Override
    public String toString() {
      return id() + ": " + obstacle().orElse("yes");
    }
  }
}
