package org.pmucaps.input.requests;

import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;
import org.pmucaps.text.TextPlace;

/** Reads requests in JSON. */
public final class RequestReader {
  private RequestReader() {}

  /**
   * Reads one request.
   *
   * @throws BadRequest if it cannot be read
   */
  public static Request read(ObjectSplitter.Piece piece, EventEncoder encoder) {
    try {
      return readAsItIs(piece, encoder);
    } catch (BadRequest bad) {
      String straight = TextInput.straighten(piece.text());
      if (straight.equals(piece.text())) {
        throw bad;
      }
      return readAsItIs(new ObjectSplitter.Piece(straight, piece.line(), piece.column()), encoder);
    }
  }

  /** Returns all the requests of a stream, at least one, or refuses it at its first bad one. */
  public static List<Request> readAll(TextLines lines, EventEncoder encoder, List<String> notes) {
    ObjectSplitter objects = new ObjectSplitter(lines);
    List<Request> requests = new ArrayList<>();
    int count = 0;
    for (ObjectSplitter.Piece piece = objects.next(); piece != null; piece = objects.next()) {
      try {
        requests.add(read(piece, encoder));
      } catch (BadRequest bad) {
        throw new InputException(
            lines.name() + ", line " + bad.line() + ": " + bad.getMessage(), bad);
      }
      count += requests.get(requests.size() - 1).events().size();
      if (count > Limits.SESSION_EVENTS) {
        throw new InputException(
            lines.name() + " has more events than the limit of " + Limits.SESSION_EVENTS);
      }
    }
    if (requests.isEmpty()) {
      throw new InputException(lines.name() + " holds no request");
    }
    notes.addAll(objects.notes());
    return requests;
  }

  private static Request readAsItIs(ObjectSplitter.Piece piece, EventEncoder encoder) {
    if (!piece.text().startsWith("{")) {
      String expected = "expected a request in JSON, such as {\"events\":[\"cycles\"]}, not ";
      throw new BadRequest(piece.line(), idOf(piece), expected + SafeText.quoted(piece.text()));
    }
    JsonCursor json = new JsonCursor(new StringReader(piece.text()));
    try {
      return RequestJson.read(json, piece.line(), new MixedGroup(encoder));
    } catch (InputException | IOException failure) {
      TextPlace place =
          TextPlace.ofFailure(
              piece.text(),
              text ->
                  RequestJson.read(new JsonCursor(text), piece.line(), new MixedGroup(encoder)));
      int column = place.column() + (place.line() == 1 ? piece.column() : 0);
      String problem =
          failure instanceof InputException
              ? json.about(String.valueOf(failure.getMessage()))
              : failure instanceof EOFException
                  ? "the JSON ends before its brackets are closed"
                  : JsonCursor.malformed(place.read(), column);
      throw new BadRequest(piece.line() + place.line() - 1, idOf(piece), problem);
    }
  }

  /** Looks for the id of a bad request, which may stand after the fault. */
  private static String idOf(ObjectSplitter.Piece piece) {
    try (JsonCursor json = new JsonCursor(new StringReader(piece.text()))) {
      json.beginObject();
      while (!json.nextName().equalsIgnoreCase("id")) {
        json.skipValue();
      }
      return json.nextString();
    } catch (IOException | IllegalStateException illegibleOrAbsent) {
      return Integer.toString(piece.line());
    }
  }
}
