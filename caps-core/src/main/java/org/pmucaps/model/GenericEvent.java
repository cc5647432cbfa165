package org.pmucaps.model;

import java.util.List;

/**
 * The hardware and software events that have the same {@code type} and {@code config} on every
 * machine. Cache events are had by name, as from {@code encode("L1-dcache-load-misses")}.
 */
public enum GenericEvent {
  CYCLES(Attr.HARDWARE, 0, "cycles", "cpu-cycles"),
  INSTRUCTIONS(Attr.HARDWARE, 1, "instructions"),
  CACHE_REFERENCES(Attr.HARDWARE, 2, "cache-references"),
  CACHE_MISSES(Attr.HARDWARE, 3, "cache-misses"),
  BRANCHES(Attr.HARDWARE, 4, "branches", "branch-instructions"),
  BRANCH_MISSES(Attr.HARDWARE, 5, "branch-misses"),
  BUS_CYCLES(Attr.HARDWARE, 6, "bus-cycles"),
  STALLED_CYCLES_FRONTEND(Attr.HARDWARE, 7, "stalled-cycles-frontend", "idle-cycles-frontend"),
  STALLED_CYCLES_BACKEND(Attr.HARDWARE, 8, "stalled-cycles-backend", "idle-cycles-backend"),
  REF_CYCLES(Attr.HARDWARE, 9, "ref-cycles"),
  CPU_CLOCK(Attr.SOFTWARE, 0, "cpu-clock"),
  TASK_CLOCK(Attr.SOFTWARE, 1, "task-clock"),
  PAGE_FAULTS(Attr.SOFTWARE, 2, "page-faults", "faults"),
  CONTEXT_SWITCHES(Attr.SOFTWARE, 3, "context-switches", "cs"),
  CPU_MIGRATIONS(Attr.SOFTWARE, 4, "cpu-migrations", "migrations"),
  MINOR_FAULTS(Attr.SOFTWARE, 5, "minor-faults"),
  MAJOR_FAULTS(Attr.SOFTWARE, 6, "major-faults"),
  ALIGNMENT_FAULTS(Attr.SOFTWARE, 7, "alignment-faults"),
  EMULATION_FAULTS(Attr.SOFTWARE, 8, "emulation-faults"),
  DUMMY(Attr.SOFTWARE, 9, "dummy"),
  BPF_OUTPUT(Attr.SOFTWARE, 10, "bpf-output"),
  CGROUP_SWITCHES(Attr.SOFTWARE, 11, "cgroup-switches");

  private final int type;
  private final long config;

  @SuppressWarnings("ImmutableEnumChecker") // the list is unmodifiable
  private final List<String> names;

  GenericEvent(int type, long config, String... names) {
    this.type = type;
    this.config = config;
    this.names = List.of(names);
  }

  /** Returns its {@code type}. */
  public int type() {
    return type;
  }

  /** Returns its {@code config}. */
  public long config() {
    return config;
  }

  /** Returns what perf calls it, the usual name first. */
  public List<String> names() {
    return names;
  }

  /** Returns an attr with only its type and config set. */
  public Attr attr() {
    return Attr.builder().set(Field.TYPE, type).set(Field.CONFIG, config).build();
  }
}
