package org.pmucaps.input.events;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.Cpus;
import org.pmucaps.facts.KernelHistory;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;

/** What a perf built for a machine knows of it, or finds out by trial opens. */
public final class PerfPlatform {
  private final MachineSnapshot machine;
  private final PmuIndex pmus;
  private volatile @Nullable Boolean extendedTypes;
  private volatile @Nullable CpuSet online;

  PerfPlatform(MachineSnapshot machine) {
    this.machine = machine;
    this.pmus = new PmuIndex(machine);
  }

  public MachineSnapshot machine() {
    return machine;
  }

  PmuIndex pmus() {
    return pmus;
  }

  /** Returns the architecture's name in facts; {@code other} if it is not known. */
  public String architecture() {
    FactValue arch = MachineFact.ARCH.on(machine);
    return arch.isKnown() ? (String) arch.value() : "other";
  }

  /** Returns the online CPUs; CPU 0 alone if the machine's files name none. */
  public CpuSet onlineCpus() {
    CpuSet cpus = online;
    if (cpus == null) {
      cpus = Cpus.surelyOnline(machine);
      cpus = cpus.isEmpty() ? CpuSet.of(List.of(0)) : cpus;
      online = cpus;
    }
    return cpus;
  }

  /** Returns the CPUs on which a PMU's events are opened to cover the whole machine. */
  public CpuSet cpusOf(@Nullable SysfsPmu pmu) {
    CpuSet own = pmu == null ? null : pmu.ownCpus();
    if (own == null || own.isEmpty()) {
      return onlineCpus();
    }
    CpuSet ownOnline = own.intersection(onlineCpus());
    return ownOnline.isEmpty() ? own : ownOnline;
  }

  /** Returns whether a generic event names its kind of core in the top half of its config. */
  boolean hasExtendedTypes() {
    Boolean known = extendedTypes;
    if (known == null) {
      // Intel's hybrid PMUs took such events from the start, and Arm's later. Where that is
      // unknown the likelier value is taken, and the verdict names the fact.
      known =
          pmus.cores().size() > 1
              && (architecture().equals("x86")
                  || KernelHistory.of(machine, "kernel.arm_extended_type")
                      .values()
                      .get(0)
                      .equals(true));
      extendedTypes = known;
    }
    return known;
  }

  /** Returns the length that perf gives a breakpoint on an instruction. */
  int instructionLength() {
    return architecture().equals("arm64") || is32Bit() ? Integer.BYTES : Long.BYTES;
  }

  /** Returns the mask of all the general registers that a sample can hold. */
  public long userRegisters() {
    return switch (architecture()) {
      case "arm" -> (1L << 16) - 1;
      case "arm64" -> (1L << 33) - 1;
      case "powerpc" -> (1L << 45) - 1;
      case "riscv" -> (1L << 32) - 1;
      case "s390" -> (1L << 34) - 1;
      // A 64-bit kernel does not offer the four data segment registers.
      default -> is32Bit() ? 0xffff : 0xff0fff;
    };
  }

  private boolean is32Bit() {
    return MachineFact.KERNEL_BITS.on(machine).is(32);
  }
}
