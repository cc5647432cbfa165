package org.pmucaps.input.pastes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** Recognises what an input is, and finds the attrs in it. */
public final class Pastes {
  private Pastes() {}

  public static Paste read(Path file, EventEncoder encoder) {
    return PerfData.isRecording(file)
        ? RecordedEvents.of(PerfData.read(file), file.toString())
        : read(TextInput.open(file), file.toString(), encoder);
  }

  /** Reads a stream, and closes it. */
  public static Paste read(InputStream stream, String name, EventEncoder encoder) {
    BufferedInputStream in = new BufferedInputStream(stream);
    return PerfData.isRecording(in, name)
        ? RecordedEvents.of(PerfData.read(in, name), name)
        : parse(TextInput.read(in, name), name, encoder);
  }

  /**
   * Finds the attrs in a text.
   *
   * @param name what messages call the text
   * @param encoder what reads the event strings of requests in JSON
   * @throws InputException if there is none
   */
  public static Paste parse(String text, String name, EventEncoder encoder) {
    PastedText paste = new PastedText(text, name);
    List<Sighting> found = new ArrayList<>();
    int after = 0;
    for (Sighting line : StraceOutput.find(paste)) {
      found.addAll(PerfOutput.find(paste, after, line.start()));
      found.add(line);
      after = line.end();
    }
    found.addAll(PerfOutput.find(paste, after, paste.text().length()));
    if (found.isEmpty() && text.toLowerCase(Locale.ROOT).contains("\"events\"")) {
      return json(text, name, encoder);
    }
    if (found.isEmpty()) {
      found = HexDump.find(paste);
    }
    if (found.isEmpty()) {
      throw new InputException(
          name
              + (text.isBlank() ? " is empty" : " holds no perf_event_attr")
              + ": expected the output of strace, perf -vv or perf evlist -v, the struct in hex,"
              + " a request in JSON, or a perf.data file");
    }
    List<Paste.Group> groups = Grouping.of(found, paste);
    return new Paste(found.stream().map(Sighting::event).toList(), groups, paste.notes());
  }

  private static Paste json(String text, String name, EventEncoder encoder) {
    TextLines lines = TextInput.lines(new ByteArrayInputStream(text.getBytes(UTF_8)), name);
    try (RequestReader reader = new RequestReader(lines, () -> encoder)) {
      List<Request> requests = reader.readAll();
      return new Paste(
          requests.stream().flatMap(request -> request.events().stream()).toList(),
          requests.stream()
              .map(request -> new Paste.Group(request, Paste.Place.STATED, null))
              .toList(),
          reader.skippedTitle().stream().toList());
    }
  }
}
