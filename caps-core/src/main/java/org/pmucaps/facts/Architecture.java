package org.pmucaps.facts;

import static org.pmucaps.facts.KernelIdentity.containsAny;
import static org.pmucaps.machine.MachinePaths.ARCH;
import static org.pmucaps.machine.MachinePaths.CPUINFO;
import static org.pmucaps.machine.MachinePaths.RELEASE;
import static org.pmucaps.machine.MachinePaths.SMAPS;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** The kernel's architecture, word size and page size. */
final class Architecture {
  private Architecture() {}

  static FactValue name(MachineSnapshot machine) {
    Optional<String> stated = machine.value(ARCH);
    if (stated.isPresent()) {
      String arch = byMachineName(stated.get());
      return FileEvidence.read(arch == null ? "other" : arch, ARCH, stated.get());
    }
    String uname = KernelIdentity.uname(machine);
    String arch = byMachineName(uname);
    if (arch != null) {
      return FileEvidence.inferred(arch, RELEASE, uname);
    }
    arch = byCpuInfo(machine);
    if (arch != null) {
      return FactValue.inferred(arch, "the fields of " + CPUINFO);
    }
    for (String option : List.of("X86", "ARM64", "ARM", "PPC", "RISCV", "S390")) {
      FactValue built = KernelConfig.option(machine, "CONFIG_" + option);
      if (built.is(true)) {
        return FactValue.inferred(byOption(option), built.evidence());
      }
    }
    for (SysfsPmu pmu : machine.pmus().values()) {
      arch = byPmu(pmu);
      if (arch != null) {
        return FactValue.inferred(arch, "it has the PMU " + pmu.name());
      }
    }
    return FactValue.unknown(ARCH, "x86", "arm64", "arm", "powerpc", "riscv", "s390", "other");
  }

  private static @Nullable String byMachineName(String name) {
    if (containsAny(name, "x86", "amd64", "i386", "i486", "i586", "i686", "-686")) {
      return "x86";
    } else if (containsAny(name, "aarch64", "arm64")) {
      return "arm64";
    } else if (containsAny(name, "armv", "armmp", "armhf")) {
      return "arm";
    } else if (containsAny(name, "ppc", "powerpc")) {
      return "powerpc";
    } else if (name.contains("riscv")) {
      return "riscv";
    }
    return name.contains("s390") ? "s390" : null;
  }

  private static @Nullable String byCpuInfo(MachineSnapshot machine) {
    Optional<String> vendor = CpuInfo.field(machine, "vendor_id");
    Optional<String> arm = CpuInfo.field(machine, "CPU architecture");
    if (vendor.isPresent()) {
      return vendor.get().startsWith("IBM") ? "s390" : "x86";
    } else if (arm.isPresent()) {
      // A 32-bit kernel says 7 on any later core.
      return arm.get().equals("8") || arm.get().equals("AArch64") ? "arm64" : "arm";
    } else if (CpuInfo.field(machine, "hart").isPresent()) {
      return "riscv";
    }
    return CpuInfo.field(machine, "revision").orElse("").contains("pvr") ? "powerpc" : null;
  }

  private static String byOption(String option) {
    return option.equals("PPC") ? "powerpc" : option.toLowerCase(Locale.ROOT);
  }

  private static @Nullable String byPmu(SysfsPmu pmu) {
    String name = pmu.name();
    if (containsAny(name, "armv8", "armv9", "arm_spe", "apple_")) {
      return "arm64";
    } else if (containsAny(name, "armv6", "armv7", "ARMv7")) {
      return "arm";
    } else if (name.startsWith("cpum_")) {
      return "s390";
    } else if (name.startsWith("hv_") || pmu.formats().containsKey("pmcxsel")) {
      return "powerpc";
    } else if (name.equals("cpu") && pmu.formats().containsKey("firmware")) {
      return "riscv";
    }
    boolean x86 =
        name.equals("msr")
            || containsAny(name, "intel_", "cstate_", "ibs_", "amd_", "uncore_cbox", "uncore_cha")
            || (pmu.isCore() && pmu.formats().containsKey("umask"));
    return x86 ? "x86" : null;
  }

  static FactValue bits(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.is("arm64") || arch.is("arm")) {
      return FactValue.inferred(arch.is("arm") ? 32 : 64, arch.evidence());
    }
    Optional<String> stated = machine.value(ARCH);
    if (stated.isPresent() && !arch.is("other")) {
      return FileEvidence.read(
          containsAny(stated.get(), "64", "s390x") ? 64 : 32, ARCH, stated.get());
    }
    String uname = KernelIdentity.uname(machine);
    if (containsAny(uname, "x86_64", "amd64", "ppc64", "powerpc64", "riscv64", "s390x")) {
      return FileEvidence.inferred(64, RELEASE, uname);
    } else if (containsAny(uname, "i386", "i586", "i686", "-686")) {
      return FileEvidence.inferred(32, RELEASE, uname);
    }
    FactValue wide = KernelConfig.option(machine, "CONFIG_64BIT");
    return wide.isKnown()
        ? FactValue.read(wide.is(true) ? 64 : 32, wide.evidence())
        : FactValue.unknown(ARCH, 64, 32);
  }

  static FactValue pageSize(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    if (arch.is("x86") || arch.is("arm") || arch.is("riscv") || arch.is("s390")) {
      return FactValue.inferred(4096, "the only page size on " + arch.value());
    }
    String mapped = machine.field(SMAPS, "KernelPageSize").orElse("");
    long kib = Numbers.tryParse(mapped.replace(" kB", "")).orElse(0);
    if (kib >= 4 && kib <= 1024 && Long.bitCount(kib) == 1) {
      return FileEvidence.read(kib << 10, SMAPS, "KernelPageSize " + mapped);
    }
    for (int size : new int[] {4, 16, 64, 256}) {
      for (String option : List.of("ARM64_%K_PAGES", "PPC_%K_PAGES", "PAGE_SIZE_%KB")) {
        FactValue chosen = KernelConfig.option(machine, "CONFIG_" + option.replace("%", "" + size));
        if (chosen.is(true)) {
          return FactValue.read(size << 10, chosen.evidence());
        }
      }
    }
    if (arch.is("powerpc")) {
      return FactValue.unknown(SMAPS, 65536, 4096, 16384, 262144);
    }
    return arch.is("arm64")
        ? FactValue.unknown(SMAPS, 4096, 65536, 16384)
        : FactValue.unknown(SMAPS);
  }
}
