package org.pmucaps.tools.compare;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.pmucaps.engine.Checker;
import org.pmucaps.input.capture.CaptureKey;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/**
 * Works out how machines behave. Parsing a capture and binding the rules cost far more than reading
 * it, so they are done once for captures with the same {@link CaptureKey}. Threads may share it.
 */
final class Classifier {
  /** The keys that are remembered take no more than this, however varied the fleet. */
  private static final long MOST_KEY_BYTES = 48 << 20;

  private final Function<MachineSnapshot, Checker> binder;
  private final Function<Checker, MachineAnswers> asker;
  private final Map<CaptureKey, Conduct> byKind = new ConcurrentHashMap<>();
  private final Map<List<Object>, Conduct> byDetails = new ConcurrentHashMap<>();
  private final AtomicLong keyBytes = new AtomicLong();

  /**
   * How one machine behaves.
   *
   * @param profile the digest of its profile
   * @param warned whether some of its files were passed over
   */
  record Conduct(String profile, Label label, MachineAnswers answers, boolean warned) {
    /** Returns what is equal for machines that behave alike. */
    List<Object> identity() {
      List<Object> parts = new ArrayList<>(List.of(profile));
      answers.cells().forEach((request, cell) -> parts.addAll(List.of(request, cell.gist())));
      return parts;
    }
  }

  Classifier(Function<MachineSnapshot, Checker> binder, Function<Checker, MachineAnswers> asker) {
    this.binder = binder;
    this.asker = asker;
  }

  Conduct of(byte[] capture, String name) {
    CaptureKey kind = CaptureKey.of(capture, name, Set.of());
    Conduct similar = byKind.get(kind);
    if (similar == null) {
      Conduct conduct = of(CaptureReader.read(new ByteArrayInputStream(capture), name));
      makeRoomFor(kind);
      byKind.put(kind, conduct);
      return conduct;
    }
    Set<CaptureKey.Detail> details = similar.answers().details();
    if (details.isEmpty()) {
      return similar;
    }
    CaptureKey detailed = CaptureKey.of(capture, name, details);
    Conduct same = byDetails.get(List.of(detailed, details));
    if (same == null) {
      MachineSnapshot machine = CaptureReader.read(new ByteArrayInputStream(capture), name);
      same = conduct(similar.profile(), binder.apply(machine));
      // Cache the class only if the answers read no detail that the key leaves out.
      if (details.containsAll(same.answers().details())) {
        makeRoomFor(detailed);
        byDetails.put(List.of(detailed, details), same);
      }
    }
    return same;
  }

  Conduct of(MachineSnapshot machine) {
    Checker checker = binder.apply(machine);
    return conduct(new Profile(checker.on(withoutDetails(checker.machine()))).digest(), checker);
  }

  private Conduct conduct(String profile, Checker checker) {
    MachineSnapshot machine = checker.machine();
    return new Conduct(
        profile, Label.of(machine), asker.apply(checker), !machine.warnings().isEmpty());
  }

  /** Tracepoints and the sampling rate tell machines apart only through a request's verdict. */
  private static MachineSnapshot withoutDetails(MachineSnapshot machine) {
    NavigableMap<String, List<String>> files = new TreeMap<>(machine.files());
    files
        .keySet()
        .removeIf(
            path ->
                path.startsWith(MachinePaths.TRACEPOINTS) || path.equals(MachinePaths.SAMPLE_RATE));
    files.computeIfPresent(
        MachinePaths.LOG,
        (path, log) ->
            log.stream().filter(line -> !line.contains(CaptureKey.RATE_LOWERED)).toList());
    return machine.withFiles(files);
  }

  private void makeRoomFor(CaptureKey key) {
    if (keyBytes.addAndGet(key.size()) > MOST_KEY_BYTES) {
      keyBytes.set(key.size());
      byKind.clear();
      byDetails.clear();
    }
  }
}
