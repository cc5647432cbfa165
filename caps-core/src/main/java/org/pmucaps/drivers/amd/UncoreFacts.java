package org.pmucaps.drivers.amd;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.terms.RunNode;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Verdict;

/** The counters of AMD's uncore and IOMMU, and the CPUs that can reach them. */
final class UncoreFacts {
  static final String COUNTERS = "amd.uncore_counters";

  private static final String FABRIC = "amd_df";
  private static final String MEMORY_CONTROLLER = "amd_umc_";
  private static final String IOMMU = "amd_iommu";
  private static final long FIRST_UMASK_BITS = 0xff00;

  /** What the CPU's feature flag promises of the fabric, and of a cache before Zen. */
  private static final int BASIC_COUNTERS = 4;

  private static final int L3_COUNTERS = 6;

  /** CPUID gives the fabric's and the memory controllers' counts in six bits. */
  private static final int MOST_REPORTED = 63;

  private static final int IOMMU_SLOTS = 64;
  private static final int IOMMU_BANK_STRIDE = 4;

  private UncoreFacts() {}

  static FactValue counters(Binding binding) {
    SysfsPmu pmu = binding.pmu();
    String name = pmu.name();
    if (name.startsWith(IOMMU)) {
      return iommuCounters(binding.machine(), name);
    }
    Optional<LogLine> logged =
        LogLine.find(
            binding.machine(), " (\\d{1,3}) +(HYGON ?)?" + Pattern.quote(name) + " counters");
    if (logged.isPresent()) {
      return logged.get().shows(logged.get().number(1, 10));
    }
    if (name.startsWith(MEMORY_CONTROLLER)) {
      return FactValue.unknownInRange(MachinePaths.LOG, 4, 1, MOST_REPORTED);
    }
    // With PerfMonV2, which widens the fabric's umask, the CPU gives the number.
    SysfsFormat umask = pmu.formats().get("umask");
    if (name.equals(FABRIC) && (umask == null || umask.mask() != FIRST_UMASK_BITS)) {
      return FactValue.unknownInRange(MachinePaths.LOG, 16, BASIC_COUNTERS, MOST_REPORTED);
    }
    return FactValue.inferred(
        name.equals("amd_l3") ? L3_COUNTERS : BASIC_COUNTERS, "the driver's number for " + name);
  }

  static long leastCounters(Binding binding) {
    return binding.fact(COUNTERS).fact().values().stream()
        .mapToLong(Long.class::cast)
        .min()
        .orElse(1);
  }

  /**
   * Only a memory controller is out of some CPUs' reach: those of another node. No file names a
   * CPU's node, but a node lies within one socket and has one reader.
   */
  static RunNode reaches(Binding binding) {
    MachineSnapshot machine = binding.machine();
    CpuSet readers = binding.pmu().cpumask();
    if (readers == null
        || readers.isEmpty()
        || !binding.pmu().name().startsWith(MEMORY_CONTROLLER)) {
      return run -> 1;
    }
    CpuSet nodes = readersOfNodes(machine, readers);
    // A node without memory has no controller, so only the fabric shows that there is no other.
    if (nodes.size() == 1 && machine.pmu(FABRIC).isPresent()) {
      return run -> 1;
    }
    Map<Integer, String> sockets = CpuInfo.fieldByCpu(machine, "physical id");
    String own = sockets.get(readers.first());
    boolean fillsSocket =
        own != null
            && nodes.toList().stream().filter(cpu -> own.equals(sockets.get(cpu))).count() == 1;
    Verdict.Missing layout =
        own == null
            ? new Verdict.Missing("each CPU's socket", MachinePaths.CPUINFO)
            : new Verdict.Missing("each CPU's node", "check --live asks the kernel");
    return run -> {
      int cpu = run.event().cpu();
      String its = sockets.get(cpu);
      if (own != null && its != null && !own.equals(its)) {
        return 0;
      }
      if (!readers.contains(cpu) && !(fillsSocket && its != null)) {
        run.doubt(layout);
      }
      return 1;
    };
  }

  private static CpuSet readersOfNodes(MachineSnapshot machine, CpuSet own) {
    CpuSet all = own;
    for (SysfsPmu pmu : machine.pmus().values()) {
      CpuSet readers = pmu.cpumask();
      if (readers != null
          && (pmu.name().equals(FABRIC) || pmu.name().startsWith(MEMORY_CONTROLLER))) {
        all = all.union(readers);
      }
    }
    return all;
  }

  private static FactValue iommuCounters(MachineSnapshot machine, String name) {
    String number = name.equals(IOMMU) ? "0" : name.substring(IOMMU.length() + 1);
    return LogLine.find(
            machine,
            "IOMMU #" + Pattern.quote(number) + " \\((\\d{1,3}) banks, (\\d{1,3}) counters")
        .map(line -> line.shows(iommuSlots(line.number(1, 10), line.number(2, 10))))
        .orElse(FactValue.unknownInRange(MachinePaths.LOG, 8, 1, IOMMU_SLOTS));
  }

  /**
   * The driver books counters in one word, four bits apart for each bank, so wide banks overlap.
   */
  private static long iommuSlots(long banks, long each) {
    return Math.min((banks - 1) * Math.min(each, IOMMU_BANK_STRIDE) + each, IOMMU_SLOTS);
  }
}
