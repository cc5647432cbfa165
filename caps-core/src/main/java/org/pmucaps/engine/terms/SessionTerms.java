package org.pmucaps.engine.terms;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.Optional;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;

/** The terms of {@code rules/hazards}, most of which look at a whole session. */
final class SessionTerms {
  private SessionTerms() {}

  static void declare(Declarations names) {
    names.number(
        "session.bpf_attrs",
        "In advice: how many different attrs the session counts through BPF.",
        run -> SessionDemand.of(run).bpfAttrs());
    names.number(
        "session.descriptors",
        "In advice: the descriptors that the session's events hold.",
        SessionDemand::descriptorsOf);
    names.number(
        "session.rings",
        "In advice: the ring buffers that the session maps, one for each CPU and one for each task that is followed on any CPU.",
        run -> SessionDemand.of(run).rings());
    names.number(
        "session.aux_areas",
        "In advice: how many of those have an AUX area.",
        run -> SessionDemand.of(run).auxAreas());
    names
        .of(Driver.class)
        .flag(
            "session.multiplexed",
            "In advice: whether the event takes turns on the counters with the session's other groups.",
            (driver, run) -> driver.hasCounters() && Multiplexing.affects(run));
    names
        .of(Driver.class)
        .flag(
            "session.crowded_out",
            "In a group's advice: whether the session's pinned groups leave it no room on the counters.",
            (driver, run) -> driver.hasCounters() && Multiplexing.isCrowdedOut(run));
    names.flag(
        "session.is_default_stat",
        "In advice: whether the session has the four software events that perf stat counts unasked.",
        run -> SoftwareEvents.of(run.session()).hasStatDefaults());

    names.bound(
        "session.misses_kind_of_core",
        BOOLEAN,
        "In advice: whether the event follows a task on one kind of core, and the session has no such event for another kind.",
        CoreKinds::missed);
    names.fact("cpus.count", NUMBER, "How many CPUs are online.", SessionTerms::cpuCount);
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
}
