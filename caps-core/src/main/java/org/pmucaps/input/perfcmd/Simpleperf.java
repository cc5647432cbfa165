package org.pmucaps.input.perfcmd;

import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.facts.MachineFact;

/**
 * Android's simpleperf, as the perf command that opens the same events on the same target. It has
 * no fallbacks, and the smaller fields of its attrs are taken to be perf's.
 */
final class Simpleperf {
  private Simpleperf() {}

  static Arguments expand(Tool tool, Arguments given, PerfHost host) {
    StringJoiner options = new StringJoiner(" ");
    given.values("event").forEach(list -> options.add("-e " + asPerf(list)));
    given.values("group").forEach(list -> options.add("-e {" + asPerf(list) + "}"));
    if (options.length() == 0) {
      options.add(tool.counts() ? "" : "-e cpu-cycles");
    }
    if (given.has("g")) {
      options.add("--call-graph dwarf");
    }
    // It runs as the app, and takes a process by its name too.
    if (given.has("app") || given.has("pid")) {
      options.add("-p " + given.value("pid").filter(pid -> pid.matches("[\\d,]+")).orElse("$PID"));
    }
    if (!given.hasWorkload() && Stream.of("app", "pid", "tid", "all-cpus").noneMatch(given::has)) {
      throw new Stop(tool + " needs a workload, -p, -t, --app or -a");
    } else if (!host.isAllowedAt(1)
        && !given.has("app")
        && MachineFact.KERNEL_DISTRIBUTION.on(host.machine()).values().stream()
            .noneMatch("android"::equals)) {
      throw new Stop("outside Android, simpleperf needs root above perf_event_paranoid 1");
    }
    // Its --cpu narrows the target, and does not make it CPU-wide.
    Set<String> replaced =
        Set.of(
            "event",
            "group",
            "g",
            "pid",
            "per-core",
            "per-thread",
            given.has("all-cpus") ? "" : "cpu");
    return given
        .without(option -> replaced.contains(option.option().name()))
        .after(ArgumentParser.parse(tool.counts() ? Tool.STAT : Tool.RECORD, options.toString()));
  }

  /** It spells Arm's {@code l1d_cache} as {@code raw-l1d-cache}. */
  private static String asPerf(String list) {
    return Stream.of(list.replace(" ", "").split(","))
        .map(
            event ->
                event.startsWith("raw-")
                    ? event.substring("raw-".length()).replace('-', '_')
                    : event.replaceFirst("^cs-etm:?", "cs_etm//"))
        .collect(Collectors.joining(","));
  }
}
