package org.pmucaps.input.pastes;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.pastes.Paste.Group;
import org.pmucaps.input.pastes.Paste.Place;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.input.perfdata.Recording.Entry;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;

/** The groups that a perf.data file recorded. */
public final class RecordedEvents {
  private RecordedEvents() {}

  public static Paste of(Recording recording, String name) {
    List<Event> events = new ArrayList<>();
    for (Entry entry : recording.events()) {
      events.add(
          EventNames.named(entry.attr(), recording.pmuOf(entry.attr()).orElse(null), entry.name()));
    }
    Place place = wasCpuWide(recording) ? Place.ALL_CPUS : Place.UNSTATED;
    List<Group> groups = new ArrayList<>();
    for (int end = 1; end <= events.size(); end++) {
      if (end == events.size() || recording.events().get(end).leader() == end) {
        Request request = Request.of(events.subList(recording.events().get(end - 1).leader(), end));
        groups.add(
            new Group(request.named(Integer.toString(groups.size() + 1)), place, null, List.of()));
      }
    }
    return new Paste(
        Paste.Kind.RECORDING,
        List.copyOf(events),
        List.copyOf(groups),
        recording.warnings().stream().map(warning -> name + ": " + warning).toList());
  }

  /**
   * The file has no pid or cpu, only the command line. A workload's own options may look like
   * perf's, but perf follows a workload with {@code enable_on_exec}.
   */
  private static boolean wasCpuWide(Recording recording) {
    return recording.events().stream().noneMatch(event -> event.attr().has(Field.ENABLE_ON_EXEC))
        && recording.recorder().command().stream()
            .takeWhile(word -> !word.equals("--"))
            .anyMatch(word -> word.matches("--all-cpus|--cpu(=.*)?|-[bdgnqsvRTW]*+[aC].*"));
  }
}
