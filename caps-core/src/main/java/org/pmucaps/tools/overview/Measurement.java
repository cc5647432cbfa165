package org.pmucaps.tools.overview;

import java.util.List;
import java.util.Optional;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Cpus;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.GenericEvent;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** One kind of measurement, and the verdict on a typical request for it by the machine's caller. */
public record Measurement(String id, String about, Verdict verdict) {
  private static final int SAMPLE_PERIOD = 1_000_000;

  public static List<Measurement> of(Checker checker) {
    MachineSnapshot machine = checker.machine();
    Attr kernel = GenericEvent.TASK_CLOCK.attr();
    Attr user = kernel.with(Field.EXCLUDE_KERNEL, 1).with(Field.EXCLUDE_HV, 1);
    Attr cycles = user.with(Field.TYPE, Attr.HARDWARE).with(Field.CONFIG, 0);
    Attr sampled = cycles.with(Field.SAMPLE_PERIOD, SAMPLE_PERIOD);
    int cpu = Math.max(0, Cpus.surelyOnline(machine).first());
    return List.of(
        new Measurement("user-space", "its own processes", checker.check(Request.of(user))),
        new Measurement("kernel", "their time in the kernel", checker.check(Request.of(kernel))),
        new Measurement("cpu-wide", "whole CPUs", checker.check(Request.of(user).on(-1, cpu))),
        new Measurement("hardware-counting", "counting cycles", onCorePmu(checker, cycles)),
        new Measurement("hardware-sampling", "sampling on cycles", onCorePmu(checker, sampled)));
  }

  /** Some PMUs need exclude_guest and others refuse it; perf tries both, and so does this. */
  private static Verdict onCorePmu(Checker checker, Attr attr) {
    Verdict plain = checker.check(Request.of(attr));
    Verdict hostOnly = checker.check(Request.of(attr.with(Field.EXCLUDE_GUEST, 1)));
    return !plain.accepted() && hostOnly.accepted() ? hostOnly : plain;
  }

  /** Returns why it is refused, or what would settle whether it is. */
  public Optional<String> obstacle() {
    return switch (verdict.outcome()) {
      case ACCEPTED -> Optional.empty();
      case REFUSED ->
          verdict.findings().stream()
              .filter(finding -> finding.severity() == Finding.Severity.ERROR)
              .map(Finding::message)
              .findFirst();
      case UNKNOWN ->
          verdict.missing().stream().map(missing -> "depends on " + missing.fact()).findFirst();
    };
  }
}
