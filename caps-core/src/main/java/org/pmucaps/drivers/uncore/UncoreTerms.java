package org.pmucaps.drivers.uncore;

import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.machine.FactValue;
import org.pmucaps.rules.ValueType;

/** The facts and terms of Intel's uncore and IOMMU. */
public final class UncoreTerms {
  /** The driver leaves any more unused. */
  private static final int MOST_IOMMU_COUNTERS = 64;

  private UncoreTerms() {}

  public static void declare(Declarations names) {
    names.driver("uncore.box", BoxDriver.class, BoxDriver::new);
    names.fact(
        UncorePlatform.FACT,
        ValueType.TEXT,
        "Which of the platforms in rules/intel/uncore-boxes.toml the uncore is, such as skylake_sp.",
        UncorePlatform::find);
    names.choices(
        UncorePlatform.FACT,
        book ->
            book.table("uncore").tables("platform").stream().map(one -> one.text("name")).toList());
    names.pmuFact(
        "uncore.counters",
        ValueType.NUMBER,
        "The general counters of an uncore box.",
        binding -> new Box(binding).counters());
    names.pmuFact(
        "uncore.has_fixed_counter",
        ValueType.BOOLEAN,
        "Whether an uncore box has a fixed counter.",
        binding -> new Box(binding).hasFixedCounter());
    names.pmuFact(
        "dmar.counters",
        ValueType.NUMBER,
        "The counters of Intel's IOMMU.",
        binding ->
            FactValue.unknownInRange("only the IOMMU's registers say", 4, 1, MOST_IOMMU_COUNTERS));
    names.constant(
        "uncore.is_free_running",
        ValueType.BOOLEAN,
        "Whether the box's counters are all free-running.",
        binding -> binding.driver() instanceof BoxDriver box && box.isFreeRunning());
    names
        .of(BoxDriver.class)
        .flag(
            "uncore.has_free_running_counter",
            "Whether the box has the free-running counter that the event's umask names.",
            BoxDriver::hasFreeRunningCounter);
    names
        .of(BoxDriver.class)
        .flag(
            "uncore.too_many",
            "Whether the group so far needs more general counters than the box has.",
            BoxDriver::isTooMany);
    names
        .of(BoxDriver.class)
        .flag(
            "uncore.clash",
            "Whether the box has counters enough, and yet the kernel finds none for a member.",
            BoxDriver::hasClash);
    names
        .of(BoxDriver.class)
        .text(
            "uncore.clashing_filter",
            "The field of the box's filter on which two members disagree; empty if there is none.",
            BoxDriver::clashingFilter);
  }
}
