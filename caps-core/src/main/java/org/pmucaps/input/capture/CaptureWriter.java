package org.pmucaps.input.capture;

import static org.pmucaps.machine.MachinePaths.TRACEPOINTS;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.facts.CpuInfo;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.SafeText;

/**
 * Writes a machine as a capture that can be pasted in public: only files and lines that are known
 * to matter go in. {@link CaptureScript} writes the same text.
 */
public final class CaptureWriter {
  /** The order in which a shell walks folders. */
  private static final Comparator<String> BY_FOLDER =
      Comparator.comparing(path -> path.replace('/', '\0'));

  private final MachineSnapshot machine;
  private final Pattern uuid = CaptureScript.pattern("uuid");
  private final StringBuilder text = new StringBuilder();

  private CaptureWriter(MachineSnapshot machine) {
    this.machine = machine;
  }

  public static String write(MachineSnapshot machine) {
    return write(machine, false);
  }

  /** Users' probes are named after their programs, so they go in only if asked for. */
  public static String write(MachineSnapshot machine, boolean withProbes) {
    CaptureWriter capture = new CaptureWriter(machine);
    capture.line(CaptureReader.HEADER + CaptureReader.VERSION);
    capture.line(CaptureDamage.END_IS_MARKED);
    capture.pmus();
    capture.process();
    Stream.of(MachinePaths.CPU_LISTS, MachinePaths.NUMBERS, MachinePaths.TEXTS)
        .flatMap(List::stream)
        .forEach(capture::whole);
    capture.kernelAndCpus();
    capture.file(MachinePaths.MODULES, capture.kept(MachinePaths.MODULES, "keep_modules").sorted());
    MachinePaths.PRESENCES.forEach(capture::whole);
    capture.configAndLog();
    capture.tracepoints(withProbes ? id -> false : capture.isProbe());
    capture.lines(MachinePaths.PROBED).forEach(fact -> capture.line(CaptureReader.PROBED + fact));
    capture.line(CaptureDamage.END);
    return capture.text.toString();
  }

  private void pmus() {
    Map<String, List<String>> files = new TreeMap<>(BY_FOLDER);
    machine.unreadable().stream()
        .filter(path -> path.startsWith(SysfsPmu.DEVICES))
        .forEach(path -> files.put(path, List.of()));
    for (SysfsPmu pmu : machine.pmus().values()) {
      pmu.files()
          .forEach((file, value) -> files.put(pmu.path(file), List.of(value.split("\n", -1))));
    }
    files.forEach((path, lines) -> file(path, lines.stream()));
    line(CaptureDamage.PMU_LINES + files.values().stream().mapToInt(List::size).sum());
  }

  private void kernelAndCpus() {
    file(
        MachinePaths.VERSION,
        lines(MachinePaths.VERSION)
            .map(line -> line.replaceFirst("[(][^ ()]*@[^ ]*[)]", "(builder)")));

    List<String> words =
        lines(MachinePaths.CMDLINE)
            .flatMap(line -> Arrays.stream(line.split(" ", -1)))
            .filter(matches("keep_cmdline"))
            .toList();
    file(
        MachinePaths.CMDLINE,
        words.isEmpty() ? Stream.empty() : Stream.of(String.join(" ", words)));

    // Every x86 CPU says the same as the first, but for its place.
    List<String> cpus = CpuInfo.allLines(machine);
    boolean repeats = CpuInfo.field(machine, "cpu family").isPresent() && cpus.contains("");
    int rest = repeats ? cpus.indexOf("") : cpus.size();
    file(
        MachinePaths.CPUINFO,
        Stream.concat(
            cpus.stream().limit(rest).filter(matches("keep_cpuinfo")),
            cpus.stream().skip(rest).filter(matches("keep_topology"))));

    file(
        MachinePaths.INTERRUPTS,
        kept(MachinePaths.INTERRUPTS, "keep_interrupts")
            .map(line -> line.replaceFirst("([0-9]):[ 0-9]* ", "$1: ")));
    file(MachinePaths.MOUNTS, kept(MachinePaths.MOUNTS, "keep_mounts"));
    file(MachinePaths.SMAPS, kept(MachinePaths.SMAPS, "keep_smaps").limit(1));
  }

  /** These come before the settings, so that a cut does not leave those with the wrong caller. */
  private void process() {
    file(MachinePaths.STATUS, kept(MachinePaths.STATUS, "keep_status"));
    whole(MachinePaths.UID_MAP);
    file(MachinePaths.LIMITS, kept(MachinePaths.LIMITS, "keep_limits"));
    MachinePaths.PROCESS_LINKS.forEach(this::whole);
  }

  private void configAndLog() {
    String config = KernelConfig.path(machine);
    file(config, kept(config, "keep_config"));
    Pattern host = CaptureScript.pattern("log_host");
    file(
        MachinePaths.LOG,
        lines(MachinePaths.LOG)
            .map(line -> host.matcher(line).replaceFirst(""))
            .filter(CaptureScript.logPattern().asPredicate()));
  }

  /** Tests the line of a tracepoint's id. A user can put a probe in any group. */
  private Predicate<String> isProbe() {
    Set<String> defined =
        lines(MachinePaths.PROBES)
            .map(line -> TRACEPOINTS + "/" + line.replaceFirst("^[^ :]+:([^ ]+).*", "$1") + "/id:")
            .collect(Collectors.toSet());
    return matches("drop_probes")
        .or(id -> defined.contains(id.substring(0, id.lastIndexOf(':') + 1)));
  }

  private void tracepoints(Predicate<String> leftOut) {
    if (Tracepoints.isUnreadable(machine)) {
      line(CaptureReader.UNREADABLE + MachinePaths.TRACING);
    }
    int count = 0;
    for (String folder : machine.files().keySet()) {
      if (folder.startsWith(TRACEPOINTS + "/")) {
        lines(folder).map(id -> folder + "/" + id).filter(leftOut.negate()).forEach(this::line);
        count += machine.lines(folder).size();
      }
    }
    // This counts the probes too, so that a list without them is not taken as complete.
    if (Tracepoints.isComplete(machine)) {
      line(CaptureReader.COMPLETE + count);
    }
  }

  private Stream<String> lines(String path) {
    return machine.lines(path).stream();
  }

  private Stream<String> kept(String path, String pattern) {
    return lines(path).filter(matches(pattern));
  }

  private static Predicate<String> matches(String pattern) {
    return CaptureScript.pattern(pattern).asPredicate();
  }

  private void whole(String path) {
    file(path, lines(path));
  }

  private void file(String path, Stream<String> lines) {
    if (machine.unreadable().contains(path) && machine.lines(path).isEmpty()) {
      line(CaptureReader.UNREADABLE + path);
    }
    lines.forEach(line -> line(path + ":" + line));
  }

  /** A line break in a file's name must not start a line of the capture. */
  private void line(String line) {
    String safe = SafeText.terminalLines(line.stripTrailing()).replace("\n", "\\x0a");
    text.append(uuid.matcher(safe).replaceAll("UUID")).append('\n');
  }
}
