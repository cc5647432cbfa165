package org.pmucaps.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static org.pmucaps.machine.MachinePaths.TRACEPOINTS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.pmucaps.input.capture.SnapshotBuilder;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.text.LazyList;
import org.pmucaps.text.Limits;
import org.pmucaps.text.TextLines;

/** Reads tracepoint ids. The live machine has thousands, so there a subsystem waits to be asked. */
record TracepointReader(Tree tree, SnapshotBuilder machine) {
  private static final String OLD_TRACEPOINTS = "/sys/kernel/debug/tracing/events";

  void read() {
    for (String place : List.of(TRACEPOINTS, OLD_TRACEPOINTS)) {
      try {
        read(tree.find(place));
        return;
      } catch (AccessDeniedException e) {
        machine.unreadable(MachinePaths.TRACING);
        return;
      } catch (IOException e) {
        FileInput.failed(machine, place, e);
      }
    }
  }

  private void read(Path events) throws IOException {
    List<String> probes = LazyList.of(() -> probes(events));
    if (tree.isLive() || !probes.isEmpty()) {
      machine.addDeferred(MachinePaths.PROBES, probes);
    }
    List<List<String>> deferred = new ArrayList<>();
    AtomicBoolean flawed = new AtomicBoolean();
    for (Path folder : Tree.list(events, machine)) {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)) {
        continue;
      }
      if (tree.isLive()) {
        List<String> subsystem =
            LazyList.of(
                () -> {
                  SnapshotBuilder ids = new SnapshotBuilder(folder.toString());
                  flawed.compareAndSet(false, !readSubsystem(folder, ids));
                  return ids.lines(path(folder));
                });
        deferred.add(subsystem);
        machine.addDeferred(path(folder), subsystem);
      } else if (!readSubsystem(folder, machine)) {
        machine.unreadable(MachinePaths.TRACING);
      }
    }
    // Only the live list can be complete: a copy may hold any part of it.
    if (!deferred.isEmpty()) {
      machine.addDeferred(
          TRACEPOINTS,
          LazyList.of(
              () ->
                  deferred.stream().noneMatch(List::isEmpty) && !flawed.get()
                      ? List.of(MachinePaths.COMPLETE)
                      : List.of()));
      if (!Files.isReadable(events.resolve("sched/sched_switch/id"))) {
        machine.unreadable(MachinePaths.TRACING);
      }
    }
  }

  /** Reads the definitions of users' events. Before 5.0, no one file has all of them. */
  private static List<String> probes(Path events) {
    List<String> probes = new ArrayList<>();
    for (String file : List.of("dynamic_events", "kprobe_events", "uprobe_events")) {
      try (TextLines lines = Tree.open(events.resolveSibling(file), Limits.CAPTURE_BYTES)) {
        for (String line = Tree.next(lines); line != null; line = Tree.next(lines)) {
          probes.add(line);
        }
      } catch (IOException e) {
        // A kernel need not have it, and the usual groups are known by their names.
      }
    }
    return probes;
  }

  /** Adds a subsystem's ids, and returns whether all of them could be read. */
  private static boolean readSubsystem(Path folder, SnapshotBuilder machine) {
    boolean whole = true;
    try {
      for (Path event : Tree.list(folder, machine)) {
        whole &= !Files.isDirectory(event, NOFOLLOW_LINKS) || readId(folder, event, machine);
      }
    } catch (IOException e) {
      whole = false;
    }
    return whole;
  }

  private static boolean readId(Path folder, Path event, SnapshotBuilder machine) {
    try {
      machine.addTracepoint(
          path(folder), Tree.name(event), String.join(" ", Tree.lines(event.resolve("id"))));
      return true;
    } catch (IOException e) {
      // Some of ftrace's own events have no id, and cannot be opened.
      return e instanceof NoSuchFileException;
    }
  }

  private static String path(Path folder) {
    return TRACEPOINTS + "/" + Tree.name(folder);
  }
}
