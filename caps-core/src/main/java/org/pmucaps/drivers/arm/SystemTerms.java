package org.pmucaps.drivers.arm;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.Set;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.engine.terms.RunNode;

/** The drivers, facts and terms of Arm's PMUs outside the cores. */
public final class SystemTerms {
  private static final String FITS =
      "Whether the members so far, with the event, fit the counters.";

  private SystemTerms() {}

  public static void declare(Declarations names) {
    names.driver("dsu.driver", ClusterPmu.class, ClusterPmu::new);
    names
        .of(ClusterPmu.class)
        .flag(
            "dsu.serves_cpu",
            "Whether associated_cpus has the event's CPU.",
            ClusterPmu::servesCpu);
    names.of(ClusterPmu.class).flag("dsu.group_fits", FITS, ClusterPmu::groupFits);

    names.driver("smmu.driver", SmmuPmu.class, SmmuPmu::new);
    names.pmuFact(
        SmmuPmu.COUNTERS, NUMBER, "The counters of an SMMUv3 counter group.", SmmuPmu::counters);
    names.pmuFact(
        SmmuPmu.GLOBAL_FILTER,
        BOOLEAN,
        "Whether they share one stream filter.",
        SmmuPmu::globalFilter);
    names.bound(
        "smmu.event_listed",
        BOOLEAN,
        "Whether events/ has the event.",
        binding -> listed(binding, "event"));
    names.of(SmmuPmu.class).flag("smmu.group_fits", FITS, SmmuPmu::groupFits);
    names
        .of(SmmuPmu.class)
        .flag(
            "smmu.filters_clash",
            "Whether the members so far want different values in a shared filter.",
            (smmu, run) -> smmu.filtersClash(run, SystemPmu.members(run)));

    names.driver("cmn.driver", MeshPmu.class, MeshPmu::new);
    names.bound(
        "cmn.type_listed",
        BOOLEAN,
        "Whether events/ has an event for this type of node.",
        binding -> listed(binding, "type"));
    names.of(MeshPmu.class).flag("cmn.group_fits", FITS, MeshPmu::groupFits);
  }

  private static RunNode listed(Binding binding, String term) {
    Set<Long> values = TermValues.valuesOf(binding.pmu(), term);
    return run -> values.contains(TermValues.valueIn(binding.pmu(), run.event(), term)) ? 1 : 0;
  }
}
