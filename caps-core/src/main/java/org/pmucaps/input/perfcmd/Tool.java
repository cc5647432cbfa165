package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The two commands of perf 7.3, with their options. An option is written {@code [LETTER:]NAME}, and
 * ends in {@code =} if it needs a value or {@code ?} if one may be attached.
 */
enum Tool {
  STAT(
      "a:all-cpus C:cpu= D:delay= d:detailed e:event= G:cgroup= i:no-inherit n:null p:pid= t:tid="
          + " all-kernel all-user bpf-counters for-each-cgroup= per-thread",
      "A:no-aggr B:big-num I:interval-print= j:json-output o:output= r:repeat= S:sync v:verbose"
          + " x:field-separator= affinity append control= hide-zero-events hybrid-merge"
          + " interval-clear interval-count= log-fd= metric-only no-csv-summary no-merge per-cache?"
          + " per-cluster per-core per-die per-node per-socket percore-show-thread post= pre= quiet"
          + " scale summary table timeout=",
      "b:bpf-prog= M:metrics= T:transaction bpf-attr-map= cputype= filter= iostat? metric-no-group"
          + " metric-no-merge metric-no-threshold pfm-events= pmu-filter= record-tpebs smi-cost"
          + " td-level= topdown tpebs-mode="),
  RECORD(
      "a:all-cpus b:branch-any c:count= C:cpu= d:data D:delay= e:event= F:freq= g:g G:cgroup="
          + " I:intr-regs? i:no-inherit j:branch-filter= k:clockid= m:mmap-pages= n:no-samples"
          + " P:period p:pid= R:raw-samples s:stat t:tid= T:timestamp W:weight all-cgroups"
          + " all-kernel all-user buildid-mmap call-graph= code-page-size data-mmap data-page-size"
          + " kcore kernel-callchains latency namespaces no-bpf-event no-buffering overwrite"
          + " per-thread phys-data running-time sample-cpu sample-identifier sample-mem-info"
          + " strict-freq switch-events transaction user-callchains user-regs?",
      "B:no-buildid N:no-buildid-cache o:output= q:quiet r:realtime= v:verbose"
          + " z:compression-level? affinity= aio? buildid-all control= debuginfod? max-size="
          + " mmap-flush= num-thread-synthesize= proc-map-timeout= switch-max-files= switch-output?"
          + " synth= tail-synthesize threads? timestamp-boundary timestamp-filename vmlinux=",
      "S:snapshot? u:uid= aux-sample? dry-run exclude-perf filter= off-cpu off-cpu-thresh="
          + " pfm-events= setup-filter= switch-output-event=");

  private final String shaping;
  private final String harmless;
  private final String notModelled;

  /**
   * @param shaping the options that change what is opened
   * @param harmless those that change only what perf prints or writes
   * @param notModelled those that change what is opened, or what follows, in ways not modelled
   */
  Tool(String shaping, String harmless, String notModelled) {
    this.shaping = shaping;
    this.harmless = harmless;
    this.notModelled = notModelled;
  }

  enum Value {
    NONE,
    NEEDED,
    ATTACHED
  }

  /** An option; its letter is 0 if it has none. */
  record Option(char letter, String name, Value value, boolean modelled) {
    String spelling() {
      return name.length() == 1 ? "-" + name : "--" + name;
    }
  }

  List<Option> options() {
    List<Option> options = new ArrayList<>();
    for (String entry : (shaping + " " + harmless).split(" ", -1)) {
      options.add(option(entry, true));
    }
    for (String entry : notModelled.split(" ", -1)) {
      options.add(option(entry, false));
    }
    return options;
  }

  private static Option option(String entry, boolean modelled) {
    boolean lettered = entry.charAt(1) == ':';
    Value value = entry.endsWith("=") ? Value.NEEDED : Value.NONE;
    value = entry.endsWith("?") ? Value.ATTACHED : value;
    String name = entry.substring(lettered ? 2 : 0, entry.length() - (value == Value.NONE ? 0 : 1));
    return new Option(lettered ? entry.charAt(0) : '\0', name, value, modelled);
  }

  @Override
  public String toString() {
    return "perf " + name().toLowerCase(Locale.ROOT);
  }
}
