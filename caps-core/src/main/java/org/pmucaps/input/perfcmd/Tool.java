package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.text.LazyList;

/**
 * The commands that open events, with their options in the form that {@link PerfOption#table}
 * reads. Options that mean the same have the name that {@code perf record} gives them.
 */
enum Tool {
  STAT(
      "perf stat",
      null,
      "a:all-cpus C:cpu= D:delay= d:detailed e:event= G:cgroup= i:no-inherit n:null p:pid= t:tid="
          + " all-kernel all-user bpf-counters>5.10 for-each-cgroup= per-thread M:metrics= T:transaction"
          + " topdown td-level=>5.10 smi-cost pfm-events= filter= g:group<6.12 A:no-aggr per-cache?>6.1"
          + " per-cluster>6.1 per-core per-die per-node per-socket metric-no-group"
          + " B:big-num I:interval-print= j:json-output>5.10 o:output= r:repeat= S:sync v:verbose"
          + " x:field-separator= affinity>6.12 append control= hide-zero-events>6.12 hybrid-merge>5.10"
          + " interval-clear interval-count= log-fd= metric-only no-csv-summary>5.10 no-merge"
          + " percore-show-thread post= pre= quiet>5.10 scale summary table timeout= metric-no-merge"
          + " metric-no-threshold>6.1",
      "b:bpf-prog=>5.10 bpf-attr-map=>5.10 cputype=>5.10 iostat?>5.10 pmu-filter=>6.12 record-tpebs>6.1 tpebs-mode=>6.12"),
  RECORD(
      "perf record",
      null,
      "a:all-cpus b:branch-any c:count= C:cpu= d:data D:delay= e:event= F:freq= g:g G:cgroup="
          + " I:intr-regs? i:no-inherit j:branch-filter= k:clockid= m:mmap-pages= n:no-samples"
          + " P:period p:pid= R:raw-samples s:stat t:tid= T:timestamp W:weight all-cgroups"
          + " all-kernel all-user buildid-mmap>5.10 call-graph= code-page-size>5.10 data-mmap>6.12 data-page-size>5.10"
          + " kcore kernel-callchains latency>6.12 namespaces no-bpf-event no-buffering overwrite"
          + " per-thread phys-data running-time sample-cpu sample-identifier>5.10 sample-mem-info>6.12"
          + " strict-freq switch-events transaction user-callchains user-regs? S:snapshot? filter="
          + " pfm-events= group<6.12 exclude-perf"
          + " B:no-buildid N:no-buildid-cache o:output= q:quiet r:realtime= v:verbose"
          + " z:compression-level? affinity= aio? buildid-all control= debuginfod?>5.10 max-size="
          + " mmap-flush= num-thread-synthesize= proc-map-timeout= switch-max-files= switch-output?"
          + " synth=>5.10 tail-synthesize threads?>5.10 timestamp-boundary timestamp-filename vmlinux=",
      "u:uid= aux-sample? dry-run off-cpu>5.10 off-cpu-thresh=>6.12 setup-filter=>6.1 switch-output-event="),
  TOP(
      "perf top",
      null,
      "a:all-cpus b:branch-any c:count= C:cpu= e:event= F:freq= g:g G:cgroup=>5.10 i:no-inherit"
          + " j:branch-filter= m:mmap-pages= p:pid= t:tid= all-cgroups call-graph= namespaces no-bpf-event"
          + " overwrite pfm-events= filter=>6.1 group<6.12"
          + " D:dump-symtab E:entries= K:hide_kernel_symbols M:disassembler-style= U:hide_user_symbols"
          + " asm-raw children comms= d:refresh= demangle-kernel dsos= f:count-filter= fields= force"
          + " group-sort-idx= ignore-callees= ignore-vmlinux k:vmlinux= kallsyms= max-stack="
          + " n:show-nr-samples num-thread-synthesize= objdump= percent-limit= percentage= prefix-strip="
          + " prefix= proc-map-timeout= r:realtime= raw-trace s:sort= show-total-period source stdio"
          + " stitch-lbr sym-annotate= symbols= tui v:verbose w:column-widths= z:zero H:hierarchy addr2line= delay=",
      "u:uid= branch-history>6.1"),
  TRACE(
      "perf trace",
      null,
      "a:all-cpus C:cpu= D:delay= e:event= expr= F:pf~ G:cgroup= m:mmap-pages= p:pid= t:tid= call-graph= no-inherit syscalls sched"
          + " S:with-summary T:time comm duration= errno-summary f:force failure filter-pids= filter="
          + " kernel-syscall-graph libtraceevent_print max-events= o:output= print-sample proc-map-timeout="
          + " s:summary sort-events tool_stats v:verbose bitmask-list>6.12 max-summary=>6.12 show-cpu>6.12"
          + " summary-mode=>6.12 force-btf>6.1",
      "u:uid= max-stack= min-stack= bpf-summary>6.12"),
  TRACE_RECORD("perf trace record", RECORD, "", ""),
  MEM("perf mem record", RECORD, "ldlat= U:all-user K:all-kernel p:phys-data t:type= f:force", ""),
  C2C("perf c2c record", RECORD, "l:ldlat= u:all-user k:all-kernel", ""),
  SCHED("perf sched record", RECORD, "", ""),
  KMEM("perf kmem record", RECORD, "", ""),
  LOCK("perf lock record", RECORD, "", ""),
  KVM_STAT("perf kvm stat record", RECORD, "", ""),
  SIMPLEPERF_STAT(
      "simpleperf stat",
      null,
      "a:all-cpus cpu= e:event= group= no-inherit p:pid= t:tid= app= csv duration= interval="
          + " interval-only-values o:output= per-core per-thread print-hw-counter sort= verbose",
      "kprobe= tp-filter= use-devfreq-counters monitor-new-thread"),
  SIMPLEPERF_RECORD(
      "simpleperf record",
      null,
      "a:all-cpus b:branch-any c:count= cpu= e:event= f:freq= g:g j:branch-filter= m:mmap-pages= p:pid= t:tid="
          + " app= call-graph= clockid= group= no-inherit add-meta-info= callchain-joiner-min-matching-nodes="
          + " cpu-percent= duration= exclude-perf exit-with-parent no-callchain-joiner no-cut-samples"
          + " no-dump-kernel-symbols no-dump-symbols no-unwind o:output= post-unwind? size-limit="
          + " start_profiling_fd= stdio-controls-profiling symfs= user-buffer-size= binary= decode-etm z:compression?",
      "add-counter= addr-filter= aux-buffer-size= kprobe= tp-filter= trace-offcpu");

