#!/bin/sh
# Prints this machine's PMUs and perf settings as a pmucaps capture, for targets with no JVM:
#
#   ssh HOST sh -s < capture.sh > machine.txt
#
# It writes nothing on the target, and leaves out host names, serial numbers, UUIDs, users' probes
# and all but a few known words of the kernel's command line and log. With an argument, it reads that
# copy of / instead.

# What is kept of the longer files. pmucaps capture reads these patterns too.
keep_cmdline='^(nmi_watchdog|nowatchdog|nosmt|smt|maxcpus|nr_cpus|isolcpus|nohz_full|lockdown|mitigations|pti|nopti|kpti|tsx|kvm-arm[.]mode|arm64[.]no[a-z0-9]+)(=[-a-z0-9,_]+)?$'
keep_cpuinfo='^$|^(processor|vendor_id|cpu family|model|model name|stepping|microcode|physical id|core id|siblings|cpu cores|cpuid level|flags|bugs|[Ff]eatures|CPU (implementer|architecture|variant|part|revision)|cpu|revision|platform|MMU|hart|isa|uarch|mvendorid|marchid|mimpid|facilities)[[:space:]]*:'
keep_topology='^(processor|physical id|core id)[[:space:]]*:'
keep_interrupts='arch_timer'
keep_mounts=' /sys sysfs | /sys/fs/bpf bpf '
keep_smaps='^KernelPageSize'
keep_status='^(CapInh|CapPrm|CapEff|CapBnd|CapAmb|NoNewPrivs|Seccomp):|^NSpid:[[:space:]]+[0-9]+[[:space:]]+[0-9]'
keep_limits='^Max (open files|locked memory)'
keep_config='CONFIG_([A-Z0-9_]*(PERF_EVENT|PERF_REGS|PERF_USER|PERF_CTRS|CGROUP_PERF|_PMU|HW_BREAKPOINT|[KU]PROBE|CORESIGHT_SOURCE|BRBE|HARDLOCKUP_DETECTOR|K_PAGES=|PAGE_SHIFT|VA_BITS=|PAGE_SIZE_[0-9]+KB=)|(64BIT|X86|ARM64|ARM|PPC|RISCV|S390|COMPAT|KVM|CORESIGHT|CPU_BIG_ENDIAN|BPF_SYSCALL|BPF_EVENTS|DEBUG_INFO_BTF|PID_IN_CONTEXTIDR|EVENT_TRACING|FUNCTION_TRACER|SECURITY_LOCKDOWN_LSM)[= ])'
keep_modules='^(arm_(spe_pmu|cci|ccn|cmn|ni|dsu_pmu|smmuv3_pmu|dmc620_pmu|cspmu_module)|(nvidia|ampere)_cspmu|coresight[a-z0-9_]*|rapl|intel_(uncore|cstate)|amd_uncore|power|(hisi|hns3|fujitsu|alibaba|marvell|nvidia|meson|thunderx2|xgene|dwc|cxl|starfive)[a-z0-9_]*_pmu(_g12)?|fsl_imx[89]_ddr_perf)$'
# The groups that perf probe, bpftrace and tracefs give to the events that users define.
drop_probes='/events/([efku]?probes?|probe_[^/]*|sdt_[^/]*|tracepoints|synthetic|user_events[^/]*)/'
with_probes=

