package org.pmucaps.engine.syscall;

/**
 * The stages of the perf core, in the order of a current kernel. A driver's own come after {@code
 * open.alloc}.
 */
public enum CoreStage {
  ENTRY("open.entry", "The syscall's flags, and filters in front of it."),
  COPY_ATTR("open.copy_attr", "The attr's size and form."),
  LOCKOUT(
      "open.lockout",
      "The paranoid level that distributions add. Ubuntu checks it before the attr."),
  ACCESS("open.access", "Privilege, the sampling rate and the target."),
  ALLOC("open.alloc", "The CPU number, before a PMU is looked for."),
  NO_PMU("open.no_pmu", "No PMU takes the event, and none has said why."),
  CAPABILITIES(
      "open.capabilities",
      "What the driver told the core that it cannot do, once it has accepted."),
  ATTACH("open.attach", "The PMU against the target, the AUX fields, callchains and clocks."),
  TASK("open.task", "Permission to watch the task."),
  CONTEXT("open.context", "Permission to watch a CPU."),
  ONLINE("open.online", "Whether the CPU is online."),
  GROUP("open.group", "The event against its leader."),
  SIZE("open.size", "The size of the group's read."),
  INSTALL("open.install", "The AUX leader and exclusive PMUs."),
  EVENT_ADVICE("event.advice", "Each event that has found its PMU."),
  GROUP_ADVICE(
      "group.advice", "Each group that opens, seen from its leader, with the whole session."),
  MACHINE("machine.hazards", "The machine alone, for show."),
  MISSING("machine.missing", "Why a PMU is absent. The first rule that holds is the cause.");

  private final String id;
  private final String about;

  CoreStage(String id, String about) {
    this.id = id;
    this.about = about;
  }

  public String id() {
    return id;
  }

  public String about() {
    return about;
  }

  /** Returns whether the stage is part of the open, so that its rules may have an errno. */
  public boolean refuses() {
    return id.startsWith("open.");
  }

  /** Returns whether the event has found its PMU by this stage. */
  public boolean hasPmu() {
    return compareTo(NO_PMU) > 0 && compareTo(MACHINE) < 0;
  }
}
