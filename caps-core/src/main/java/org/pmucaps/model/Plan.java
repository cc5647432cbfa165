package org.pmucaps.model;

import java.util.List;

/**
 * How to count a list of events with right numbers: in passes, each a run of the workload in which
 * no counter is shared, or in one run with the groups taking turns.
 *
 * <pre>{@code
 * Plan plan = preflight.plan("cycles,instructions,branches,branch-misses");
 * for (List<Request> pass : plan.passes()) {
 *   // open these groups, run the workload, read them
 * }
 * }</pre>
 *
 * @param passes the groups to open in each run
 * @param seats where each event is counted
 * @param fewest whether it is proven that no plan has fewer passes
 * @param leftOut the verdicts on the requests that no pass can hold
 * @param findings the warnings that hold for the events as they were given, and in the passes; an
 *     event's index counts through all the given requests
 * @param descriptors the file descriptors that the largest pass holds open
 * @param allCountersUseBpf whether every event is counted through BPF, in which case a tool can
 *     skip enabling, disabling and moving from CPU to CPU to read
 */
public record Plan(
    List<List<Request>> passes,
    List<Seat> seats,
    boolean fewest,
    List<Verdict> leftOut,
    List<Finding> findings,
    long descriptors,
    boolean allCountersUseBpf) {
  /** Copies the lists. */
  public Plan {
    passes = passes.stream().map(List::copyOf).toList();
    seats = List.copyOf(seats);
    leftOut = List.copyOf(leftOut);
    findings = List.copyOf(findings);
  }

  @Override
  public final String toString() {
    return "passes " + passes + (leftOut.isEmpty() ? "" : ", left out " + leftOut);
  }

  /**
   * One event's place in a plan.
   *
   * @param pass the index of its pass
   * @param pmu the PMU that counts it
   * @param counter the counter that the kernel gives it; empty if it needs none, or if that is not
   *     modelled
   * @param share the part of the time, from 0 to 1, that it is counted if all the passes' groups
   *     are opened in one run
   * @param added whether it was not asked for, but the hardware needs it as a leader
   * @param bpf whether it is counted through BPF
   */
  public record Seat(
      Event event,
      int pass,
      String pmu,
      String counter,
      double share,
      boolean added,
      boolean bpf) {}
}
