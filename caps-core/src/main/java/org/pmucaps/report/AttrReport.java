package org.pmucaps.report;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.PmuTypes;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.SyntaxException;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;

/** What the encode and decode commands print. */
public record AttrReport(EventEncoder encoder, Printer out) {
  /** Prints the attrs of an event string as JSON, or else why it has none. */
  public void encodingAsJson(String text) {
    JsonWriter json = new JsonWriter().beginObject().put("input", text);
    try {
      List<Event> events =
          encoder.encode(TextInput.straighten(text)).stream().flatMap(List::stream).toList();
      events.stream()
          .map(Event::problem)
          .filter(Objects::nonNull)
          .min(Comparator.comparing(problem -> problem.missing() != null))
          .ifPresentOrElse(
              worst -> json.put("error", worst.message()).put("column", worst.start() + 1),
              () ->
                  json.array(
                      "events",
                      events,
                      (writer, event) -> RequestWriter.writeAttr(writer, event.attr())));
    } catch (SyntaxException fault) {
      json.put("error", fault.reason()).put("column", fault.column());
    }
    out.json(json.endObject());
  }

  /** Prints each event's name and fields. */
  public void fields(List<Request> requests) {
    AttrView view = new AttrView(encoder, new EventDecoder(encoder));
    for (Request request : requests) {
      List<Event> group = request.events();
      for (int i = 0; i < request.attrs().size(); i++) {
        String role = group.size() == 1 ? "" : i == 0 ? " (leads a group)" : " (in that group)";
        out.line(Text.of(Style.STRONG, EventNames.of(group.get(i))).add(role));
        view.print(out, group.get(i));
      }
    }
  }

  /** Prints all the groups as one word for a shell. */
  public void eventString(List<Request> requests) {
    EventDecoder decoder = new EventDecoder(encoder);
    out.line(
        SafeText.shellWord(
            String.join(
                ",", requests.stream().map(request -> decoder.group(request.attrs())).toList())));
  }

  /** Prints an event string for each attr, with its fields and with what no string can carry. */
  public void decoding(List<Request> requests) {
    EventDecoder decoder = new EventDecoder(encoder);
    AttrView view = new AttrView(encoder, decoder);
    for (Request request : requests) {
      if (request.events().size() > 1) {
        out.line(Text.of("group ").add(Style.STRONG, group(decoder, request)));
      }
      for (Event event : request.events()) {
        Decoded decoded = decoder.decode(event);
        out.line(Text.of(Style.STRONG, decoded.text()));
        view.print(out, event);
        if (!decoded.settings().isEmpty()) {
          out.line(Text.of(Style.NOTE, "  beyond the string: ").add(AttrView.settings(decoded)));
        }
      }
    }
  }

  /**
   * Prints the same as JSON.
   *
   * @param events every attr of the input, as it stands there
   * @param stated the first request whose pid and cpu come from the input, if any do
   */
  public void decodingAsJson(List<Request> requests, List<Event> events, @Nullable Request stated) {
    EventDecoder decoder = new EventDecoder(encoder);
    JsonWriter json = new JsonWriter().beginObject();
    json.array(
        "events", events, (writer, event) -> RequestWriter.writeAttr(writer, event.partialAttr()));
    json.array(
        "names",
        events,
        (writer, event) ->
            writer.value(decoder.decode(PmuTypes.carry(event, encoder.machine())).text()));
    json.strings("groups", requests.stream().map(request -> group(decoder, request)).toList());
    out.json(
        (stated == null ? json : json.put("pid", stated.pid()).put("cpu", stated.cpu()))
            .endObject());
  }

  private static String group(EventDecoder decoder, Request request) {
    return Decoded.group(request.events().stream().map(decoder::decode).toList());
  }
}
