package org.pmucaps.input.capture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pmucaps.facts.CallingProcess;
import org.pmucaps.facts.KernelConfig;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.PmuFiles;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/**
 * Gathers a machine's lines, from a tree or a capture alike, and makes a {@link MachineSnapshot} of
 * them.
 */
public final class SnapshotBuilder {
  // Rough bytes of memory beyond the text itself.
  private static final int LINE_COST = 64;
  private static final int FILE_COST = 192;
  private static final int PMU_COST = 1024;

  private final String source;
  private final Map<String, NavigableMap<String, String>> folders = new TreeMap<>();
  private final NavigableMap<String, List<String>> files = new TreeMap<>();
  private final Map<String, List<String>> deferred = new HashMap<>();
  private final Map<String, String> cpuLines = new HashMap<>();
  private final Set<String> unreadable = new TreeSet<>();
  private final Set<String> warnings = new TreeSet<>();
  private int unlistedWarnings;
  private long memory;
  private @Nullable String contradiction;

  public SnapshotBuilder(String source) {
    this.source = source;
  }

  /** Adds a line to a file of a PMU's folder. */
  public void addPmuLine(String pmu, String file, String line) {
    NavigableMap<String, String> folder = folder(pmu);
    String text = line.strip();
    String before = folder.putIfAbsent(file, text);
    charge(FILE_COST + 2L * (file.length() + text.length()));
    // A file that a capture shows twice, by two paths or two pastes, is still one file.
    if (before != null && !before.equals(text) && before.length() <= Limits.SYSFS_VALUE_BYTES) {
      charge(before.length());
      folder.put(file, before + "\n" + text);
      if (contradiction == null && PmuFiles.isParsed(file)) {
        contradiction = SysfsPmu.DEVICES + "/" + pmu + "/" + file;
      }
    }
  }

  private NavigableMap<String, String> folder(String pmu) {
    NavigableMap<String, String> folder = folders.get(pmu);
    if (folder == null) {
      if (folders.size() == Limits.PMUS) {
        throw new InputException(source + " has more PMUs than the limit of " + Limits.PMUS);
      }
      charge(PMU_COST + 2L * pmu.length());
      folder = new TreeMap<>();
      folders.put(pmu, folder);
    }
    return folder;
  }

  void dropPmu(String pmu) {
    folders.remove(pmu);
  }

  void dropPmuFile(String pmu, String file) {
    folders.getOrDefault(pmu, new TreeMap<>()).remove(file);
  }

  /** Takes back the last line of a file outside the PMUs' folders, or all of its lines. */
  void dropLines(String path, boolean all) {
    files.computeIfPresent(
        path,
        (same, lines) -> {
          lines.remove(lines.size() - 1);
          return all || lines.isEmpty() ? null : lines;
        });
  }

  boolean hasPmuFile(String pmu, String file) {
    return folders.getOrDefault(pmu, Collections.emptyNavigableMap()).containsKey(file);
  }

  Set<String> pmuNames() {
    return folders.keySet();
  }

  /** Returns a file of one line that was given two texts, if there is one. */
  @Nullable String contradiction() {
    return contradiction;
  }

  public boolean hasPmus() {
    return !folders.isEmpty() || unreadable.contains(SysfsPmu.DEVICES);
  }

  /** Returns whether there are PMUs, or the files say that the kernel has no perf at all. */
  public boolean isMachine() {
    return hasPmus() || KernelConfig.option(build(), "CONFIG_PERF_EVENTS").is(false);
  }

  /** Adds a line to a file outside the PMUs' folders. */
  public void addLine(String path, String line) {
    List<String> lines = files.get(path);
    if (lines == null) {
      charge(FILE_COST + 2L * path.length());
      lines = new ArrayList<>();
      files.put(path, lines);
    }
    String text = path.equals(MachinePaths.MODULES) ? line.split(" ", 2)[0] : line.stripTrailing();
    if (contradiction == null
        && !lines.isEmpty()
        && MachinePaths.isOneLine(path)
        && !lines.contains(text)) {
      contradiction = path;
    }
    // Thousands of CPUs repeat the same few lines.
    String shared = path.startsWith(MachinePaths.CPUINFO) ? cpuLines.putIfAbsent(text, text) : null;
    charge(shared != null ? 8 : LINE_COST + 2L * text.length());
    lines.add(shared != null ? shared : text);
  }

