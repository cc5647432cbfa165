package org.pmucaps.hazards;

import static org.pmucaps.machine.ValueType.BOOLEAN;
import static org.pmucaps.machine.ValueType.NUMBER;

import java.util.List;
import java.util.Optional;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.Declarations;
import org.pmucaps.engine.Extension;
import org.pmucaps.engine.Multiplexing;
import org.pmucaps.engine.Node;
import org.pmucaps.engine.Run;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.ValueType;

/** The terms of {@code rules/hazards}, most of which look at a whole session. */
public final class HazardTerms implements Extension {
  @Override
  public List<String> prefixes() {
    return List.of("session", "bpf", "cpus", "rate");
  }

  @Override
  public void declare(Declarations names) {
    for (Plain term : Plain.values()) {
      names.node(term.id, term.type, term.about, term);
    }
    names.bound(
        "session.misses_kind_of_core",
        BOOLEAN,
        "In advice: whether the event follows a task on one kind of core, and the session has no such event for another kind.",
        CoreKinds::missed);
    names.fact("cpus.count", NUMBER, "How many CPUs are online.", HazardTerms::cpuCount);
    names.fact(
        "rate.lowered_to",
        NUMBER,
        "The limit on the sampling frequency if it is below its default, or the kernel's log says that it was lowered; else 0.",
        SampleRate::loweredTo);
  }

  private static FactValue cpuCount(Binding binding) {
    String evidence = MachineFact.CPUS_ONLINE.on(binding.machine()).evidence();
    Optional<CpuSet> online = Cpus.online(binding.machine());
    return online.isPresent()
        ? FactValue.inferred(online.get().size(), evidence)
        : FactValue.unknown(evidence);
  }

  private enum Plain implements Node {
    BPF_ATTRS(
        "session.bpf_attrs",
        NUMBER,
        "In advice: how many different attrs the session counts through BPF."),
    DESCRIPTORS(
        "session.descriptors",
        NUMBER,
        "In advice: the descriptors that the session's events hold."),
    RINGS(
        "session.rings",
        NUMBER,
        "In advice: the ring buffers that the session maps, one for each CPU and one for each task that is followed on any CPU."),
    AUX_AREAS("session.aux_areas", NUMBER, "In advice: how many of those have an AUX area."),
    MULTIPLEXED(
        "session.multiplexed",
        BOOLEAN,
        "In advice: whether the event takes turns on the counters with the session's other groups."),
    STAT_DEFAULTS(
        "session.is_default_stat",
        BOOLEAN,
        "In advice: whether the session has the four software events that perf stat counts unasked.");

    private final String id;
    private final ValueType type;
    private final String about;

    Plain(String id, ValueType type, String about) {
      this.id = id;
      this.type = type;
      this.about = about;
    }

    @Override
    public long value(Run run) {
      return switch (this) {
        case BPF_ATTRS -> SessionDemand.of(run).bpfAttrs();
        case DESCRIPTORS -> SessionDemand.descriptorsOf(run);
        case RINGS -> SessionDemand.of(run).rings();
        case AUX_AREAS -> SessionDemand.of(run).auxAreas();
        case MULTIPLEXED -> Multiplexing.affects(run) ? 1 : 0;
        case STAT_DEFAULTS -> SoftwareEvents.of(run.session()).hasStatDefaults() ? 1 : 0;
      };
    }
  }
}
