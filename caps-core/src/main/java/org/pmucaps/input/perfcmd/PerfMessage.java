package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.text.ErrnoNames;
import org.pmucaps.text.SafeText;

/**
 * One of perf's messages about a failure, found in what it printed.
 *
 * @param errno what the kernel answered, where the message tells
 * @param meaning what it comes to, in a line
 * @param trial a command that would meet the same failure; empty if the message says too little
 * @param namesEvent whether the trial has the event that failed, and is not just an example
 */
public record PerfMessage(@Nullable Errno errno, String meaning, String trial, boolean namesEvent) {
  private static final String EVENT = "(?<event>[^\\s()']{1,300}?)";
  private static final Pattern ERRNO =
      Pattern.compile("returned with (\\d{1,4}) |failed for event \\S+ ([A-Za-z /-]{1,60})");
  private static final Pattern REMOVED = Pattern.compile("Failure to open event '" + EVENT + "'");

  /**
   * @param options what follows {@code perf} in the trial, with {@code %s} for the event
   */
  private record Form(Pattern pattern, @Nullable Errno errno, String options, String meaning) {}

  private static Form form(String pattern, @Nullable Errno errno, String options, String meaning) {
    return new Form(Pattern.compile(pattern), errno, options, meaning);
  }

  /** The first that matches counts, so those that say more come first. */
  private static final List<Form> FORMS =
      List.of(
          form(
              "can't access trace events|No permissions to read /sys/kernel|tracepoint \\S+ is not enabled|Neither raw_syscalls nor|File /sys/kernel/\\S+ not found",
              null,
              "stat -e sched:sched_switch",
              "perf could not read a tracepoint's id from tracefs"),
          form(
              "event syntax error: '(?<event>[^' ]{1,300}?)(?<!\\.\\.)'",
              null,
              "stat -e %s",
              "perf does not find the event on this machine, or cannot read it"),
          form(
              "event syntax error|invalid or unsupported event|Run 'perf list' for a list",
              null,
              "",
              "perf does not find an event on this machine, or cannot read it; 'pmucaps list' shows those that there are"),
          form(
              "Access to performance monitoring|You may not have permission to collect|Permission error - are you root|AMD IBS can't exclude",
              Errno.EACCES,
              "record -e %s",
              "the caller may not measure this"),
          form(
              "No permission to enable " + EVENT + " event",
              Errno.EPERM,
              "record -e %s",
              "the caller may not open the event"),
          form(
              "(?:(?<!\\S)" + EVENT + ": )?PMU Hardware or event type doesn't support branch",
              Errno.EOPNOTSUPP,
              "record -b -e %s",
              "the event's PMU records no branches, or cannot sample in the way that was asked"),
          form(
              "(?:(?<!\\S)"
                  + EVENT
                  + ": )?PMU Hardware doesn't support|No hardware sampling interrupt|'precise' request may not",
              Errno.EOPNOTSUPP,
              "record -e %s",
              "the event's PMU cannot sample, or not in the way that was asked"),
          form(
              "Unsupported event \\(" + EVENT + "\\) in per-thread",
              Errno.EOPNOTSUPP,
              "record -e %s",
              "the kernel refuses the event, and perf guesses that -a would help"),
          form(
              "Invalid event \\(" + EVENT + "\\) in per-thread|AMD IBS may only be",
              Errno.EINVAL,
              "record -e %s",
              "the kernel refuses the event; perf says this of any EINVAL, so -a may not help"),
          form(
              "syscall (?:returned with .{1,80}? |failed )for event \\(" + EVENT + "\\)",
              null,
              "record -e %s",
              "the kernel refuses the event"),
          form(
              "The " + EVENT + " event is not supported",
              Errno.ENOENT,
              "record -e %s",
              "no PMU takes the event; perf stat also says this of a group's leader that fails otherwise"),
          form(
              "Permission error mapping pages|[Ff]ailed to mmap",
              null,
              "",
              "the events opened, but their buffers could not be mapped: mostly they exceed kernel.perf_event_mlock_kb and 'ulimit -l' together, which a smaller -m or sudo mends"),
          form(
              "memory events not supported|no PMU supports the memory events|failed: event '\\S+ not supported",
              null,
              "mem record",
              "perf finds no event here that samples the loads or stores that were asked for"),
          form(
              "Too many events are opened",
              Errno.EMFILE,
              "",
              "each event takes a descriptor on each CPU, and they ran out; 'ulimit -n' shows the limit"),
          form(
              "out-of-range profile CPU|A requested CPU in '",
              Errno.ENODEV,
              "",
              "a CPU of -C is offline, or is not one that the event's PMU serves"),
          form("counters are busy", Errno.EBUSY, "", "another event holds the PMU"),
          form(
              "Not enough memory to setup event with callchain",
              Errno.ENOMEM,
              "",
              "the buffers for call chains are too large; see kernel.perf_event_max_stack"),
          form(
              "Cannot collect data source with the load latency",
              Errno.ENODATA,
              "record -d -e cpu/mem-loads/pp",
              "mem-loads needs mem-loads-aux to lead its group"),
          form(
              "clockid feature not|wrong clockid|supported by this kernel|feature is not supported, update",
              Errno.EINVAL,
              "",
              "the kernel refuses a field that an option sets"),
          form(
              "Kernel has no cgroup sampling|kernel does not support recording|no support to record build id",
              Errno.EACCES,
              "",
              "perf's trial open for an option failed, as it does when the caller may open no event at all"),
          form(
              "Unknown register",
              null,
              "",
              "perf takes only the registers that it finds this machine to sample, which 'perf record -I?' lists"),
          form(
              "Cannot find metric or group|Missing (?:transaction|smi) metrics|To measure SMI cost|freeze_on_smi",
              null,
              "",
              "perf has no such metric for this CPU; 'perf list metric metricgroup' shows those that it has"),
          form(
              "Topdown requested but|does not support topdown|top down event configuration|Invalid top-down|Cannot set up top down",
              null,
              "stat --topdown",
              "perf cannot count topdown in this way on this CPU"),
          form(
              "cs_etm: Not found on CPU",
              null,
              "record -e cs_etm//u",
              "a CPU has no CoreSight tracer: the firmware describes none, or its driver is not loaded"),
          form("No AUX area (?:tracing|event)", null, "", "the option needs a tracer's event"),
          form(
              "failed to set filter|--filter option should follow|Too many address filters|[Ff]ailed to parse address filter|not support address filter|BPF filter",
              null,
              "",
              "the event does not take this --filter"),
          form(
              "only available in system-wide mode|--per-thread option is only",
              null,
              "",
              "an option does not go with the command's target"),
          form(
              "unknown (?:option|switch) `|unknown branch filter|callchain: ",
              null,
              "",
              "this version of perf, or this build of it, lacks an option"),
          form(
              "perf not found for kernel",
              null,
              "",
              "Ubuntu's perf is a wrapper, and the real one is in the package linux-tools-$(uname -r)"),
          form(
              "Couldn't create thread/CPU maps|Problems finding threads",
              Errno.ESRCH,
              "",
              "the process or the CPU does not exist"),
          form(
              "Maximum frequency rate \\S+ Hz\\) exceeded\\.",
              null,
              "",
              "-F is above kernel.perf_event_max_sample_rate, and --strict-freq keeps perf from lowering it"),
          form(
              "no access to cgroup",
              null,
              "",
              "the cgroup does not exist, or the caller may not read its folder"),
          form(
              "kcore is not readable|Failed to copy kcore",
              null,
              "",
              "--kcore has to read /proc/kcore, which takes root and no lockdown"),
          form("Could not set realtime priority", null, "", "-r takes CAP_SYS_NICE"),
          form(
              "No supported events found|Failure to open any events",
              null,
              "stat",
              "the kernel refused every event"),
          form(
              "Usage: perf ",
              null,
              "",
              "perf does not take one of the options, which it lists below its usage"));

  /** Finds the message that says most. A table of counts is {@link Terminal}'s to read. */
  static Optional<PerfMessage> in(String output) {
    String text = output.replaceAll("\\s+", " ");
    for (Form form : FORMS) {
      Matcher found = form.pattern().matcher(text);
      if (found.find()) {
        Matcher removed = REMOVED.matcher(text);
        String event = form.pattern().pattern().contains("<event>") ? found.group("event") : null;
        event = event == null && removed.find() ? removed.group("event") : event;
        boolean canTry =
            !form.options().isEmpty() && (event != null || !form.options().contains("%s"));
        String trial =
            canTry
                ? "perf "
                    + form.options().replace("%s", SafeText.shellWord(String.valueOf(event)))
                    + " true"
                : "";
        return Optional.of(
            new PerfMessage(
                form.errno() != null ? form.errno() : stated(text, found.start()),
                form.meaning(),
                trial,
                form.options().contains("%s") && canTry));
      }
    }
    return Optional.empty();
  }

  private static @Nullable Errno stated(String text, int from) {
    Matcher errno = ERRNO.matcher(text);
    return errno.find(from)
        ? ErrnoNames.parse(errno.group(errno.group(1) != null ? 1 : 2)).orElse(null)
        : null;
  }
}
