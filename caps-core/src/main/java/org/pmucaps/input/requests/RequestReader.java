package org.pmucaps.input.requests;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** Reads a stream of JSON requests, one at a time. A bad one is reported and the rest go on. */
public final class RequestReader implements AutoCloseable {
  private final TextLines lines;
  private final ObjectSplitter objects;
  private final Supplier<EventEncoder> encoder;

  /** A request, or the reason why there is none. */
  public sealed interface Item {}

  /** A request that was read, and the line on which it starts. */
  public record Good(int line, Request request) implements Item {}

  /** What could not be read: the line at fault, the request's id if that is legible, and why. */
  public record Bad(int line, String id, String error) implements Item {}

  /** Starts reading. The encoder is asked for only when an event is a string. */
  public RequestReader(TextLines lines, Supplier<EventEncoder> encoder) {
    this.lines = lines;
    this.objects = new ObjectSplitter(lines);
    this.encoder = encoder;
  }

  /** Returns the next item, or null after the last. */
  public @Nullable Item next() {
    Unparsed next = nextUnparsed();
    return next == null ? null : next.parse();
  }

  /** Returns the text of the next item, which any thread may parse, or null after the last. */
  public @Nullable Unparsed nextUnparsed() {
    ObjectSplitter.Piece piece = objects.next();
    return piece == null ? null : new Unparsed(piece);
  }

  /** An item that has been cut from the stream. */
  public final class Unparsed {
    private final ObjectSplitter.Piece piece;

    private Unparsed(ObjectSplitter.Piece piece) {
      this.piece = piece;
    }

    public int length() {
      return piece.text().length();
    }

    public Item parse() {
      return readForgivingly(piece);
    }
  }

  private Item readForgivingly(ObjectSplitter.Piece piece) {
    Item item = read(piece);
    if (item instanceof Bad) {
      String straight = TextInput.straighten(piece.text());
      if (!straight.equals(piece.text())) {
        return read(new ObjectSplitter.Piece(straight, piece.line(), piece.column()));
      }
    }
    return item;
  }

  /** Returns all the requests, at least one, or refuses the input at its first bad item. */
  public List<Request> readAll() {
    List<Request> requests = new ArrayList<>();
    int count = 0;
    for (Item item = next(); item != null; item = next()) {
      if (item instanceof Bad bad) {
        throw new InputException(describe(bad));
      }
      Request request = ((Good) item).request();
      count += request.events().size();
      if (count > Limits.SESSION_EVENTS) {
        throw new InputException(
            lines.name() + " has more events than the limit of " + Limits.SESSION_EVENTS);
      }
      requests.add(request);
    }
    if (requests.isEmpty()) {
      throw new InputException(lines.name() + " holds no request");
    }
    return requests;
  }

  /** Returns whether input is waiting. If none is, a co-process must flush its answers. */
  public boolean isReady() {
    return objects.isReady();
  }

  /** Returns a note on the text that was passed over above the first request, if there was any. */
  public Optional<String> skippedTitle() {
    return Optional.ofNullable(objects.title())
        .map(
            title ->
                place(title.line())
                    + "took "
                    + SafeText.quoted(title.text())
                    + " for a title, and went on at the first request");
  }

  /** Returns the message for a bad item, with the file's name and the line. */
  public String describe(Bad bad) {
    return place(bad.line()) + bad.error();
  }

  @Override
  public void close() {
    lines.close();
  }

  private String place(int line) {
    return lines.name() + ", line " + line + ": ";
  }

  private Item read(ObjectSplitter.Piece piece) {
    if (!piece.text().startsWith("{")) {
      String error = "expected a request in JSON, such as {\"events\":[\"cycles\"]}, not ";
      return new Bad(piece.line(), idOf(piece), error + SafeText.quoted(piece.text()));
    }
    JsonCursor json = new JsonCursor(piece);
    try {
      return new Good(piece.line(), RequestJson.read(json, piece.line(), new MixedGroup(encoder)));
    } catch (InputException e) {
      return new Bad(json.line(), idOf(piece), json.about(String.valueOf(e.getMessage())));
    } catch (IOException e) {
      return new Bad(json.line(), idOf(piece), json.explain(e));
    }
  }

  /** Looks for the id of a bad request, which may stand after the fault. */
  private static String idOf(ObjectSplitter.Piece piece) {
    try (JsonCursor json = new JsonCursor(piece)) {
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