# A line of the log is kept if, after its level and time, it starts as one of these messages.
# Users name programs, mounts and networks, so no word such as "perf" is enough by itself.
log_host='^(<[0-9]+>)?([A-Z][a-z]{2} [ 0-9:.]+|[0-9][-+0-9T:.Z]+) [^ ]+ kernel: '
log_start='^(kern +:[a-z]+ *: |<[0-9]+>)?(\[ *[TC]?[0-9][ 0-9.]*] ?|\[[A-Z][a-z]{2} [A-Z][a-z]{2} [ 0-9:]+] ){0,2}(kernel: )?'
log_core='perf:? (interrupt took too long|Dynamic interrupt throttling)|(NMI )?watchdog: ([Ee]nabled|Perf |Shutting|disabled|Delayed init|Hard watchdog|NMI not fully)|hw-breakpoint: '
log_x86='Performance Events: |[.][.][.] (version|bit width|generic [a-z]+|fixed-purpose [a-z]+|[a-z_]+ mask|max period): +[0-9a-f]+[[:space:]]*$|(core: )?(cpu_[a-z]+ PMU driver:|PMU erratum |PEBS (dis|en)abled |CPUID marked event)|(Intel|AMD|no) PMU driver|Broken (PMU|BIOS) |PMU not available |.Firmware Bug.: the BIOS has corrupted hw-PMU|Failed to (access perfctr|register (hybrid PMUs|cstate))|unsupported [A-Za-z0-9 ]*CPU (model|family)|no hardware sampling|RAPL PMU: |AMD Power PMU |perf: (AMD|IBS) |perf/amd_iommu: |(amd|intel)_uncore: |perf uncore: |(intel_)?pt: (PT|ToPA) '
log_arm='(armv[678]-pmu [^ ]+: )?hw perfevents: |(armv[678]-pmu|arm_spe_pmu|arm[-_]trbe|coresight[-a-z0-9]*|arm-smmu-v3-pmcg|arm-(cmn|ccn|ni|cs-arch-pmu)|arm_dsu_pmu)( [^ ]+)?: |(No|Unable to parse) ACPI PMU IRQ|(Unable|Failed) to [a-z]+ (PMU (name )?for CPU|CPU[0-9]+ with a PMU)|ACPI: (SPE|TRBE)[: ]|CPU features: (kernel page table isolation|detected( feature)?: (Virtualization Host|VHE |PMUv3|Kernel page table))|CPU: All CPU.s. started at EL|kvm .[0-9]+.: ([A-Za-z0-9+ ]+ mode initialized|HYP mode not available)'
log_others='riscv-pmu[-a-z]*: |Legacy PMU implementation|[A-Za-z0-9+/_]+ performance monitor hardware support|Performance monitor hardware not|disabling perf due to|cpum_[cs]f([.][0-9a-f]+)?: '
log_platform='Hypervisor detected: |Booting paravirtualized kernel on |Hyper-V: privilege flags|(smccc: )?KVM: hypervisor services|setup([.][0-9a-f]+)?: Linux is running |(OF: fdt: )?Machine model: |ACPI: (Core revision|Interpreter (en|dis)abled)|psci: probing for conduit method'
uuid='[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}'

# Puts a path before each line of the input.
label() {
  while IFS= read -r line || [ -n "$line" ]; do printf '/%s:%s\n' "$1" "$line"; done
}

unreadable() {
  printf '# unreadable /%s\n' "$1"
}

# Succeeds for a folder that can be listed and entered, and reports any other.
listable() {
  [ -r "$1" ] && [ -x "$1" ] && return 0
  unreadable "$1"
  return 1
}

# Succeeds for a file that can be read, and reports one that is there but cannot.
readable() {
  [ -f "$1" ] || return 1
  [ -r "$1" ] && return 0
  unreadable "$1"
  return 1
}

# Prints the lines of a file that match a pattern, or all of them.
lines() {
  if readable "$1"; then grep -E "${2:-^}" "$1" | label "$1"; fi
}

# Prints the files under a PMU's folder ($1), following no link, down to a depth ($2).
pmu_folder() {
  listable "$1" || return
  for file in "$1"/*; do
    case "$2/${file##*/}" in
      0/power | 0/uevent | 0/subsystem | 0/device | 0/driver | 0/of_node | 0/firmware_node) continue ;;
      0/interface | 0/event_descs | 0/event_long_descs) continue ;;
    esac
    if [ -L "$file" ]; then
      continue
    elif [ -f "$file" ]; then
      # The read can fail though the file's mode allows it. An empty file gives status 1.
      grep -H '^' "$file" || [ $? -eq 1 ] || unreadable "$file"
    elif [ ! -d "$file" ]; then
      [ "$file" = "$1/*" ] || unreadable "$file"
    elif [ "$2" -lt 4 ]; then
      pmu_folder "$file" $(($2 + 1))
    fi
  done
}

