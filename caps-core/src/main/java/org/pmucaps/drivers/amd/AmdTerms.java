package org.pmucaps.drivers.amd;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import org.pmucaps.engine.terms.Declarations;

/** The facts and terms of AMD's PMUs. */
public final class AmdTerms {
  private AmdTerms() {}

  public static void declare(Declarations names) {
    names.driver("amd.core", AmdDriver.class, AmdDriver::new);
    names.fact(
        "amd.zen",
        BOOLEAN,
        "Whether the CPU is a Zen or Hygon's version of it: family 17h or later.",
        AmdCoreFacts::zen);
    names.fact(
        "amd.has_counter_pairs",
        BOOLEAN,
        "Whether event 0x003 takes an even counter and the next.",
        AmdCoreFacts::hasPairs);
    names.fact(
        "ibs.has_long_period",
        BOOLEAN,
        "Whether ibs_op's counter has 27 bits, not 20.",
        IbsFacts::hasLongPeriod);
    names.fact(
        "ibs.filters_privilege",
        BOOLEAN,
        "Whether IBS itself can leave out user space or the kernel.",
        IbsFacts::filtersPrivilege);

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
}
