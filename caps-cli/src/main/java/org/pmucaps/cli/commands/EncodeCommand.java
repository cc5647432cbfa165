package org.pmucaps.cli.commands;

import java.util.Optional;
import org.pmucaps.Batch;
import org.pmucaps.Preflight;
import org.pmucaps.Question;
import org.pmucaps.Report;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.options.UsageException;
import org.pmucaps.model.Session;
import org.pmucaps.model.SyntaxException;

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
    Preflight preflight = machine.preflight(console);
    if (batch.given()) {
      // Encoding is so fast that more threads would not help.
      return new BatchRunner(
              (item, lines) ->
                  item.text().isEmpty()
                      ? Status.OK
                      : answer(preflight, item.text(), Report.json(lines)),
              1,
              console.out())
          .answerAll(Batch.ofLines(console.open(batch.get()), Console.nameOf(batch.get())));
    } else if (asJson) {
      return events.values().stream()
          .map(text -> answer(preflight, text, console.report(true)))
          .reduce(Status.OK, Status::and);
    }
    String[] texts = events.values().toArray(String[]::new);
    Session session = preflight.check(Question.events(texts)).session();
    Status status = Status.ofEncoding(session);
    if (status == Status.OK) {
      console
          .report(false)
          .printEncoded(
              preflight,
              form.value()
                  .map(as -> as == Form.C ? Report.Form.C : Report.Form.PERF)
                  .orElse(Report.Form.FIELDS),
              texts);
    } else {
      console.errors().printProblems(session);
    }
    return status;
  }

  private static Status answer(Preflight preflight, String text, Report json) {
    json.printEncoded(preflight, Report.Form.FIELDS, text);
    try {
      return Status.ofEncoding(preflight.encode(text));
    } catch (SyntaxException printedAbove) {
      return Status.BAD_INPUT;
    }
  }
}
