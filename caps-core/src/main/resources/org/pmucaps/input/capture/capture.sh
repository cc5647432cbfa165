#!/bin/sh
# Prints this machine's PMUs and perf settings as a pmucaps capture, for targets with no JVM:
#
#   ssh HOST sh -s < capture.sh > machine.txt
#
# It writes nothing on the target, and leaves out host names, serial numbers, UUIDs and all but a
# few known words of the kernel's command line. With an argument, it reads that copy of / instead.

# What is kept of the longer files. pmucaps capture reads these patterns too.
keep_cmdline='^(nmi_watchdog|nowatchdog|nosmt|smt|maxcpus|nr_cpus|isolcpus|nohz_full|lockdown|mitigations|pti|nopti|kpti|tsx|kvm-arm[.]mode|arm64[.]no[a-z0-9]+)(=[-a-z0-9,_]+)?$'
keep_cpuinfo='^$|^(processor|vendor_id|cpu family|model|model name|stepping|microcode|physical id|core id|siblings|cpu cores|cpuid level|flags|bugs|[Ff]eatures|CPU (implementer|architecture|variant|part|revision)|cpu|revision|platform|MMU|hart|isa|uarch|mvendorid|marchid|mimpid|facilities)[[:space:]]*:'
keep_topology='^(processor|physical id|core id)[[:space:]]*:'
keep_interrupts='arch_timer'
keep_mounts=' /sys sysfs | /sys/fs/bpf bpf '
keep_smaps='^KernelPageSize'
keep_status='^(CapInh|CapPrm|CapEff|CapBnd|CapAmb|NoNewPrivs|Seccomp):|^NSpid:[[:space:]]+[0-9]+[[:space:]]+[0-9]'
keep_limits='^Max (open files|locked memory)'
keep_config='CONFIG_([A-Z0-9_]*(PERF_EVENT|PERF_REGS|PERF_USER|PERF_CTRS|CGROUP_PERF|_PMU|HW_BREAKPOINT|[KU]PROBE|CORESIGHT_SOURCE|BRBE|HARDLOCKUP_DETECTOR|K_PAGES=|PAGE_SHIFT|VA_BITS=|PAGE_SIZE_[0-9]+KB=)|(64BIT|X86|ARM64|ARM|PPC|RISCV|S390|COMPAT|KVM|CPU_BIG_ENDIAN|BPF_SYSCALL|BPF_EVENTS|DEBUG_INFO_BTF|PID_IN_CONTEXTIDR|EVENT_TRACING|FUNCTION_TRACER|SECURITY_LOCKDOWN_LSM)[= ])'
keep_log='Performance Events|PMU|[-_]pmu|perfevents|hw-breakpoint|(^|[0-9]. )[.][.][.] |kvm.*( mode |HYP)|started at EL|Virtualization Host|VHE|NMI watchdog: (Enabled|Perf|Shutting|disabled)|perf[:/]|erformance monitor|counters detected|AMD IBS|arm_spe|cpum_[cs]f|CPU-measurement'
drop_log='ommand line|Hardware name|[Ss]erial|DMI:|Comm:|Modules linked|audit|[Hh]ostname'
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
  text=$(
    if [ -d $devices ] && listable $devices; then
      for pmu in "$devices"/*; do [ "$pmu" = "$devices/*" ] || pmu_folder "$pmu" 0; done
    fi | sed 's,^sys/,/sys/,'
  )
  [ -z "$text" ] || printf '%s\n' "$text"
  echo "# lines /$devices $(printf '%s\n' "$text" | grep -c '^/')"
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
  file=sys/kernel/btf/vmlinux
  if [ ! -e $file ]; then
    [ -z "$live" ] || echo absent
  elif [ -z "$live" ] && grep -qx absent $file; then
    echo absent
  else
    echo present
  fi | label $file
  [ ! -e system/bin/app_process ] || echo present | label system/bin/app_process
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
  fi | grep -E "$keep_log" | grep -Ev "$drop_log" | label var/log/dmesg
} 3>&1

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
  complete=$live
  for subsystem in *; do
    [ -d "$subsystem" ] || continue
    grep -H . "$subsystem"/*/id | sed 's,^,/sys/kernel/tracing/events/,'
    [ -r "$subsystem" ] || complete=
  done
  set -- */*/id
  [ -z "$complete" ] || echo "# complete /sys/kernel/tracing/events $#"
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