  /** Adds the id of one event of the subsystem with this folder. */
  public void addTracepoint(String folder, String event, String id) {
    OptionalLong number = Numbers.tryParse(id.strip());
    if (number.isPresent()) {
      addLine(folder, event + "/id:" + Long.toUnsignedString(number.getAsLong()));
    } else {
      warn(folder + "/" + event + "/id", "expected a number, not " + SafeText.quoted(id));
    }
  }

  /** Counts the different lines of each file under a folder. */
  int countLines(String folder) {
    int count = 0;
    for (List<String> lines : files.subMap(folder, folder + Character.MAX_VALUE).values()) {
      count += new HashSet<>(lines).size();
    }
    return count;
  }

  /** Adds a file whose lines are not to be looked at yet. */
  public void addDeferred(String path, List<String> lines) {
    deferred.put(path, lines);
  }

  public List<String> lines(String path) {
    return files.getOrDefault(path, List.of());
  }

  /** Notes a file that is there and could not be read. Without root that is normal for many. */
  public void unreadable(String path) {
    lacks(path);
    if (PmuFiles.describesPmu(path)) {
      warn(path, "it could not be read");
    }
    // A PMU that cannot be read is still there.
    if (CapturePaths.staysInside(PmuFiles.describedPmu(path))) {
      folder(PmuFiles.describedPmu(path));
    }
  }

  /** Notes a file or folder that was not read whole, for a reason that the caller reports. */
  public void lacks(String path) {
    charge(LINE_COST + 2L * path.length());
    unreadable.add(path);
  }

  /** Returns whether a file or the folder that holds it was noted as not read. */
  boolean isLacking(String folder, String file) {
    return unreadable.contains(folder) || unreadable.contains(folder + "/" + file);
  }

  public void warn(String place, String problem) {
    if (warnings.size() < Limits.MACHINE_WARNINGS) {
      warnings.add(SafeText.terminal(place + ": " + problem));
    } else {
      unlistedWarnings++;
    }
  }

  /** Counts memory or work towards the limit on one machine. */
  public void charge(long bytes) {
    memory += bytes;
    if (memory > Limits.MACHINE_BYTES) {
      throw new InputException(
          source
              + " describes a machine past the limit of "
              + Limits.size(Limits.MACHINE_BYTES)
              + " in memory");
    }
  }

  public MachineSnapshot build() {
    NavigableMap<String, SysfsPmu> pmus = new TreeMap<>();
    Map<Long, String> byType = new HashMap<>();
    for (Map.Entry<String, NavigableMap<String, String>> folder : folders.entrySet()) {
      SysfsPmu pmu = new PmuParser(folder.getKey(), folder.getValue(), this).parse();
      pmus.put(pmu.name(), pmu);
      String rival = byType.putIfAbsent(pmu.type(), pmu.name());
      if (rival != null && pmu.type() != SysfsPmu.NO_TYPE) {
        warn(pmu.path("type"), rival + " has type " + pmu.type() + " too");
      }
    }
    for (Map.Entry<String, List<String>> file : files.entrySet()) {
      file.setValue(settle(file.getKey(), file.getValue()));
    }
    files.putAll(deferred);
    List<String> listed = new ArrayList<>(warnings);
    if (unlistedWarnings > 0) {
      listed.add("and " + unlistedWarnings + " more");
    }
    MachineSnapshot machine =
        new MachineSnapshot(
            Collections.unmodifiableNavigableMap(pmus),
            Collections.unmodifiableNavigableMap(files),
            Collections.unmodifiableSet(unreadable),
            Caller.USER,
            Map.of(),
            List.copyOf(listed),
            null,
            List.of(),
            false);
    return machine.with(CallingProcess.caller(machine));
  }

  /** Returns a file's lines in their final form, with a warning if they are nonsense. */
  private List<String> settle(String path, List<String> lines) {
    String first = lines.get(0).strip();
    if (path.startsWith(MachinePaths.TRACEPOINTS + "/")) {
      return List.copyOf(new TreeSet<>(lines));
    } else if (path.equals(MachinePaths.RELEASE)
        && !first.equals(lines.get(lines.size() - 1).strip())) {
      throw new InputException(source + " names two kernels in " + path + ": expected one machine");
    } else if (MachinePaths.CPU_LISTS.contains(path)) {
      try {
        CpuSet.parse(first);
      } catch (InputException e) {
        warn(path, String.valueOf(e.getMessage()));
      }
    } else if (MachinePaths.NUMBERS.contains(path) && Numbers.tryParseSigned(first).isEmpty()) {
      warn(path, "expected a number, not " + SafeText.quoted(first));
    }
    return List.copyOf(lines);
  }
}
