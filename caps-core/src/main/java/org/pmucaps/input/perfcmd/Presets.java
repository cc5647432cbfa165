package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.input.events.PerfVersion.Feature;

/**
 * Turns the other commands into the {@code perf record} or {@code perf stat} that they amount to.
 */
record Presets(Arguments given, PerfHost host) {
  private static final String EVERY_ONE = "-R -c 1 ";
  private static final String SYSCALLS = "raw_syscalls:sys_enter,raw_syscalls:sys_exit";

  static Arguments expand(Tool tool, Arguments given, PerfHost host) {
    Presets presets = new Presets(given, host);
    return switch (tool) {
      case STAT, RECORD -> given;
      case TOP -> presets.top();
      case TRACE -> presets.trace();
      case TRACE_RECORD -> presets.after(EVERY_ONE + "-m 1024 -e " + SYSCALLS);
      case MEM, C2C -> MemoryEvents.expand(tool, given, host);
      case SCHED ->
          presets.after(
              EVERY_ONE
                  + "-a -m 1024 -e sched:sched_switch,sched:sched_stat_runtime,sched:sched_process_fork,sched:sched_wakeup_new,sched:sched_migrate_task");
      case KMEM -> presets.kmem();
      case LOCK -> presets.lock();
      case KVM_STAT -> presets.kvm();
      case SIMPLEPERF_STAT, SIMPLEPERF_RECORD -> Simpleperf.expand(tool, given, host);
    };
  }

  private Arguments after(String options) {
    return given.after(ArgumentParser.parse(Tool.RECORD, options));
  }

  /** Its {@code --delay} is the time between two screens. */
  private Arguments top() {
    if (given.hasWorkload()) {
      throw new Stop("perf top runs no workload");
    }
    return given.without(option -> option.is("delay"));
  }

  /** Its {@code -e} takes the names of system calls beside events. */
  private Arguments trace() {
    List<String> items =
        Stream.concat(given.values("event").stream(), given.values("expr").stream())
            .flatMap(list -> Stream.of(list.split(",(?![^/]*/\\w*(,|$))")))
            .toList();
    List<String> events =
        new ArrayList<>(
            items.stream()
                .filter(
                    item ->
                        item.contains(":")
                            || item.contains("/")
                            || GenericEvents.find(item) != null)
                .toList());
    boolean nothingElse = events.isEmpty() && !given.has("pf");
    if (given.choice("syscalls").orElse(nothingElse || events.size() < items.size())) {
      events.add(SYSCALLS);
    }
    given
        .value("pf")
        .ifPresent(kind -> events.add(kind.equals("min") ? "minor-faults" : "major-faults"));
    if (given.has("sched")) {
      events.add("sched:sched_stat_runtime");
    }
    if (events.isEmpty()) {
      throw new Stop("perf trace has nothing to trace");
    }
    return given
        .without(option -> option.is("event") || option.is("filter"))
        .after(
            ArgumentParser.parse(
                Tool.RECORD, "-c 1 -e " + String.join(",", events).replace(" ", "")));
  }

  private Arguments kmem() {
    String slab =
        given.has("slab") || !given.has("page")
            ? " -e kmem:kmalloc,kmem:kfree,kmem:kmem_cache_alloc,kmem:kmem_cache_free"
            : "";
    return after(
        EVERY_ONE
            + "-a"
            + slab
            + (given.has("page") ? " -g -e kmem:mm_page_alloc,kmem:mm_page_free" : ""));
  }

  /** The older tracepoints are there only with CONFIG_LOCK_STAT, which distributions leave off. */
  private Arguments lock() {
    boolean statistics = Tracepoints.id(host.machine(), "lock:lock_contended").isPresent();
    return after(
        EVERY_ONE
            + "-m 1024 "
            + (statistics || !host.has(Feature.LOCK_CONTENTION)
                ? "-e lock:lock_acquire,lock:lock_acquired,lock:lock_contended,lock:lock_release"
                : "--call-graph fp,8 -e lock:contention_begin,lock:contention_end"));
  }

  private Arguments kvm() {
    return after(
        EVERY_ONE
            + "-m 1024 -e "
            + switch (host.platform().architecture()) {
              case "s390" -> "kvm:kvm_s390_sie_enter,kvm:kvm_s390_sie_exit";
              case "powerpc" -> "kvm_hv:kvm_guest_enter,kvm_hv:kvm_guest_exit";
              default -> "kvm:kvm_entry,kvm:kvm_exit";
            });
  }
}
