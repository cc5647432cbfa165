package org.pmucaps.drivers.intel;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.pmucaps.drivers.x86.BootLog;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.Table;

/**
 * What the driver learns from CPUID and from model-specific registers. The kernel's log says it
 * best. Without the log it follows from the kind of core, unless a hypervisor is in between.
 */
enum Features implements Function<Binding, FactValue> {
  ADAPTIVE_PEBS(
      "intel.adaptive_pebs",
      "Whether PEBS is adaptive: it then takes any event, and can record XMM registers."),
  ARCHITECTURAL_PEBS(
      "intel.architectural_pebs", "Whether CPUID, and not the driver's tables, describes PEBS."),
  PEBS_TO_PT("intel.pebs_to_pt", "Whether PEBS can write its records into Intel PT's trace."),
  METRICS("intel.has_metrics", "Whether the PMU has the register of topdown metrics."),
  ANY_THREAD("intel.any_thread", "Whether the PMU's version is 3 or more, as the any flag needs."),
  EXTRA_REGISTERS(
      "intel.extra_registers",
      "Whether the kernel can reach the offcore, ldlat and frontend registers."),
  BTS("intel.has_bts", "Whether the CPU has the Branch Trace Store."),
  HT_WORKAROUND(
      "intel.ht_workaround",
      "Whether the kernel keeps a core's threads from corrupting each other's counters."),
  LBR_WITH_PT("intel.lbr_with_pt", "Whether Intel PT can run beside BTS and the branch records.");

  private static final String LOG = "the kernel's log, which only root may read on most machines";
  private static final long METRICS_ENABLE_BIT = 1L << 48;
  private static final long SLOTS_ENABLE_BIT = 1L << 35;

  final String id;
  final String about;

  Features(String id, String about) {
    this.id = id;
    this.about = about;
  }

  /** The uncore and cstate drivers do not load under a hypervisor. */
  static boolean isBareMetal(Binding binding) {
    FactValue guest = binding.fact(MachineFact.CPU_GUEST.id()).fact();
    if (guest.isKnown()) {
      return guest.is(false);
    }
    return binding.machine().pmus().keySet().stream()
        .anyMatch(pmu -> pmu.startsWith("uncore_") || pmu.startsWith("cstate_"));
  }

  @Override
  public FactValue apply(Binding binding) {
    BootLog log = new BootLog(binding.machine(), binding.pmu());
    return switch (this) {
      case ADAPTIVE_PEBS -> pebs(binding, log, "-baseline", "Architectural PEBS");
      case ARCHITECTURAL_PEBS -> pebs(binding, log, "Architectural PEBS");
      case PEBS_TO_PT -> pebs(binding, log, "PEBS-via-PT");
      case METRICS -> metrics(binding, log);
      case ANY_THREAD -> anyThread(binding, log);
      case EXTRA_REGISTERS ->
          isBareMetal(binding)
              ? FactValue.inferred(true, "no hypervisor is in between")
              : FactValue.unknown("no file shows what a hypervisor withholds", true, false);
      case BTS -> bts(binding.machine());
      case HT_WORKAROUND -> htWorkaround(binding);
      case LBR_WITH_PT -> lbrWithPt(binding);
    };
  }

  private FactValue pebs(Binding binding, BootLog log, String... marks) {
    Optional<String> banner = log.banner();
    if (banner.isPresent()) {
      boolean has = false;
      for (String mark : marks) {
        has |= banner.get().contains(mark);
      }
      return FactValue.read(has, MachinePaths.LOG + ": " + banner.get());
    }
    FactValue precise = binding.fact("x86.max_precise").fact();
    if (precise.is(0)) {
      return FactValue.inferred(false, "there is no PEBS: " + precise.evidence());
    }
    Table core = CoreType.of(binding);
    String key = name().toLowerCase(Locale.ROOT);
    return byCore(binding, core.items(key));
  }

  /** Takes the values that a kind of core may have, of which a hypervisor can only take away. */
  private static FactValue byCore(Binding binding, List<?> values) {
    String evidence = binding.fact("intel.core").fact().evidence();
    if (!values.contains(true)) {
      return FactValue.inferred(false, "this core lacks it: " + evidence);
    }
    return values.size() == 1 && isBareMetal(binding)
        ? FactValue.inferred(true, "this core has it: " + evidence)
        : FactValue.unknown(LOG, values.get(0), true, false);
  }

