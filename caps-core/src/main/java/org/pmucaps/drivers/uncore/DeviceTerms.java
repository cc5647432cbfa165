package org.pmucaps.drivers.uncore;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.Extension;
import org.pmucaps.engine.terms.RunNode;
import org.pmucaps.input.events.AliasBits;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.rules.ValueType;

/** The drivers and terms that x86's simpler PMUs have in common. */
public final class DeviceTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("device");
  }

  @Override
  public void declare(Declarations names) {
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

  private static RunNode listsConfig(Binding binding) {
    long[] configs = configs(binding.pmu()).stream().mapToLong(Long::longValue).toArray();
    return run -> {
      long asked = run.event().get(Field.CONFIG);
      for (long config : configs) {
        if (config == asked) {
          return 1;
        }
      }
      return 0;
    };
  }

  /** Returns the config of each file in the PMU's events/ folder. */
  static List<Long> configs(SysfsPmu pmu) {
    List<Long> configs = new ArrayList<>();
    for (String name : pmu.ownEvents().keySet()) {
      AliasBits bits = AliasBits.of(pmu, name);
      if (bits.rest().isEmpty()) {
        configs.add(bits.words().getOrDefault(Field.CONFIG, 0L));
      }
    }
    return configs;
  }
}
