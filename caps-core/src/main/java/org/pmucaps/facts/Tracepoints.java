package org.pmucaps.facts;

import static org.pmucaps.machine.MachinePaths.TRACEPOINTS;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.text.LazyList;
import org.pmucaps.text.Numbers;

/**
 * A machine's tracepoints, named {@code subsystem:event}. On the live machine a subsystem is read
 * when it is first asked about, so prefer {@link #id} to {@link #all}.
 */
public final class Tracepoints {
  private static final String FOLDER = TRACEPOINTS + "/";
  private static final String ID = "/id:";

  private Tracepoints() {}

  /** Returns the {@code attr.config} of a tracepoint such as {@code sched:sched_switch}. */
  public static OptionalLong id(MachineSnapshot machine, String name) {
    int colon = name.indexOf(':');
    if (colon > 0) {
      String start = name.substring(colon + 1) + ID;
      for (String line : machine.lines(FOLDER + name.substring(0, colon))) {
        if (line.startsWith(start)) {
          return Numbers.tryParse(line.substring(start.length()));
        }
      }
    }
    return OptionalLong.empty();
  }

  /** Returns the name of the tracepoint with an id. */
  public static Optional<String> name(MachineSnapshot machine, long id) {
    String end = ID + Long.toUnsignedString(id);
    // An id has usually just come from its name, so it is in a subsystem that is already read.
    for (boolean pending : new boolean[] {false, true}) {
      for (Map.Entry<String, List<String>> subsystem : subsystems(machine).entrySet()) {
        if (LazyList.isPending(subsystem.getValue()) == pending) {
          for (String line : subsystem.getValue()) {
            if (line.endsWith(end)) {
              return Optional.of(name(subsystem.getKey(), line));
            }
          }
        }
      }
    }
    return Optional.empty();
  }

  /** Returns the id of every known tracepoint, by name. */
  public static NavigableMap<String, Long> all(MachineSnapshot machine) {
    NavigableMap<String, Long> ids = new TreeMap<>();
    for (Map.Entry<String, List<String>> subsystem : subsystems(machine).entrySet()) {
      for (String line : subsystem.getValue()) {
        OptionalLong id = Numbers.tryParse(line.substring(line.lastIndexOf(':') + 1));
        if (id.isPresent() && line.contains(ID)) {
          ids.put(name(subsystem.getKey(), line), id.getAsLong());
        }
      }
    }
    return ids;
  }

  /** Returns whether a tracepoint that is not listed surely does not exist. */
  public static boolean isComplete(MachineSnapshot machine) {
    return machine.lines(TRACEPOINTS).contains(MachinePaths.COMPLETE);
  }

  /** Returns whether the list was there but could not be read, as is usual without root. */
  public static boolean isUnreadable(MachineSnapshot machine) {
    return machine.unreadable().stream()
        .anyMatch(
            path -> path.startsWith(MachinePaths.TRACING) || path.startsWith("/sys/kernel/debug"));
  }

  private static Map<String, List<String>> subsystems(MachineSnapshot machine) {
    return machine.files().subMap(FOLDER, FOLDER + Character.MAX_VALUE);
  }

  private static String name(String folder, String line) {
    return folder.substring(FOLDER.length()) + ":" + line.substring(0, line.lastIndexOf(ID));
  }
}
