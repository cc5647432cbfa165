package org.pmucaps.input.perfcmd;

import static org.pmucaps.input.events.MaskNames.READ_FORMAT;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.pmucaps.input.events.BranchFilter;
import org.pmucaps.input.events.CallGraph;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.input.events.PerfPlatform;
import org.pmucaps.input.events.PerfVersion.Feature;
import org.pmucaps.input.events.Samples;
import org.pmucaps.input.events.SamplingTerms;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** Applies the options of {@code perf record} to each event's attr. */
final class Sampling {
  private static final long ARM64_LINK_REGISTER = 1L << 30;

  /** The options that only add something to each sample. */
  private static final Map<String, List<String>> SAMPLED_BY_OPTION =
      Map.of(
          "data", List.of("ADDR", "DATA_SRC"),
          "sample-mem-info", List.of("DATA_SRC"),
          "phys-data", List.of("PHYS_ADDR"),
          "data-page-size", List.of("DATA_PAGE_SIZE"),
          "code-page-size", List.of("CODE_PAGE_SIZE"),
          "transaction", List.of("TRANSACTION"),
          "sample-cpu", List.of("CPU"),
          "all-cgroups", List.of("CGROUP"));

  private final Arguments arguments;
  private final CommandScope scope;
  private final Rate rate;
  private final PerfHost host;
  private final PerfPlatform platform;
  private final long interruptRegisters;
  private final long userRegisters;
  private final boolean perCpu;
  private final long branches;

  final CallGraph callGraph;

  /** Whether the tracking event reports context switches; tracers turn it on. */
  boolean switchEvents;

  /** Whether an event of its own reports changes to the kernel's text; tracers turn it on. */
  boolean textPoke;

  Sampling(Arguments arguments, CommandScope scope, Rate rate, PerfHost host, boolean perCpu) {
    this.arguments = arguments;
    this.scope = scope;
    this.rate = rate;
    this.host = host;
    this.platform = host.platform();
    this.interruptRegisters =
        arguments.value("intr-regs").map(list -> Registers.mask(list, true, host)).orElse(0L);
    this.userRegisters =
        arguments.value("user-regs").map(list -> Registers.mask(list, false, host)).orElse(0L);
    this.perCpu = perCpu;
    this.callGraph = callGraph(arguments, platform);
    this.switchEvents = arguments.has("switch-events") || arguments.has("latency");
    this.textPoke = arguments.has("kcore");
    if (arguments.count("branch-any") + arguments.count("branch-filter") > 1) {
      throw new Stop("perf record takes one -b or -j");
    }
    String filter = arguments.has("branch-any") ? "any" : "";
    filter = arguments.value("branch-filter").orElse(filter);
    this.branches = filter.isEmpty() ? 0 : BranchFilter.parse(filter);
    if ((branches & MaskNames.BRANCH_SAMPLE_TYPE.bits("COUNTERS")) != 0
        && !host.has(Feature.BRANCH_COUNTERS)) {
      throw new Stop("perf " + host.perf() + " has no branch filter 'counter'");
    } else if (arguments.value("call-graph").orElse("").startsWith("fp,")
        && !host.has(Feature.CALL_CHAIN_DEPTH)) {
      throw new Stop("perf " + host.perf() + " takes nothing after --call-graph fp");
    }
  }

  private static CallGraph callGraph(Arguments arguments, PerfPlatform platform) {
    String usual = platform.architecture().equals("s390") ? "dwarf" : "fp";
    return arguments
        .value("call-graph")
        .map(CallGraph::parse)
        .orElse(arguments.has("g") ? CallGraph.parse(usual) : CallGraph.NONE);
  }

  void apply(Counter counter, List<Counter> group) {
    Attr.Builder attr = counter.attr;
    boolean noInherit = !perCpu || arguments.choice("no-inherit").orElse(arguments.has("tid"));
    counter.set(Field.INHERIT, !scope.isCpuWide() && !noInherit);
    counter.set(Field.WRITE_BACKWARD, arguments.has("overwrite"));
    attr.set(Field.SAMPLE_ID_ALL);
    rate.apply(attr);
    if (arguments.has("no-samples")) {
      attr.set(Field.SAMPLE_PERIOD, 0);
    }
    if (arguments.has("no-buffering")) {
      attr.set(Field.WAKEUP_EVENTS, 1);
    }
    reading(counter, group);
    contents(counter);
    if (!counter.bareSamples) {
      richContents(counter);
    }
    if (counter.tracks) {
      tracking(counter);
    }
    boolean waits = counter.equals(group.get(0)) && !counter.immediate;
    counter.set(Field.DISABLED, waits);
    if (waits && scope.isWorkload() && !scope.delayed()) {
      attr.set(Field.ENABLE_ON_EXEC);
    }
    clock().ifPresent(id -> attr.set(Field.USE_CLOCKID).set(Field.CLOCKID, id));
    if (counter.has(Event.Hint.MAX_PRECISE)) {
      attr.set(Field.PRECISE_IP, Field.PRECISE_IP.max());
    }
    counter.restrictLevels(arguments);
    ownTerms(counter);
  }

