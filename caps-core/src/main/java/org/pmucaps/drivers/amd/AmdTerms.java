package org.pmucaps.drivers.amd;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.function.Function;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Declarations;
import org.pmucaps.engine.Extension;
import org.pmucaps.machine.FactValue;

/** The facts and terms of AMD's PMUs. */
public final class AmdTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("amd", "ibs");
  }

  @Override
  public void declare(Declarations names) {
    names.driver("amd.core", AmdDriver::new);
    for (Feature feature : Feature.values()) {
      names.fact(feature.id, BOOLEAN, feature.about, feature);
    }
    names.pmuFact(
        UncoreFacts.COUNTERS,
        NUMBER,
        "The counters of one of AMD's uncore or IOMMU PMUs.",
        UncoreFacts::counters);
    names.constant(
        "amd.least_uncore_counters",
        NUMBER,
        "The fewest that it may have, where no file gives the number.",
        UncoreFacts::leastCounters);
    names.bound(
        "amd.reaches_uncore",
        BOOLEAN,
        "Whether the event's CPU is in a socket that the uncore PMU serves.",
        UncoreFacts::reaches);
  }

  private enum Feature implements Function<Binding, FactValue> {
    ZEN("amd.zen", "Whether the CPU is a Zen or Hygon's version of it: family 17h or later."),
    PAIRS("amd.has_counter_pairs", "Whether event 0x003 takes an even counter and the next."),
    LONG_PERIOD("ibs.has_long_period", "Whether ibs_op's counter has 27 bits, not 20."),
    PRIVILEGE_FILTER(
        "ibs.filters_privilege", "Whether IBS itself can leave out user space or the kernel.");

    private final String id;
    private final String about;

    Feature(String id, String about) {
      this.id = id;
      this.about = about;
    }

    @Override
    public FactValue apply(Binding binding) {
      return switch (this) {
        case ZEN -> AmdCoreFacts.zen(binding);
        case PAIRS -> AmdCoreFacts.hasPairs(binding);
        case LONG_PERIOD -> IbsFacts.hasLongPeriod(binding);
        case PRIVILEGE_FILTER -> IbsFacts.filtersPrivilege(binding);
      };
    }
  }
}
