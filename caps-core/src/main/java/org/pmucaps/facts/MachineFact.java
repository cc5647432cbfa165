package org.pmucaps.facts;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.rules.ValueType;

/** The facts about a machine as a whole that rules and {@code --assume} can name. */
public enum MachineFact {
  ARCH("arch", TEXT, "The kernel's architecture: x86, arm64, arm, powerpc, riscv, s390 or other."),
  KERNEL_BITS("kernel.bits", NUMBER, "The kernel's word size: 64 or 32."),
  PAGE_SIZE("page_size", NUMBER, "Bytes in a page of memory."),
  KERNEL_RELEASE(
      "kernel.release",
      TEXT,
      "The upstream version, such as 6.1.176, or 6.8 if the patch level is not known."),
  KERNEL_DISTRIBUTION(
      "kernel.distribution",
      TEXT,
      "Whose kernel it is: debian, ubuntu, android, rhel, suse or other."),
  KERNEL_BACKPORTS(
      "kernel.backports", BOOLEAN, "Whether the kernel's maker adds features from later versions."),
  KERNEL_EL(
      "kernel.el", NUMBER, "The exception level that an Arm kernel runs at: 2 with VHE, else 1."),
  CPU_VENDOR("cpu.vendor", TEXT, "The maker of an x86 CPU: intel, amd or hygon; else other."),
  CPU_FAMILY("cpu.family", NUMBER, "An x86 CPU's family."),
  CPU_MODEL("cpu.model", NUMBER, "An x86 CPU's model."),
  CPU_STEPPING("cpu.stepping", NUMBER, "An x86 CPU's stepping."),
  CPU_GUEST("cpu.guest", BOOLEAN, "Whether the kernel runs under a hypervisor."),
  CPU_SMT(
      "cpu.smt",
      TEXT,
      "The SMT control: on, off, forceoff, notsupported, notimplemented, or a thread count."),
  CPU_SMT_ACTIVE("cpu.smt_active", BOOLEAN, "Whether any core has two threads online."),
  CPUS_ONLINE("cpus.online", TEXT, "The CPUs that are online, such as 0-3,8."),
  CPUS_POSSIBLE("cpus.possible", TEXT, "The CPUs that could ever be online."),
  SYSCTL_PERF_EVENT_PARANOID(
      "sysctl.perf_event_paranoid", NUMBER, "How much is kept from callers without CAP_PERFMON."),
  SYSCTL_PERF_EVENT_MAX_SAMPLE_RATE(
      "sysctl.perf_event_max_sample_rate", NUMBER, "The highest sampling frequency, in Hz."),
  SYSCTL_PERF_EVENT_MAX_STACK(
      "sysctl.perf_event_max_stack", NUMBER, "The most frames in a call chain."),
  SYSCTL_PERF_EVENT_MLOCK_KB(
      "sysctl.perf_event_mlock_kb",
      NUMBER,
      "KiB of ring buffers that a user may map for each online CPU."),
  SYSCTL_PERF_USER_ACCESS(
      "sysctl.perf_user_access",
      NUMBER,
      "Whether user space may read counters directly, on Arm and RISC-V."),
  SYSCTL_PERF_CPU_TIME_MAX_PERCENT(
      "sysctl.perf_cpu_time_max_percent",
      NUMBER,
      "The share of CPU time that sampling may take before the kernel lowers the rate."),
  SYSCTL_KPTR_RESTRICT(
      "sysctl.kptr_restrict",
      NUMBER,
      "From whom kernel addresses are hidden: 0 nobody, 1 users, 2 everybody."),
  SYSCTL_NMI_WATCHDOG("sysctl.nmi_watchdog", NUMBER, "Whether the hard-lockup detector is on."),
  SYSCTL_YAMA_PTRACE_SCOPE(
      "sysctl.yama_ptrace_scope",
      NUMBER,
      "How far Yama restricts attaching to processes, from 0 to 3."),
  WATCHDOG_HOLDS_COUNTER(
      "watchdog.holds_counter",
      BOOLEAN,
      "Whether the hard-lockup detector keeps a counter on every CPU."),
  LOCKDOWN("lockdown", TEXT, "The kernel's lockdown mode: none, integrity or confidentiality."),
  LSM_SELINUX("lsm.selinux", BOOLEAN, "Whether SELinux enforces a policy."),
  PROCESS_SECCOMP("process.seccomp", BOOLEAN, "Whether the caller runs under a seccomp filter."),
  PROCESS_USER_NAMESPACE(
      "process.user_namespace",
      BOOLEAN,
      "Whether the caller is outside the initial user namespace."),
  PROCESS_PID_NAMESPACE(
      "process.pid_namespace", BOOLEAN, "Whether the caller is outside the initial PID namespace."),
  PROCESS_NOFILE("process.nofile", NUMBER, "The caller's soft limit on open files."),
  PROCESS_NOFILE_HARD("process.nofile_hard", NUMBER, "The caller's hard limit on open files."),
  PROCESS_MEMLOCK("process.memlock", NUMBER, "The caller's soft limit on locked memory, in bytes."),
  BPF_FS_MOUNTED(
      "bpf.fs_mounted", BOOLEAN, "Whether the BPF file system is mounted at /sys/fs/bpf."),
  BPF_BTF("bpf.btf", BOOLEAN, "Whether the kernel describes its own types in BTF.");

  private static final Map<String, MachineFact> BY_ID =
      Stream.of(values()).collect(Collectors.toMap(MachineFact::id, fact -> fact));

  private final String id;
  private final ValueType type;
  private final String about;

  MachineFact(String id, ValueType type, String about) {
    this.id = id;
    this.type = type;
    this.about = about;
  }

  /** Returns the name that rules and {@code --assume} use. */
  public String id() {
    return id;
  }

