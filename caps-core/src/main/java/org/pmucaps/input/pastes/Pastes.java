package org.pmucaps.input.pastes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.requests.RequestReader;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Gzip;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** Recognises what an input is, and finds the attrs in it. */
public final class Pastes {
  private Pastes() {}

  /** Reads a recording, which may be gzipped. */
  public static Paste recorded(byte[] bytes, String name) {
    return RecordedEvents.of(PerfData.read(new ByteArrayInputStream(bytes), name), name);
  }

  /** Returns the text of an input; nothing for a recording. */
  public static Optional<String> textOf(byte[] bytes, String name) {
    try (InputStream start = Gzip.unzipped(new ByteArrayInputStream(bytes))) {
      return PerfData.startsWithMagic(start)
          ? Optional.empty()
          : Optional.of(TextInput.read(new ByteArrayInputStream(bytes), name));
    } catch (IOException e) {
      throw TextInput.failure(name, e);
    }
  }

  /** Returns whether a text has attrs as strace or perf prints them. */
  public static boolean showsAttrs(String text, String name) {
    return showsAttrs(new PastedText(text, name));
  }

  private static boolean showsAttrs(PastedText paste) {
    return !StraceOutput.find(paste).isEmpty()
        || !PerfOutput.find(paste, 0, paste.text().length()).isEmpty();
  }

  /** Returns whether a text has attrs in any form that {@link #parse} reads. */
  public static boolean holdsAttrs(String text, String name) {
    PastedText paste = new PastedText(text, name);
    return hasRequests(text) || showsAttrs(paste) || !HexDump.find(paste).isEmpty();
  }

  private static boolean hasRequests(String text) {
    return text.toLowerCase(Locale.ROOT).contains("\"events\"");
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
    Paste.Kind kind = found.isEmpty() ? Paste.Kind.PERF_OUTPUT : Paste.Kind.STRACE;
    found.addAll(PerfOutput.find(paste, after, paste.text().length()));
    if (found.isEmpty() && hasRequests(text)) {
      return json(text.getBytes(UTF_8), name, encoder);
    }
    if (found.isEmpty()) {
      found = HexDump.find(paste);
      kind = Paste.Kind.HEX;
    }
    if (found.isEmpty()) {
      throw new InputException(
          name
              + (text.isBlank() ? " is empty" : " holds no perf_event_attr")
              + ": expected a perf command or its message, the output of strace, perf -vv or perf evlist -v, the struct in hex,"
              + " a request in JSON, or a perf.data file");
    }
    List<Paste.Group> groups = Grouping.of(found, paste);
    return new Paste(kind, found.stream().map(Sighting::event).toList(), groups, paste.notes());
  }

  /** Reads requests in JSON, which state their own targets. */
  public static Paste json(byte[] bytes, String name, EventEncoder encoder) {
    List<String> notes = new ArrayList<>();
    List<Request> requests =
        RequestReader.readAll(new TextLines(new ByteArrayInputStream(bytes), name), encoder, notes);
    return new Paste(
        Paste.Kind.REQUESTS,
        requests.stream().flatMap(request -> request.events().stream()).toList(),
        requests.stream()
            .map(request -> new Paste.Group(request, Paste.Place.STATED, null, List.of()))
            .toList(),
        notes);
  }
}
