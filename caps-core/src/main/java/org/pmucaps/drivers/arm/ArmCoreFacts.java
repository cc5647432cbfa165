package org.pmucaps.drivers.arm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.text.Numbers;

/**
 * Finds out what counters a CPU PMU has. No file shows them, and only the kernel's log is exact.
 */
final class ArmCoreFacts {
  static final String COUNTERS = "arm.counters";
  static final String LONG_COUNTERS = "arm.long_counters";
  static final String CYCLE_COUNTER = "arm.cycle_counter";
  static final String INSTRUCTION_COUNTER = "arm.instruction_counter";

  private static final long MOST_COUNTERS = 31;
  private static final long USUAL_COUNTERS = 6;
  private static final long NVIDIA_OLYMPUS = 0x4e010;
  private static final String NO_INTERRUPT = "no irqs for PMU, sampling events not supported";
  private static final String IN_THE_LOG =
      "the line of the kernel's log that ends \"counters available\"";

  private ArmCoreFacts() {}

  static FactValue counters(Binding binding) {
    if (binding.spec().data().has("counters")) {
      return FactValue.inferred(
          binding.spec().data().number("counters"), "the driver fixes the number");
    }
    Optional<Logged> logged = Logged.find(binding);
    if (logged.isPresent()) {
      return FactValue.read(logged.get().general(), logged.get().evidence());
    }
    Optional<Core> core = Core.of(binding);
    List<Long> counts =
        new ArrayList<>(core.isPresent() ? core.get().counters() : List.of(USUAL_COUNTERS));
    if (core.isPresent() && ownsTheCpu(binding)) {
      return counts.size() == 1
          ? FactValue.inferred(counts.get(0), "a " + core.get().name() + " has that many")
          : FactValue.unknown("capture --probe, or " + IN_THE_LOG, counts.toArray());
    }
    // A hypervisor may keep counters back. One that left none would hide the PMU instead.
    for (long count = core.isPresent() ? Collections.max(counts) : MOST_COUNTERS;
        count > 0;
        count--) {
      counts.add(count);
    }
    return FactValue.unknown("capture --probe, or " + IN_THE_LOG, counts.toArray());
  }

  static FactValue longCounters(Binding binding) {
    if (fact(binding, MachineFact.KERNEL_BITS.id()).is(32)
        || fact(binding, "kernel.arm_long_counters").is(false)) {
      return FactValue.inferred(false, "this kernel uses 32 bits of each general counter");
    }
    if (Numbers.tryParse(binding.pmu().caps().getOrDefault("threshold_max", "").strip()).orElse(0)
        > 0) {
      return FactValue.inferred(
          true,
          "thresholds, which " + binding.pmu().path("caps/threshold_max") + " offers, came later");
    }
    Optional<Core> core = Core.of(binding);
    if (core.isPresent() && !core.get().longCounters()) {
      return FactValue.inferred(false, "a " + core.get().name() + " is older than PMUv3p5");
    }
    // A hypervisor may show its guests an older PMU than the core has.
    return core.isPresent()
            && ownsTheCpu(binding)
            && fact(binding, "kernel.arm_long_counters").is(true)
        ? FactValue.inferred(true, "a " + core.get().name() + " has PMUv3p5")
        : FactValue.unknown("no file shows the PMU's version", true, false);
  }

  static FactValue instructionCounter(Binding binding) {
    Optional<Logged> logged = Logged.find(binding);
    if (logged.isPresent()) {
      return FactValue.read(logged.get().instructionCounter(), logged.get().evidence());
    }
    if (fact(binding, "kernel.arm_instruction_counter").is(false)) {
      return FactValue.inferred(false, "this kernel does not use one");
    }
    Optional<Core> core = Core.of(binding);
    return core.isPresent()
        ? FactValue.inferred(false, "a " + core.get().name() + " has none")
        : FactValue.unknown(IN_THE_LOG, false, true);
  }

  /** Newer kernels spare the cycle counter where it would go on counting in an idle thread. */
  static FactValue cycleCounter(Binding binding) {
    FactValue spares = fact(binding, "kernel.arm_smt_spares_cycle_counter");
    if (spares.is(false)) {
      return FactValue.inferred(true, "this kernel always uses it");
    }
    FactValue smt = fact(binding, MachineFact.CPU_SMT.id());
    boolean threaded =
        fact(binding, MachineFact.CPU_SMT_ACTIVE.id()).is(true)
            || smt.is("off")
            || smt.is("forceoff");
    if (threaded && spares.is(true)) {
      return FactValue.inferred(false, "this kernel does not use it on cores with several threads");
    }
    boolean olympus = Core.ids(binding.machine(), binding.pmu()).contains(NVIDIA_OLYMPUS);
    return smt.is("notsupported") && !olympus
        ? FactValue.inferred(true, smt.evidence())
        : FactValue.unknown(
            "the kernel's release, and " + MachinePaths.CPUS + "smt/control", true, false);
  }

  /** The driver warns just before it announces the PMU. Without the log, the usual is assumed. */
  static FactValue lacksInterrupt(Binding binding) {
    String before = "";
    for (String line : binding.machine().log()) {
      if (line.contains(announcement(binding)) && before.contains(NO_INTERRUPT)) {
        return FactValue.read(true, MachinePaths.LOG + ": " + NO_INTERRUPT);
      }
      before = line.contains("hw perfevents: ") ? line : before;
    }
    return FactValue.inferred(false, "the kernel's log does not say so");
  }

  private static String announcement(Binding binding) {
    return "enabled with " + binding.pmu().name() + " PMU driver,";
  }

  private static boolean ownsTheCpu(Binding binding) {
    return fact(binding, MachineFact.CPU_GUEST.id()).is(false);
  }

  private static FactValue fact(Binding binding, String name) {
    return binding.fact(name).fact();
  }

  /** The driver's line in the log: "NAME PMU driver, 7 (0,8000003f) counters available". */
  private record Logged(long general, boolean instructionCounter, String evidence) {
    static Optional<Logged> find(Binding binding) {
      String before = announcement(binding);
      String line = binding.machine().lineWith(MachinePaths.LOG, before).orElse(before);
      String[] words =
          line.substring(line.indexOf(before) + before.length()).strip().split(" ", -1);
      OptionalLong total = Numbers.tryParse(words[0]);
      if (words.length < 2
          || total.isEmpty()
          || total.getAsLong() < 1
          || total.getAsLong() > MOST_COUNTERS + 2) {
        return Optional.empty();
      }
      // The mask is printed in groups of 32 bits, and the upper one has only this counter.
      boolean instructions = words[1].startsWith("(1,");
      long general = total.getAsLong() - (instructions ? 2 : 1);
      return Optional.of(
          new Logged(
              general,
              instructions,
              MachinePaths.LOG + ": " + line.substring(line.indexOf(before))));
    }
  }
}
