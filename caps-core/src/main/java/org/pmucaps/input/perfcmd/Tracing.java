package org.pmucaps.input.perfcmd;

import java.util.List;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/**
 * What {@code perf record} adds for a hardware tracer, so that its trace can be decoded.
 *
 * @param perCpu whether there is a buffer for each CPU, and not for each thread
 * @param mayGoCpuWide whether the caller may open CPU-wide events
 */
record Tracing(
    Arguments arguments,
    PerfHost host,
    CommandScope scope,
    Sampling sampling,
    CounterList counters,
    boolean perCpu,
    boolean mayGoCpuWide) {
  private static final long SPE_USUAL_PERIOD = 4096;

  /** Prepares the tracers, which are all of one kind, and returns the event that will track. */
  Counter prepare(List<Counter> tracers, SysfsPmu pmu, Buffers buffers) {
    if (tracers.size() > 1 && !TracePmus.isSpe(pmu)) {
      throw new Stop("perf record takes one " + pmu.name() + " event");
    }
    for (Counter tracer : tracers) {
      counters.putFirst(tracer);
      tracer.attr.set(Field.SAMPLE_PERIOD, 1);
      if (perCpu) {
        Samples.add(tracer.attr, "CPU");
      }
    }
    Counter tracker;
    if (pmu.name().equals(TracePmus.INTEL_PT)) {
      tracker = intelPt(tracers.get(0), pmu, buffers);
    } else if (pmu.name().equals(TracePmus.CORESIGHT)) {
      tracker = coreSight(tracers.get(0), pmu);
    } else if (TracePmus.isSpe(pmu)) {
      tracker = spe(tracers, pmu);
    } else if (perCpu && pmu.name().equals(TracePmus.INTEL_BTS)) {
      throw new Stop("perf record takes intel_bts only with --per-thread");
    } else {
      tracker = Counter.dummy("dummy:u", host);
    }
    if (perCpu) {
      Samples.add(tracker.attr, "TIME");
    }
    counters.add(List.of(tracker));
    return tracker;
  }

  private Counter intelPt(Counter tracer, SysfsPmu pmu, Buffers buffers) {
    requireOwnClock(pmu);
    tracer.bareSamples = true;
    long quarter = buffers.auxPages() * buffers.pageSize() / 4;
    // A snapshot is taken on a signal, so nothing has to wake perf.
    tracer.attr.set(
        Field.AUX_WATERMARK,
        arguments.has("snapshot") ? 0 : Math.min(quarter, Field.AUX_WATERMARK.max()));
    boolean timed = valueOf(tracer, pmu, "tsc") != 0;
    boolean seesKernel = tracer.attr.get(Field.EXCLUDE_KERNEL) == 0;
    boolean seesUser = tracer.attr.get(Field.EXCLUDE_USER) == 0;
    sampling.textPoke |= timed && seesKernel && mayGoCpuWide;
    Counter tracker = Counter.sideDummy(host, scope.cpus() != null && seesUser);
    if (timed && perCpu && wantsSwitches()) {
      sampling.switchEvents = true;
      tracker.immediate = true;
    }
    if (perCpu) {
      Samples.add(tracker.attr, "CPU");
    }
    return tracker;
  }

  private Counter coreSight(Counter tracer, SysfsPmu pmu) {
    requireOwnClock(pmu);
    sampling.switchEvents |= wantsSwitches();
    Samples.add(tracer.attr, "CPU");
    if (perCpu) {
      // One buffer then holds many tasks, which only their PIDs tell apart.
      enableUnlessSet(tracer, pmu, pmu.formats().containsKey("pid") ? "pid" : "contextid");
    }
    if (perCpu || arguments.choice("timestamp").isPresent()) {
      enableUnlessSet(tracer, pmu, "timestamp");
    }
    return Counter.dummy("dummy:u", host);
  }

  private Counter spe(List<Counter> tracers, SysfsPmu pmu) {
    String interval = pmu.caps().getOrDefault("min_interval", "").strip();
    for (Counter tracer : tracers) {
      tracer.attr.set(Field.SAMPLE_PERIOD, Numbers.tryParse(interval).orElse(SPE_USUAL_PERIOD));
      Samples.add(tracer.attr, "DATA_SRC");
      if (valueOf(tracer, pmu, "pa_enable") != 0) {
        Samples.add(tracer.attr, "PHYS_ADDR");
      }
      if (perCpu) {
        enableUnlessSet(tracer, pmu, "ts_enable");
      }
    }
    Counter tracker = Counter.dummy("dummy:u", host);
    if (perCpu) {
      Samples.add(tracker.attr, "CPU");
      tracker.set(Field.CONTEXT_SWITCH, wantsSwitches());
    }
    return tracker;
  }

  private boolean wantsSwitches() {
    return arguments.choice("switch-events").orElse(true);
  }

  private void requireOwnClock(SysfsPmu pmu) {
    if (arguments.has("clockid")) {
      throw new Stop("perf record does not take -k with " + pmu.name());
    }
  }

  private static long valueOf(Counter tracer, SysfsPmu pmu, String term) {
    SysfsFormat format = pmu.formats().get(term);
    return format == null ? 0 : format.extract(tracer.attr.get(format.field()));
  }

  /** Sets a term to 1, unless the user gave its bits a value. */
  private static void enableUnlessSet(Counter tracer, SysfsPmu pmu, String term) {
    SysfsFormat format = pmu.formats().get(term);
    Event.Source source = tracer.selector.event().source();
    if (format != null
        && source != null
        && source.terms().stream()
            .flatMap(written -> written.bits().stream())
            .noneMatch(format.bits()::overlaps)) {
      tracer.attr.set(format.field(), tracer.attr.get(format.field()) | format.deposit(1));
    }
  }
}
