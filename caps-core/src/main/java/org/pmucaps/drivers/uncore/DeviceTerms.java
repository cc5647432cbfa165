package org.pmucaps.drivers.uncore;

import java.util.List;
import java.util.Set;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.DriverTerms;
import org.pmucaps.engine.terms.RunNode;
import org.pmucaps.input.events.AliasBits;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.rules.ValueType;

/** The drivers and terms that the simpler PMUs outside the cores have in common. */
public final class DeviceTerms {
  private DeviceTerms() {}

  public static void declare(Declarations names) {
    names.driver("device.shared", SharedPmu.class, SharedPmu::new);
    // Rule files written for 0.1.0 may use this name.
    names.driver("device.counters", SharedPmu.class, SharedPmu::new);
    names
        .of(Driver.class)
        .number(
            "device.group_size",
            "The members of the PMU that a check of the group counts: the event, its leader, and those that are not disabled.",
            (driver, run) -> SharedPmu.validated(run).size());
    names.bound(
        "device.lists_config",
        ValueType.BOOLEAN,
        "Whether config is that of a file in the PMU's events/ folder.",
        DeviceTerms::listsConfig);
    names.constant(
        "device.first_config",
        ValueType.NUMBER,
        "The lowest such config; all ones if the folder is empty.",
        binding -> configs(binding.pmu()).stream().min(Long::compare).orElse(-1L));
    names.constant(
        "device.events",
        ValueType.TEXT,
        "The names in that folder, for messages.",
        binding ->
            binding.pmu().ownEvents().isEmpty()
                ? "none"
                : String.join(", ", binding.pmu().ownEvents().keySet()));
  }

  /** Declares what drivers in the short form have. */
  public static void declareShortForm(Declarations names) {
    names.driver("system.driver", PooledPmu.class, PooledPmu::new);
    names.pmuFact(
        "system.counters",
        ValueType.NUMBER,
        "The general counters of a system PMU whose driver reads their number from a register.",
        PooledPmu::countersInRegister);
    DriverTerms<PooledPmu> terms = names.of(PooledPmu.class);
    terms.flag(
        "system.serves_cpu", "Whether associated_cpus has the event's CPU.", PooledPmu::servesCpu);
    terms.text(
        "system.short_of",
        "The first checked pool that is too small for the members so far, with the event; empty if none is.",
        (pmu, run) -> pmu.shortOf(run, true));
    terms.text(
        "system.was_short_of",
        "The same without the event.",
        (pmu, run) -> pmu.shortOf(run, false));
  }

  private static RunNode listsConfig(Binding binding) {
    Set<Long> configs = Set.copyOf(configs(binding.pmu()));
    return run -> configs.contains(run.event().get(Field.CONFIG)) ? 1 : 0;
  }

  /** Returns the config of each file in the PMU's events/ folder. */
  static List<Long> configs(SysfsPmu pmu) {
    return pmu.ownEvents().keySet().stream()
        .map(name -> AliasBits.of(pmu, name))
        .filter(bits -> bits.rest().isEmpty())
        .map(bits -> bits.words().getOrDefault(Field.CONFIG, 0L))
        .toList();
  }
}
