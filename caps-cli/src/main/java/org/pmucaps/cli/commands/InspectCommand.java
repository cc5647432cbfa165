package org.pmucaps.cli.commands;

import org.pmucaps.Internals;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.files.FileInput;
import org.pmucaps.input.perfdata.Inspection;
import org.pmucaps.input.perfdata.PerfData;
import org.pmucaps.input.perfdata.Readers;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.model.InputException;
import org.pmucaps.report.InspectionJson;
import org.pmucaps.report.InspectionText;
import org.pmucaps.report.JsonWriter;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.text.SafeText;

/** Shows what a perf.data file recorded, where its trace has the PID, and which perf reads it. */
final class InspectCommand implements Command {
  private final Option<String> file;
  private final Option<KernelRelease> reader;
  private final Option<String> json;
  private final MachineOptions machine;

  InspectCommand(Usage usage) {
    usage
        .describe(
            "Reads the headers of a perf.data file, never its samples.",
            "With --machine, a CoreSight trace is held against the machine that recorded it."
                + " Without it, no machine is read.")
        .example("What is in this file?", "perf.data")
        .example("Can the perf on my laptop read it?", "perf.data --reader 5.15");
    file = usage.operand("FILE", "A perf.data file or folder; - is standard input.");
    reader =
        usage.option(
            "--reader",
            "VERSION",
            InspectCommand::version,
            "Exit with 1 unless this version of perf can read the file.");
    json = usage.json();
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    String name = file.get();
    Recording recording =
        name.equals("-")
            ? PerfData.read(console.open(name), Console.nameOf(name))
            : FileInput.recording(console.path(name));
    Inspection inspection =
        Inspection.of(
            recording, machine.isLive() ? null : Internals.snapshot(machine.machine(console)));
    if (json.given()) {
      JsonWriter object = new JsonWriter().beginObject();
      InspectionJson.writeMembers(object, inspection);
      reader.value().ifPresent(perf -> object.word("reader", inspection.readers().answer(perf)));
      console.printer().json(object.endObject());
    } else {
      InspectionText.print(console.printer(), inspection, reader.value().orElse(null));
    }
    return switch (reader.value().map(inspection.readers()::answer).orElse(Readers.Answer.READS)) {
      case READS -> Status.OK;
      case REFUSES -> Status.FAILED;
      case UNKNOWN -> Status.UNKNOWN;
    };
  }

  /** Takes what {@code perf --version} prints, too. */
  private static KernelRelease version(String text) {
    return KernelRelease.parse(text.strip().replaceFirst("^(perf )?(version |v)?", ""))
        .orElseThrow(
            () ->
                new InputException("expected a version such as 6.1, not " + SafeText.quoted(text)));
  }
}
