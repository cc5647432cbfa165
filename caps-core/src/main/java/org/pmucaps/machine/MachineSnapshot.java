package org.pmucaps.machine;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/**
 * A machine as it was read: the same value from the live system, a tree or a capture. Its
 * collections are unmodifiable.
 *
 * @param pmus the PMUs by name; complete unless {@link #mayLackPmus}, and none on a kernel without
 *     perf
 * @param files the lines of each file outside the PMUs' folders, by absolute path; a missing file
 *     or line proves nothing
 * @param unreadable the paths that exist and could not be read, or not whole
 * @param caller the process that read the machine, or {@link Caller#USER} if that is not recorded
 * @param assumptions the text of each fact that the user gives, by name
 * @param warnings one line for each file that was passed over, naming it
 * @param ownRules the rules with the user's own, or null for the bundled ones, which load when
 *     needed
 * @param metrics the metrics of the vendors' lists that were added
 * @param listsCoreEvents whether a vendor's list of its CPU's events has been added
 */
public record MachineSnapshot(
    NavigableMap<String, SysfsPmu> pmus,
    NavigableMap<String, List<String>> files,
    Set<String> unreadable,
    Caller caller,
    Map<String, String> assumptions,
    List<String> warnings,
    @Nullable RuleBook ownRules,
    List<Metric> metrics,
    boolean listsCoreEvents) {
  /** Returns the rules that say what its kernel's release means. */
  public RuleBook rules() {
    return ownRules == null ? RuleBook.bundled() : ownRules;
  }

  /**
   * Returns whether PMUs or their files may be missing from what was read, as from a cut capture or
   * an unreadable PMU. Their absence then proves nothing.
   */
  public boolean mayLackPmus() {
    return pmuGap().isPresent();
  }

  /** Returns what would settle whether a PMU, event or term that is not seen is really absent. */
  public Optional<Verdict.Missing> pmuGap() {
    return unreadable.stream().filter(PmuFiles::describesPmu).findFirst().map(MachineSnapshot::gap);
  }

  /** Returns the same for each PMU that was not read whole, by its name. */
  public Map<String, Verdict.Missing> pmuGaps() {
    Map<String, Verdict.Missing> gaps = new TreeMap<>();
    unreadable.forEach(path -> gaps.putIfAbsent(PmuFiles.describedPmu(path), gap(path)));
    gaps.remove("");
    return gaps;
  }

  private static Verdict.Missing gap(String path) {
    String pmu = PmuFiles.describedPmu(path);
    return new Verdict.Missing(
        pmu.isEmpty() ? "the list of PMUs" : "the files of " + pmu,
        path + ", which was not read whole; make a new capture, as root");
  }

  public Optional<SysfsPmu> pmu(String name) {
    return Optional.ofNullable(pmus.get(name));
  }

  public SysfsPmu requirePmu(String name) {
    return pmu(name)
        .orElseThrow(
            () ->
                new InputException(
                    "this machine has no PMU "
                        + SafeText.quoted(name)
                        + NearNames.hint(name, pmus.keySet())));
  }

  public Optional<SysfsPmu> pmuOfType(long type) {
    return pmus.values().stream().filter(pmu -> pmu.type() == type).findFirst();
  }

  public List<SysfsPmu> corePmus() {
    return pmus.values().stream().filter(SysfsPmu::isCore).toList();
  }

  /** Returns the metrics with this name or in this group, in any case; {@code all} is every one. */
  public List<Metric> metricsNamed(String name) {
    return metrics.stream()
        .filter(
            metric ->
                name.equalsIgnoreCase("all")
                    || name.equalsIgnoreCase(metric.name())
                    || metric.groups().stream().anyMatch(name::equalsIgnoreCase))
        .toList();
  }

  /** Returns a file's lines; none if it was not read. */
  public List<String> lines(String path) {
    return files.getOrDefault(path, List.of());
  }

  /** Returns the text of a one-line file. */
  public Optional<String> value(String path) {
    List<String> lines = lines(path);
    return lines.isEmpty() ? Optional.empty() : Optional.of(lines.get(0).strip());
  }

  /** Returns what was read of the kernel's log. */
  public List<String> log() {
    return lines(MachinePaths.LOG);
  }

  /** Returns the value of the first {@code NAME: VALUE} line of a file with this name. */
  public Optional<String> field(String path, String name) {
    for (String line : lines(path)) {
      if (line.startsWith(name)) {
        String rest = line.substring(name.length()).strip();
        if (rest.startsWith(":")) {
          return Optional.of(rest.substring(1).strip());
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the first line of a file that contains the text. */
  public Optional<String> lineWith(String path, String text) {
    return lines(path).stream().filter(line -> line.contains(text)).findFirst().map(String::strip);
  }

  public MachineSnapshot with(Caller other) {
    return new MachineSnapshot(
        pmus, files, unreadable, other, assumptions, warnings, ownRules, metrics, listsCoreEvents);
  }

  public MachineSnapshot withFiles(NavigableMap<String, List<String>> others) {
    return new MachineSnapshot(
        pmus,
        Collections.unmodifiableNavigableMap(others),
        unreadable,
        caller,
        assumptions,
        warnings,
        ownRules,
        metrics,
        listsCoreEvents);
  }

  public MachineSnapshot assuming(String fact, String value) {
    Map<String, String> more = new TreeMap<>(assumptions);
    more.put(fact, value);
    return new MachineSnapshot(
        pmus,
        files,
        unreadable,
        caller,
        Collections.unmodifiableMap(more),
        warnings,
        ownRules,
        metrics,
        listsCoreEvents);
  }

  public MachineSnapshot with(RuleBook rules) {
    return new MachineSnapshot(
        pmus, files, unreadable, caller, assumptions, warnings, rules, metrics, listsCoreEvents);
  }
}
