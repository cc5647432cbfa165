package org.pmucaps.cli.commands;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.console.Output;
import org.pmucaps.cli.console.Style;
import org.pmucaps.cli.console.Text;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.options.UsageException;
import org.pmucaps.cli.render.AttrCode;
import org.pmucaps.cli.render.AttrView;
import org.pmucaps.cli.render.Snippet;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.SyntaxException;
import org.pmucaps.input.requests.AttrJson;
import org.pmucaps.input.requests.JsonWriter;
import org.pmucaps.model.Event;
import org.pmucaps.text.SafeText;
import org.pmucaps.text.TextInput;
import org.pmucaps.text.TextLines;

/** {@code pmucaps encode}. */
final class EncodeCommand implements Command {
  private enum Form {
    C,
    PERF,
    JSON
  }

  private final Option<String> events;
  private final Option<String> batch;
  private final Option<Form> form;
  private final Option<String> json;
  private final MachineOptions machine;

  EncodeCommand(Usage usage) {
    usage
        .describe(
            "Prints the attr that each event string stands for, with none of perf's defaults.")
        .example("The fields of an event", "cycles:u")
        .example("A struct to paste into a program", "--as c cpu/event=0x3c,edge/k");
    events = usage.operands("EVENT", "Events in perf's syntax.");
    batch =
        usage.option(
            "--batch", "FILE", "Event strings, one a line, answered in JSON; - is standard input.");
    form =
        usage.option(
            "--as",
            "FORM",
            Usage.oneOf(Form.class),
            "c, perf or json: text that is ready to paste.");
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    Usage.atMostOne(events, batch);
    if (!events.given() && !batch.given()) {
      throw new UsageException("give an EVENT, or --batch");
    }
    boolean asJson = json.given() || batch.given() || form.value().equals(Optional.of(Form.JSON));
    if (asJson && form.given() && form.get() != Form.JSON) {
      throw new UsageException(
          "--json and --batch print JSON, so --as cannot ask for another form");
    }
    EventEncoder encoder = machine.knowledge().encoder(machine.host(console), console);
    if (batch.given()) {
      return batch(encoder, console);
    }
    Status status = Status.OK;
    List<List<Event>> groups = new ArrayList<>();
    for (String text : events.values()) {
      if (asJson) {
        status = status.and(answer(encoder, text, console.out()));
      } else {
        groups.addAll(encoder.encode(TextInput.straighten(text)));
      }
    }
    return asJson ? status : print(encoder, groups, console);
  }

  private Status batch(EventEncoder encoder, Console console) {
    Status status = Status.OK;
    try (TextLines lines =
        TextInput.lines(console.open(batch.get()), Console.nameOf(batch.get()))) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (!line.isBlank() && !line.startsWith("#") && !TextInput.isFence(line)) {
          status = status.and(answer(encoder, line.strip(), console.out()));
        }
        if (!lines.isReady()) {
          console.out().flush();
        }
      }
    }
    return status;
  }

  private static Status answer(EventEncoder encoder, String text, Output out) {
    JsonWriter answer = new JsonWriter().beginObject().put("input", text);
    Status status = Status.OK;
    try {
      List<Event> all = new ArrayList<>();
      encoder.encode(TextInput.straighten(text)).forEach(all::addAll);
      Event.Problem worst = null;
      for (Event event : all) {
        if (event.problem() != null && status != Status.FAILED) {
          worst = event.problem();
          status = statusOf(worst);
        }
      }
      if (worst == null) {
        answer.array("events", all, (writer, event) -> AttrJson.write(writer, event.attr()));
      } else {
        answer.put("error", worst.message()).put("column", worst.start() + 1);
      }
    } catch (SyntaxException fault) {
      answer.put("error", fault.reason()).put("column", fault.start() + 1);
      status = Status.BAD_INPUT;
    }
    out.json(answer.endObject());
    return status;
  }

  private Status print(EventEncoder encoder, List<List<Event>> groups, Console console) {
    Status status = reportProblems(groups, console);
    if (status != Status.OK) {
      return status;
    }
    EventDecoder decoder = new EventDecoder(encoder);
    if (!form.given()) {
      printFields(new AttrView(encoder, decoder), groups, console.out());
    } else if (form.get() == Form.C) {
      AttrCode.print(console.out(), groups);
    } else {
      List<String> strings =
          groups.stream()
              .map(group -> decoder.group(group.stream().map(Event::attr).toList()))
              .toList();
      console.out().line(SafeText.shellWord(String.join(",", strings)));
    }
    return status;
  }

  private static void printFields(AttrView view, List<List<Event>> groups, Output out) {
    for (List<Event> group : groups) {
      for (int i = 0; i < group.size(); i++) {
        Event event = group.get(i);
        String name = event.source() == null ? "" : event.source().name();
        String role = group.size() == 1 ? "" : i == 0 ? " (leads a group)" : " (in that group)";
        out.line(Text.of(Style.STRONG, name).add(role));
        view.print(out, event);
      }
    }
  }

  /** Says on standard error which events this machine lacks, and returns the status for that. */
  static Status reportProblems(List<List<Event>> groups, Console console) {
    Status status = Status.OK;
    for (Event event : groups.stream().flatMap(List::stream).toList()) {
      Event.Problem problem = event.problem();
      if (problem != null) {
        console.error(problem.message());
        if (event.source() != null) {
          new Snippet(event.source().text())
              .mark(problem.start(), problem.end())
              .print(console.err(), Style.ERROR, "");
        }
        status = status.and(statusOf(problem));
      }
    }
    return status;
  }

  private static Status statusOf(Event.Problem problem) {
    return problem.missing() == null ? Status.FAILED : Status.UNKNOWN;
  }
}
