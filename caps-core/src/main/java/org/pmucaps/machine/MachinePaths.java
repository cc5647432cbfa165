package org.pmucaps.machine;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The paths under which a {@link MachineSnapshot} holds the files outside the PMUs' folders. */
public final class MachinePaths {
  public static final String CPUS = "/sys/devices/system/cpu/";
  public static final String SYSCTL = "/proc/sys/kernel/";
  public static final String ARCH = SYSCTL + "arch";
  public static final String RELEASE = SYSCTL + "osrelease";
  public static final String SAMPLE_RATE = SYSCTL + "perf_event_max_sample_rate";
  public static final String VERSION = "/proc/version";
  public static final String VERSION_SIGNATURE = "/proc/version_signature";
  public static final String CMDLINE = "/proc/cmdline";
  public static final String CPUINFO = "/proc/cpuinfo";

  /** On the live machine, all of {@link #CPUINFO}, which on x86 holds only the first CPU there. */
  public static final String WHOLE_CPUINFO = CPUINFO + " (whole)";

  public static final String INTERRUPTS = "/proc/interrupts";
  public static final String SERVICE_LEVELS = "/proc/service_levels";
  public static final String MOUNTS = "/proc/mounts";
  public static final String LOG = "/var/log/dmesg";
  public static final String LOCKDOWN = "/sys/kernel/security/lockdown";
  public static final String LSM = "/sys/kernel/security/lsm";
  public static final String SELINUX = "/sys/fs/selinux/enforce";

  /** The kernel's configuration is at this path with the release added, wherever it was found. */
  public static final String CONFIG = "/boot/config-";

  public static final String PROCESS = "/proc/self/";
  public static final String STATUS = PROCESS + "status";
  public static final String UID_MAP = PROCESS + "uid_map";
  public static final String LIMITS = PROCESS + "limits";
  public static final String SMAPS = PROCESS + "smaps";
  public static final String PID_NAMESPACE = PROCESS + "ns/pid";
  public static final String USER_NAMESPACE = PROCESS + "ns/user";

  /** Holds {@link #PRESENT} or {@link #ABSENT} in place of its content. */
  public static final String BTF = "/sys/kernel/btf/vmlinux";

  /** Holds {@link #PRESENT} on Android. */
  public static final String ANDROID = "/system/bin/app_process";

  // Each holds PRESENT if the folder exists. Arm kernels make the first under ACPI too.
  public static final String DEVICE_TREE = "/sys/firmware/devicetree";
  public static final String ACPI = "/sys/firmware/acpi";

  public static final List<String> PRESENCES = List.of(BTF, ANDROID, DEVICE_TREE, ACPI);

  /** Holds only the modules' names; in a capture, only of those that drive PMUs. */
  public static final String MODULES = "/proc/modules";

  public static final String PRESENT = "present";
  public static final String ABSENT = "absent";

  public static final String TRACING = "/sys/kernel/tracing";

  /**
   * Each subsystem's folder under this one is held as one file, with sorted lines such as {@code
   * sched_switch/id:316}. The folder itself holds {@link #COMPLETE} if none is left out.
   */
  public static final String TRACEPOINTS = TRACING + "/events";

  /** The events that users have defined, in lines such as {@code p:GROUP/EVENT PLACE}. */
  public static final String PROBES = TRACING + "/dynamic_events";

  /** No file: the facts that trial opens found, in lines such as {@code x86.counters@cpu=4}. */
  public static final String PROBED = "probed";

  public static final String COMPLETE = "complete";

  // The short files, which are read and captured whole.
  public static final List<String> CPU_LISTS =
      List.of(CPUS + "online", CPUS + "possible", CPUS + "present");
  public static final List<String> NUMBERS =
      List.of(
          CPUS + "smt/active",
          SELINUX,
          SYSCTL + "nmi_watchdog",
          SYSCTL + "kptr_restrict",
          SYSCTL + "perf_cpu_time_max_percent",
          SYSCTL + "perf_event_max_contexts_per_stack",
          SYSCTL + "perf_event_max_sample_rate",
          SYSCTL + "perf_event_max_stack",
          SYSCTL + "perf_event_mlock_kb",
          SYSCTL + "perf_event_paranoid",
          SYSCTL + "perf_user_access",
          SYSCTL + "yama/ptrace_scope");
  public static final List<String> TEXTS =
      List.of(CPUS + "smt/control", LOCKDOWN, LSM, ARCH, RELEASE, VERSION_SIGNATURE);
  public static final List<String> PROCESS_FILES = List.of(STATUS, UID_MAP, LIMITS);
  public static final List<String> PROCESS_LINKS = List.of(PID_NAMESPACE, USER_NAMESPACE);

  private static final Set<String> ONE_LINE =
      Stream.of(CPU_LISTS, NUMBERS, TEXTS).flatMap(List::stream).collect(Collectors.toSet());

  private MachinePaths() {}

  public static boolean isOneLine(String path) {
    return ONE_LINE.contains(path);
  }
}