  public ValueType type() {
    return type;
  }

  /** Returns what the fact means, for the reference. */
  public String about() {
    return about;
  }

  public static Optional<MachineFact> named(String id) {
    return Optional.ofNullable(BY_ID.get(id));
  }

  /** Returns the fact on one machine: what the user assumes, or else what its files say. */
  public FactValue on(MachineSnapshot machine) {
    String assumed = machine.assumptions().get(id);
    return assumed != null
        ? FactValue.given(parse(assumed))
        : Probed.narrow(machine, id, find(machine));
  }

  /** Reads a value that the user gives, and refuses one that no machine can have. */
  public Object parse(String text) {
    Object value = type.parse(id, text, possibleValues());
    if (this == KERNEL_RELEASE && KernelRelease.parse((String) value).isEmpty()) {
      throw ValueType.mismatch(id, "a version such as 6.1.176", text);
    } else if ((this == CPUS_ONLINE || this == CPUS_POSSIBLE) && CpuSet.parse(text).isEmpty()) {
      throw ValueType.mismatch(id, "a CPU list such as 0-3,8", text);
    } else if (this == PAGE_SIZE && Long.bitCount((Long) value) != 1) {
      throw ValueType.mismatch(id, "a power of two", text);
    } else if (this != SYSCTL_PERF_EVENT_PARANOID && value instanceof Long number && number < 0) {
      throw ValueType.mismatch(id, "0 or more", text);
    }
    return value;
  }

  private List<?> possibleValues() {
    return switch (this) {
      case ARCH -> List.of("x86", "arm64", "arm", "powerpc", "riscv", "s390", "other");
      case KERNEL_BITS -> List.of(64, 32);
      case KERNEL_DISTRIBUTION -> List.of("debian", "ubuntu", "android", "rhel", "suse", "other");
      case KERNEL_EL -> List.of(1, 2);
      case CPU_VENDOR -> List.of("intel", "amd", "hygon", "other");
      case SYSCTL_PERF_USER_ACCESS, SYSCTL_KPTR_RESTRICT -> List.of(0, 1, 2);
      case SYSCTL_YAMA_PTRACE_SCOPE -> List.of(0, 1, 2, 3);
      case LOCKDOWN -> List.of("none", "integrity", "confidentiality");
      default -> List.of();
    };
  }

  private FactValue find(MachineSnapshot machine) {
    return switch (this) {
      case ARCH -> Architecture.name(machine);
      case KERNEL_BITS -> Architecture.bits(machine);
      case PAGE_SIZE -> Architecture.pageSize(machine);
      case KERNEL_RELEASE -> KernelIdentity.release(machine);
      case KERNEL_DISTRIBUTION -> KernelIdentity.distribution(machine);
      case KERNEL_BACKPORTS ->
          Probed.overrule(machine, id, KernelIdentity.backports(machine), List.of(false, true));
      case KERNEL_EL -> ExceptionLevel.of(machine);
      case CPU_VENDOR -> CpuInfo.vendor(machine);
      case CPU_FAMILY -> CpuInfo.number(machine, "cpu family");
      case CPU_MODEL -> CpuInfo.number(machine, "model");
      case CPU_STEPPING -> CpuInfo.number(machine, "stepping");
      case CPU_GUEST -> CpuInfo.guest(machine);
      case CPU_SMT -> Cpus.smt(machine);
      case CPU_SMT_ACTIVE -> Cpus.smtActive(machine);
      case CPUS_ONLINE -> Cpus.list(machine, "online");
      case CPUS_POSSIBLE -> Cpus.list(machine, "possible");
      case SYSCTL_PERF_EVENT_PARANOID ->
          Settings.sysctl(machine, "perf_event_paranoid", 2, -1, 0, 1, 3, 4);
      case SYSCTL_PERF_EVENT_MAX_SAMPLE_RATE ->
          Settings.sysctl(machine, "perf_event_max_sample_rate");
      case SYSCTL_PERF_EVENT_MAX_STACK -> Settings.sysctl(machine, "perf_event_max_stack");
      case SYSCTL_PERF_EVENT_MLOCK_KB -> Settings.sysctl(machine, "perf_event_mlock_kb");
      case SYSCTL_PERF_USER_ACCESS -> Settings.sysctl(machine, "perf_user_access", 0, 1, 2);
      case SYSCTL_PERF_CPU_TIME_MAX_PERCENT ->
          Settings.sysctl(machine, "perf_cpu_time_max_percent");
      case SYSCTL_KPTR_RESTRICT -> Settings.sysctl(machine, "kptr_restrict", 0, 1, 2);
      case SYSCTL_NMI_WATCHDOG -> Settings.sysctl(machine, "nmi_watchdog", 1, 0);
      case SYSCTL_YAMA_PTRACE_SCOPE -> Settings.ptraceScope(machine);
      case WATCHDOG_HOLDS_COUNTER -> Watchdog.holdsCounter(machine);
      case LOCKDOWN -> Settings.lockdown(machine);
      case LSM_SELINUX -> Settings.selinux(machine);
      case PROCESS_SECCOMP -> CallingProcess.seccomp(machine);
      case PROCESS_USER_NAMESPACE -> CallingProcess.userNamespace(machine);
      case PROCESS_PID_NAMESPACE -> CallingProcess.pidNamespace(machine);
      case PROCESS_NOFILE -> CallingProcess.softLimit(machine, "Max open files");
      case PROCESS_NOFILE_HARD -> CallingProcess.hardLimit(machine, "Max open files");
      case PROCESS_MEMLOCK -> CallingProcess.softLimit(machine, "Max locked memory");
      case BPF_FS_MOUNTED -> Settings.bpfMounted(machine);
      case BPF_BTF -> Settings.btf(machine);
    };
  }
}
