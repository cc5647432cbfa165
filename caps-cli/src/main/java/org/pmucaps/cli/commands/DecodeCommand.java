package org.pmucaps.cli.commands;

import java.util.List;
import java.util.Optional;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Output;
import org.pmucaps.cli.console.Style;
import org.pmucaps.cli.console.Text;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.RequestOptions;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.render.AttrView;
import org.pmucaps.input.events.Decoded;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.pastes.Paste;
import org.pmucaps.input.pastes.PmuTypes;
import org.pmucaps.input.requests.AttrJson;
import org.pmucaps.input.requests.JsonWriter;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;

/** {@code pmucaps decode}. */
final class DecodeCommand implements Command {
  private final RequestOptions requests;
  private final Option<String> json;
  private final MachineOptions machine;

  DecodeCommand(Usage usage) {
    usage
        .describe(
            "Prints an event string for each attr, with its flags and masks by name, the bits"
                + " that have no name, and the fields that no string can carry.")
        .example("What a strace line asks for", "--from strace.txt")
        .example("What a raw code means here", "-e r1cd")
        .example("The attrs that perf would build", "-- perf record -g -a");
    requests = new RequestOptions(usage);
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    requests.require();
    EventEncoder encoder = machine.knowledge().encoder(machine.host(console), console);
    RequestOptions.Input input = requests.read(encoder, console);
    input.notes().forEach(console::warn);
    List<Request> all = input.session().requests();
    // A paste has its attrs whether or not this machine has their PMUs; a string has none.
    if (input.paste() == null) {
      Status status =
          EncodeCommand.reportProblems(all.stream().map(Request::events).toList(), console);
      if (status != Status.OK) {
        return status;
      }
    }
    EventDecoder decoder = new EventDecoder(encoder);
    if (json.given()) {
      console.out().json(asJson(decoder, input, encoder.machine()));
    } else {
      AttrView view = new AttrView(encoder, decoder);
      all.forEach(request -> print(decoder, view, request, console.out()));
    }
    return Status.OK;
  }

  private JsonWriter asJson(
      EventDecoder decoder, RequestOptions.Input input, MachineSnapshot host) {
    List<Request> all = input.session().requests();
    Paste paste = input.paste();
    List<Event> events =
        paste != null
            ? paste.events()
            : all.stream().flatMap(each -> each.events().stream()).toList();
    List<String> names =
        events.stream().map(event -> decoder.decode(PmuTypes.carry(event, host)).text()).toList();
    JsonWriter answer =
        new JsonWriter()
            .beginObject()
            .array("events", events, (writer, event) -> AttrJson.write(writer, event.attr()))
            .strings("names", names)
            .strings("groups", all.stream().map(request -> group(decoder, request)).toList());
    firstStated(input).ifPresent(first -> answer.put("pid", first.pid()).put("cpu", first.cpu()));
    return answer.endObject();
  }

  /** Returns the first request whose pid and cpu come from the input. */
  private Optional<Request> firstStated(RequestOptions.Input input) {
    if (input.paste() != null) {
      return input.paste().groups().stream()
          .filter(group -> group.place() == Paste.Place.STATED)
          .map(Paste.Group::request)
          .findFirst();
    }
    Request first = input.session().requests().get(0);
    return Optional.of(first)
        .filter(one -> requests.isBatch() || one.pid() != 0 || one.cpu() != -1);
  }

  private static String group(EventDecoder decoder, Request request) {
    return Decoded.group(request.events().stream().map(decoder::decode).toList());
  }

  private static void print(EventDecoder decoder, AttrView view, Request request, Output out) {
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