  private final String title;
  private final @Nullable Tool passesTo;

  @SuppressWarnings("ImmutableEnumChecker") // It is made once, and cannot be changed.
  private final List<PerfOption> options;

  /**
   * @param passesTo the command that gets the options which this one does not take itself
   * @param modelled the options that are followed, or that change only what is printed or written
   * @param notModelled those that change what is opened, or what follows, in ways not modelled
   */
  Tool(String title, @Nullable Tool passesTo, String modelled, String notModelled) {
    this.title = title;
    this.passesTo = passesTo;
    this.options =
        LazyList.of(
            () ->
                Stream.of(
                        PerfOption.table(modelled, true),
                        PerfOption.table(notModelled, false),
                        passesTo == null ? List.<PerfOption>of() : passesTo.options())
                    .flatMap(List::stream)
                    .toList());
  }

  List<PerfOption> options() {
    return options;
  }

  boolean counts() {
    return this == STAT || this == SIMPLEPERF_STAT;
  }

  boolean isSimpleperf() {
    return this == SIMPLEPERF_STAT || this == SIMPLEPERF_RECORD;
  }

  /** Returns whether it ends in {@code perf record}'s own code. */
  boolean isRecord() {
    return this == RECORD || passesTo == RECORD;
  }

  @Override
  public String toString() {
    return title;
  }
}