  private void reading(Counter counter, List<Counter> group) {
    long format =
        host.has(Feature.LOST_COUNT) ? READ_FORMAT.bits("LOST", "ID") : READ_FORMAT.bits("ID");
    if (counter.has(Event.Hint.SAMPLE_READ)) {
      Samples.add(counter.attr, "READ", "ID");
      format |= group.size() > 1 ? READ_FORMAT.bits("GROUP") : 0;
      if (group.size() > 1 && !host.has(Feature.INHERITS_SAMPLED_READS)) {
        counter.set(Field.INHERIT, false);
      }
    }
    if (arguments.has("stat") || arguments.has("running-time")) {
      format |= READ_FORMAT.bits("TOTAL_TIME_ENABLED", "TOTAL_TIME_RUNNING");
    }
    counter.attr.set(Field.READ_FORMAT, format);
    counter.set(Field.INHERIT_STAT, arguments.has("stat"));
  }

  private void contents(Counter counter) {
    Attr.Builder attr = counter.attr;
    Samples.add(attr, "IP", "TID");
    SAMPLED_BY_OPTION.forEach(
        (option, names) -> {
          if (arguments.has(option)) {
            names.forEach(name -> Samples.add(attr, name));
          }
        });
    if (attr.get(Field.FREQ) != 0) {
      Samples.add(attr, "PERIOD");
    }
    if (scope.isCpuWide()) {
      Samples.add(attr, "CPU");
    }
    // Samples from several buffers need times to be put in order.
    if (arguments.choice("timestamp").orElse(perCpu)) {
      Samples.add(attr, "TIME");
    }
    if (counter.selector.retireLatency()) {
      Samples.add(attr, "WEIGHT_STRUCT");
    }
    if (arguments.has("weight")) {
      Samples.add(attr, host.has(Feature.WEIGHT_STRUCT) ? "WEIGHT_STRUCT" : "WEIGHT");
    }
  }

  private void richContents(Counter counter) {
    Attr.Builder attr = counter.attr;
    boolean functionTracer = counter.name().startsWith("ftrace:function");
    boolean calls = callGraph.mode() != CallGraph.Mode.NONE;
    counter.set(
        Field.EXCLUDE_CALLCHAIN_USER,
        functionTracer || (calls && arguments.has("kernel-callchains")));
    counter.set(Field.EXCLUDE_CALLCHAIN_KERNEL, calls && arguments.has("user-callchains"));
    boolean unwindable = !functionTracer || callGraph.mode() != CallGraph.Mode.DWARF;
    (unwindable ? callGraph : CallGraph.FRAME_POINTERS).apply(attr, platform, branches != 0);
    if (!counter.isDummy()) {
      registers(attr);
    }
    if (arguments.has("raw-samples")) {
      Samples.add(attr, "TIME", "RAW", "CPU");
    }
    if (branches != 0) {
      Samples.add(attr, "BRANCH_STACK");
      attr.set(Field.BRANCH_SAMPLE_TYPE, branches);
    }
  }

  private void registers(Attr.Builder attr) {
    if (arguments.has("intr-regs")) {
      Samples.add(attr, "REGS_INTR");
      attr.set(Field.SAMPLE_REGS_INTR, interruptRegisters);
    }
    long user = userRegisters;
    // A leaf function on arm64 keeps its caller in the link register alone.
    if (callGraph.mode() == CallGraph.Mode.FP && platform.architecture().equals("arm64")) {
      user |= ARM64_LINK_REGISTER;
    }
    if (user != 0) {
      Samples.add(attr, "REGS_USER");
      attr.set(Field.SAMPLE_REGS_USER, attr.get(Field.SAMPLE_REGS_USER) | user);
    }
  }

  private void tracking(Counter counter) {
    counter.attr.set(Field.TASK).set(Field.MMAP).set(Field.MMAP2);
    counter.attr.set(Field.COMM).set(Field.COMM_EXEC);
    boolean needsData = arguments.has("data") || callGraph.mode() == CallGraph.Mode.DWARF;
    counter.set(Field.MMAP_DATA, arguments.choice("data-mmap").orElse(needsData));
    counter.set(
        Field.BUILD_ID,
        arguments.choice("buildid-mmap").orElse(host.has(Feature.BUILD_IDS_IN_MMAPS)));
    counter.set(Field.DEFER_OUTPUT, callGraph.deferred());
    counter.set(Field.KSYMBOL, !textPoke);
    counter.set(Field.BPF_EVENT, !arguments.has("no-bpf-event"));
    counter.set(Field.NAMESPACES, arguments.has("namespaces"));
    counter.set(Field.CGROUP, arguments.has("all-cgroups"));
    if (switchEvents) {
      counter.attr.set(Field.CONTEXT_SWITCH);
    }
  }

  /** An event's own terms override the options, all but {@code --period}. */
  private void ownTerms(Counter counter) {
    SamplingTerms.Recording recording =
        new SamplingTerms.Recording(
            callGraph, arguments.has("count"), branches != 0, counter.tracks);
    counter.selector.sampling().apply(counter.attr, recording);
    arguments.choice("period").ifPresent(wanted -> Samples.choose(counter.attr, "PERIOD", wanted));
    if (counter.isDummy()) {
      Samples.remove(counter.attr, "BRANCH_STACK");
    }
  }

  private OptionalLong clock() {
    String name = arguments.value("clockid").orElse(null);
    if (name == null) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(
        switch (name.toLowerCase(Locale.ROOT).replace("clock_", "")) {
          case "realtime", "real" -> 0;
          case "monotonic", "mono" -> 1;
          case "monotonic_raw", "raw" -> 4;
          case "boottime", "boot" -> 7;
          case "tai" -> 11;
          default -> Numbers.tryParse(name).orElseThrow(() -> unknownClock(name));
        });
  }

  private static InputException unknownClock(String name) {
    return new InputException(
        "-k takes monotonic, monotonic_raw, realtime, boottime, tai or a number, not "
            + SafeText.quoted(name));
  }
}