  private static FactValue metrics(Binding binding, BootLog log) {
    Optional<FactValue> enabled = log.mask("event mask", "global_ctrl mask");
    boolean logged = enabled.isPresent() && (enabled.get().number() & METRICS_ENABLE_BIT) != 0;
    Table core = CoreType.of(binding);
    if (enabled.isPresent() && (!logged || core.has("metrics"))) {
      return FactValue.read(logged, enabled.get().evidence());
    } else if (logged) {
      return metricsOfUnknownCore(binding, enabled.get());
    } else if (!core.has("metrics")) {
      return byCore(binding, core.items("metrics_register"));
    }
    return binding.pmu().ownEvents().containsKey("slots")
        ? byCore(binding, List.of(true))
        : FactValue.inferred(false, binding.pmu().path("events/slots") + " does not exist");
  }

  /**
   * The log speaks for the first CPU, and the kernel drops the metrics when a core without them
   * starts. A hybrid CPU gives itself away: it announces only the counters that all its cores have,
   * and slots is not among them.
   */
  private static FactValue metricsOfUnknownCore(Binding binding, FactValue enabled) {
    if ((enabled.number() & SLOTS_ENABLE_BIT) != 0) {
      return FactValue.inferred(true, "every core has the slots counter: " + enabled.evidence());
    }
    FactValue online = binding.fact(MachineFact.CPUS_ONLINE.id()).fact();
    FactValue possible = binding.fact(MachineFact.CPUS_POSSIBLE.id()).fact();
    if (isBareMetal(binding) && online.isKnown() && possible.is(online.value())) {
      return FactValue.inferred(
          false, "all cores are online, and some lack the slots counter: " + enabled.evidence());
    }
    return FactValue.unknown(
        "the log has it for the first CPU, but the kernel drops it if another core lacks it",
        false,
        true);
  }

  private static FactValue anyThread(Binding binding, BootLog log) {
    Optional<FactValue> version = log.number("version");
    if (version.isPresent()) {
      return FactValue.read(version.get().number() >= 3, version.get().evidence());
    }
    boolean modern = !binding.fact("intel.core").fact().is(CoreType.OTHER);
    return byCore(binding, modern ? List.of(true) : List.of(true, false));
  }

  /** The intel_bts PMU proves it, but is missing while page tables are isolated. */
  private static FactValue bts(MachineSnapshot machine) {
    if (machine.pmu("intel_bts").isPresent()) {
      return FactValue.inferred(true, "there is an intel_bts PMU");
    }
    FactValue wideRecords = CpuInfo.flag(machine, "dtes64");
    return wideRecords.is(false) ? wideRecords : CpuInfo.flag(machine, "bts");
  }

  private static FactValue htWorkaround(Binding binding) {
    Optional<String> line = binding.machine().lineWith(MachinePaths.LOG, "PMU erratum BJ122");
    if (line.isPresent()) {
      return FactValue.read(
          line.get().contains("worked around"), MachinePaths.LOG + ": " + line.get());
    }
    FactValue active = binding.fact(MachineFact.CPU_SMT_ACTIVE.id()).fact();
    FactValue control = binding.fact(MachineFact.CPU_SMT.id()).fact();
    if (active.is(true)) {
      return FactValue.inferred(true, active.evidence());
    }
    return control.is("notsupported")
        ? FactValue.inferred(false, control.evidence())
        : FactValue.unknown(LOG, true, false);
  }

  /** The rules of Intel PT ask this too, so it looks for a core PMU. */
  private static FactValue lbrWithPt(Binding binding) {
    List<SysfsPmu> cores = binding.machine().corePmus();
    String name = cores.isEmpty() ? CoreType.OTHER : CoreType.nameFor(binding.book(), cores.get(0));
    if (name.equals(CoreType.OTHER)) {
      return FactValue.unknown("no rule knows this CPU", false, true);
    }
    return FactValue.inferred(
        CoreType.named(binding.book(), name).flag("lbr_with_pt"),
        "the kernel drives the core as " + name);
  }
}
