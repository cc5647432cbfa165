package org.pmucaps.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.vendor.Additions;
import org.pmucaps.input.vendor.CpuIds;
import org.pmucaps.input.vendor.EventList;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.InputException;

/**
 * A vendor's event names and metrics: Intel's perfmon, Arm's PMU data or telemetry, perf's {@code
 * pmu-events} or the output of {@code perf list --json}. One instance serves many machines, from
 * any thread, and reads each file once.
 */
public final class VendorEvents {
  private final Path path;
  private final EventLists lists = new EventLists();
  private final Map<Path, MapFile> maps = new ConcurrentHashMap<>();

  /** Takes a file, a {@code mapfile.csv}, or a folder that has either. */
  public VendorEvents(Path path) {
    this.path = path;
  }

  /** Returns a machine whose PMUs also have the names at a path. */
  public static MachineSnapshot load(Path path, MachineSnapshot machine) {
    return new VendorEvents(path).addTo(machine);
  }

  /**
   * Returns a machine whose PMUs also have these names. Lists that are not for its CPU add nothing
   * but a warning.
   *
   * @throws InputException if the path cannot be read, or holds no list of events
   */
  public MachineSnapshot addTo(MachineSnapshot machine) {
    Additions additions = new Additions(machine);
    Path root = root(machine);
    Path map = Files.isDirectory(root) ? root.resolve(MapFile.NAME) : root;
    if (String.valueOf(map.getFileName()).endsWith(".csv") && Files.exists(map)) {
      addMapped(maps.computeIfAbsent(map, MapFile::new), machine, additions);
      // perf keeps the metrics of every architecture in a folder beside theirs.
      Path common = map.toAbsolutePath().resolveSibling("../common/common/metrics.json");
      if (Files.exists(common)) {
        lists.in(common).forEach(list -> additions.add(list, machine.corePmus()));
      }
    } else {
      List<EventList> all = new ArrayList<>(lists.in(root));
      // The folder of one of Intel's models has its metrics beside its events.
      Stream.of("metrics", "metrics/perf")
          .map(path::resolve)
          .filter(Files::isDirectory)
          .forEach(folder -> all.addAll(lists.in(folder)));
      addUnmapped(all, machine, additions);
    }
    return additions.toMachine(path.toString());
  }

  /** Goes down from the top of a vendor's repository to the folder that has the lists. */
  private Path root(MachineSnapshot machine) {
    FactValue arch = MachineFact.ARCH.on(machine);
    Path root = path;
    for (String step :
        List.of(
            "pmu-events",
            "arch",
            arch.isKnown() ? (String) arch.value() : "x86",
            "pmu",
            "events")) {
      if (!Files.exists(root.resolve(MapFile.NAME)) && Files.isDirectory(root.resolve(step))) {
        root = root.resolve(step);
      }
    }
    return root;
  }

  private void addMapped(MapFile map, MachineSnapshot machine, Additions additions) {
    for (SysfsPmu core : machine.corePmus()) {
      Optional<String> id = CpuIds.of(machine, core);
      List<Path> named = id.isEmpty() ? List.of() : map.listsFor(id.get(), core);
      if (id.isEmpty()) {
        additions.warn(
            path + ": this CPU's model is not known; name the file or folder of its list");
      } else if (named.isEmpty()) {
        additions.warn(path + " has no list for the CPU " + id.get());
      }
      for (Path list : named) {
        if (Files.exists(list)) {
          lists.in(list).forEach(events -> additions.add(events, List.of(core)));
        } else {
          additions.warn(list + ", which " + MapFile.NAME + " names, is missing");
        }
      }
    }
  }

  private void addUnmapped(List<EventList> all, MachineSnapshot machine, Additions additions) {
    if (all.stream().allMatch(EventList::isEmpty)) {
      throw new InputException(
          path
              + " holds no events or metrics: expected Intel's perfmon, Arm's PMU or telemetry JSON,"
              + " perf's pmu-events, or the output of perf list --json");
    }
    boolean isArmCatalogue = all.size() > 1 && all.stream().anyMatch(VendorEvents::namesItsCore);
    for (EventList list : all) {
      List<SysfsPmu> cores = new ArrayList<>(machine.corePmus());
      cores.removeIf(core -> !isFor(list, machine, core));
      if (!cores.isEmpty()) {
        additions.add(list, cores);
      } else if (!isArmCatalogue) {
        // The user chose this list, so it is used even where nothing confirms that it fits.
        if (namesItsCore(list)) {
          additions.warn(list.path() + " is for another core than this machine seems to have");
        }
        additions.add(list, machine.corePmus());
      }
    }
  }

  private static boolean namesItsCore(EventList list) {
    return list.header().containsKey("cpuid");
  }

  /** Returns whether a list is meant for one kind of core in particular. */
  private static boolean isFor(EventList list, MachineSnapshot machine, SysfsPmu core) {
    if (namesItsCore(list)) {
      return CpuIds.describes(list, machine, core);
    }
    // Intel calls its large cores coves, and its small ones monts.
    String name = list.path().replaceFirst(".*[/\\\\]", "").toLowerCase(Locale.ROOT);
    return core.name().equals("cpu_core")
        ? name.contains("cove")
        : core.name().equals("cpu_atom") && name.contains("mont");
  }
}
