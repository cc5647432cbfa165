package org.pmucaps.input.perfcmd;

import static org.pmucaps.model.Fix.Grade.LESS;
import static org.pmucaps.model.Fix.Grade.OTHER;
import static org.pmucaps.model.Fix.Grade.SAME;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pmucaps.input.perfcmd.Arguments.Given;

/** The changes to a command's options that may get it past a failure. */
final class OptionEdits {
  /** What is lost with an option. Any other that perf stops at is only named. */
  private static final Map<String, String> LOSSES =
      Map.ofEntries(
          Map.entry("g", "record no call chains"),
          Map.entry("call-graph", "record no call chains"),
          Map.entry("branch-any", "record no branches"),
          Map.entry("branch-filter", "record no branches"),
          Map.entry("data", "record no data addresses"),
          Map.entry("phys-data", "record no physical addresses"),
          Map.entry("weight", "record no latencies"),
          Map.entry("raw-samples", "record no raw data"),
          Map.entry("intr-regs", "record no registers"),
          Map.entry("user-regs", "record no registers"),
          Map.entry("namespaces", "record no namespaces"),
          Map.entry("cgroup", "measure all cgroups together"),
          Map.entry("for-each-cgroup", "measure all cgroups together"),
          Map.entry("clockid", "use perf's own clock"),
          Map.entry("mmap-pages", "use buffers of the usual size, which may lose samples"),
          Map.entry("count", "sample at the usual frequency"),
          Map.entry("freq", "sample at the usual frequency"),
          Map.entry("strict-freq", "sample as often as the kernel allows"),
          Map.entry("filter", "filter nothing"));

  /** Without these the command would measure something else. */
  private static final Set<String> ESSENTIAL =
      Set.of(
          "event",
          "group",
          "metrics",
          "topdown",
          "pfm-events",
          "pid",
          "tid",
          "uid",
          "app",
          "all-cpus",
          "cpu",
          "all-kernel",
          "type",
          "output");

  /** More than two changes that keep it in some form. */
  private static final int LOSS_OF_AN_OPTION = 25;

  private static final Set<String> SAME_IN_STAT = Set.of("event", "all-cpus", "cpu", "pid", "tid");

  private final PerfCommand command;
  private final Arguments arguments;
  private final List<Edit> edits = new ArrayList<>();

  OptionEdits(PerfCommand command) {
    this.command = command;
    this.arguments = command.arguments();
  }

  List<Edit> all() {
    callChains();
    target();
    if (command.tool() == Tool.RECORD && !arguments.has("event")) {
      offer(with(arguments, "-e cycles:u"), "sample user space only");
    }
    for (String name :
        arguments.all().stream().map(given -> given.option().name()).distinct().toList()) {
      String spelling = name.length() == 1 ? "-" + name : "--" + name;
      if (!ESSENTIAL.contains(name)) {
        PerfCommand without = command.with(arguments.without(given -> given.is(name)));
        edits.add(
            name.equals("bpf-counters")
                ? new Edit(without, SAME, "count without BPF")
                : new Edit(
                    without,
                    LESS,
                    LOSSES.getOrDefault(name, "do without " + spelling),
                    LOSS_OF_AN_OPTION));
      }
    }
    if (command.tool() == Tool.RECORD && arguments.has("event")) {
      Arguments counting =
          arguments.without(given -> !SAME_IN_STAT.contains(given.option().name()));
      edits.add(new Edit(command.asStat(counting), OTHER, "count the events, and take no samples"));
    }
    return edits;
  }

  private void callChains() {
    if (command.tool().isRecord() && (arguments.has("g") || arguments.has("call-graph"))) {
      offer(
          with(arguments, "--user-callchains"), "leave the kernel's frames out of the call chains");
      if (arguments.value("call-graph").orElse("").equals("lbr")) {
        List<Given> changed =
            arguments.all().stream()
                .map(given -> given.is("call-graph") ? given.withValue("fp") : given)
                .toList();
        offer(
            new Arguments(changed, arguments.rest()),
            "follow frame pointers, which code may be built without, in place of branch records");
      }
    }
  }

  private void target() {
    if (arguments.has("pid") || arguments.has("tid")) {
      return;
    }
    Arguments narrow = arguments.without(given -> given.is("all-cpus") || given.is("cpu"));
    // A sleep only sets the time, and is not what anyone wants measured.
    boolean hasWork =
        arguments.hasWorkload() && !arguments.workload().get(0).name().equals("sleep");
    if (hasWork && !narrow.equals(arguments)) {
      offer(narrow, "measure the workload alone, and not whole CPUs");
    }
    if (arguments.has("cpu")) {
      offer(with(narrow, "-a"), "measure every CPU that is online");
    } else if (!arguments.has("all-cpus") && arguments.hasWorkload()) {
      offer(
          with(arguments, "-a"),
          "measure the whole machine while the workload runs, and not the workload alone");
    }
    if (command.tool().isRecord() && narrow.equals(arguments)) {
      offer(with(arguments, "--per-thread"), "follow the workload's first thread alone");
    }
  }

  private Arguments with(Arguments others, String option) {
    return others.after(ArgumentParser.parse(command.tool(), option));
  }

  private void offer(Arguments changed, String summary) {
    edits.add(new Edit(command.with(changed), LESS, summary));
  }
}