pmus() {
  if [ -d $devices ] && listable $devices; then
    for pmu in "$devices"/*; do [ "$pmu" = "$devices/*" ] || pmu_folder "$pmu" 0; done
  fi | sed 's,^sys/,/sys/,' | {
    count=0
    while IFS= read -r line; do
      printf '%s\n' "$line"
      case $line in /*) count=$((count + 1)) ;; esac
    done
    echo "# lines /$devices $count"
  }
}

settings() {
  cpu=sys/devices/system/cpu
  sysctl=proc/sys/kernel
  for file in $cpu/online $cpu/possible $cpu/present $cpu/smt/active sys/fs/selinux/enforce \
    $sysctl/nmi_watchdog $sysctl/kptr_restrict $sysctl/perf_cpu_time_max_percent \
    $sysctl/perf_event_max_contexts_per_stack $sysctl/perf_event_max_sample_rate \
    $sysctl/perf_event_max_stack $sysctl/perf_event_mlock_kb $sysctl/perf_event_paranoid \
    $sysctl/perf_user_access $sysctl/yama/ptrace_scope $cpu/smt/control \
    sys/kernel/security/lockdown sys/kernel/security/lsm $sysctl/arch $sysctl/osrelease \
    proc/version_signature; do
    lines "$file"
  done
}

command_line() {
  grep -oE '[^ ]+' proc/cmdline | grep -E "$keep_cmdline" | while read -r word; do
    printf '%s ' "$word"
  done
}

kernel_and_cpus() {
  lines proc/version | sed -E 's/[(][^ ()]*@[^ ]*[)]/(builder)/'
  if readable proc/cmdline; then command_line | label proc/cmdline; fi
  # Every x86 CPU says the same as the first, but for its place.
  if grep -q '^cpu family' proc/cpuinfo; then
    sed '/^$/q' proc/cpuinfo | grep -E "$keep_cpuinfo" | grep . | label proc/cpuinfo
    sed '1,/^$/d' proc/cpuinfo | grep -E "$keep_topology" | label proc/cpuinfo
  else
    lines proc/cpuinfo "$keep_cpuinfo"
  fi
  lines proc/interrupts "$keep_interrupts" | sed -E 's/([0-9]):[ 0-9]* /\1: /'
  lines proc/mounts "$keep_mounts"
  lines proc/self/smaps "$keep_smaps" | sed -n 1p
}

process() {
  lines proc/self/status "$keep_status"
  lines proc/self/uid_map
  lines proc/self/limits "$keep_limits"
  for file in proc/self/ns/pid proc/self/ns/user; do
    if [ -L "$file" ]; then readlink "$file" | label "$file"; else lines "$file"; fi
  done
}

features() {
  if readable proc/modules; then
    sed 's/ .*//' proc/modules | grep -E "$keep_modules" | sort | label proc/modules
  fi
  file=sys/kernel/btf/vmlinux
  if [ ! -e $file ]; then
    [ -z "$live" ] || echo absent
  elif [ -z "$live" ] && grep -qx absent $file; then
    echo absent
  else
    echo present
  fi | label $file
  for file in system/bin/app_process sys/firmware/devicetree sys/firmware/acpi; do
    [ ! -e $file ] || echo present | label $file
  done
}

config() {
  release=$(cat proc/sys/kernel/osrelease)
  if [ -r "boot/config-$release" ]; then
    cat "boot/config-$release"
  elif [ -r proc/config.gz ]; then
    zcat proc/config.gz
  else
    cat "lib/modules/$release/config"
  fi
}

config_and_log() {
  config | grep -E "$keep_config" | label "boot/config-$(cat proc/sys/kernel/osrelease)"

  if [ -z "$live" ]; then
    cat var/log/dmesg
  else
    dmesg || echo '# unreadable /var/log/dmesg' >&3
  fi | sed -E "s/$log_host//" |
    grep -E "$log_start($log_core|$log_x86|$log_arm|$log_others|$log_platform)" | label var/log/dmesg
} 3>&1

# A user can put a probe in any group. An empty list of patterns would match every line, hence "none".
without_probes() {
  grep -Ev "$drop_probes" | grep -Fv "$(
    echo 'none at all'
    cat ../dynamic_events ../kprobe_events ../uprobe_events | sed -nE 's,^[^ :]+:([^ /]+/[^ /]+).*,/events/\1/id:,p'
  )"
}

tracepoints() {
  for top in sys/kernel/tracing sys/kernel/debug sys/kernel/debug/tracing; do
    [ -d $top ] || continue
    if [ ! -x $top ] || { [ -d $top/events ] && [ ! -r $top/events/sched/sched_switch/id ] && [ -n "$live" ]; }; then
      echo '# unreadable /sys/kernel/tracing'
      return
    fi
    [ -d $top/events ] && break
  done
  cd "$top/events" || return
  for subsystem in *; do grep -H . "$subsystem"/*/id; done |
    sed 's,^,/sys/kernel/tracing/events/,' | if [ -n "$with_probes" ]; then cat; else without_probes; fi
  for subsystem in *; do [ ! -d "$subsystem" ] || [ -r "$subsystem" ] || return; done
  # This counts the probes too, so that a list without them is not taken as complete.
  set -- */*/id
  [ -z "$live" ] || echo "# complete /sys/kernel/tracing/events $#"
}

capture() {
  echo '# pmucaps capture 1'
  echo '# end is marked'
  pmus
  process
  settings
  kernel_and_cpus
  features
  config_and_log
  tracepoints
  echo '# end'
}

export LC_ALL=C
live=
[ $# -gt 0 ] || live=yes
cd "${1:-/}" || exit 2
devices=sys/bus/event_source/devices
if [ ! -d $devices ] && ! config 2>/dev/null </dev/null | grep -q '^# CONFIG_PERF_EVENTS is not set'; then
  echo 'no /sys/bus/event_source/devices: expected Linux with perf events and /sys mounted' >&2
  exit 2
fi
# Standard input may be this script, so nothing in it must read from there.
capture </dev/null 2>/dev/null | sed -E -e "s/$uuid/UUID/g" -e 's/[[:space:]]+$//'
