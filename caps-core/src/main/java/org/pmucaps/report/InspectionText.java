package org.pmucaps.report;

import static java.util.stream.Collectors.joining;

import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.input.perfdata.EtmMetadata;
import org.pmucaps.input.perfdata.Inspection;
import org.pmucaps.input.perfdata.Readers;
import org.pmucaps.input.perfdata.Recording;
import org.pmucaps.input.perfdata.TracePid;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.KernelRelease;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** Prints what {@code inspect} found. */
public final class InspectionText {
  private static final int LABEL_WIDTH = 11;

  private InspectionText() {}

  public static void print(Printer out, Inspection inspection, @Nullable KernelRelease reader) {
    printRecorder(out, inspection.recording());
    printEvents(out, inspection);
    printPmus(out, inspection.recording());
    printTrace(out, inspection);
    printReaders(out, inspection.readers(), reader);
    for (String warning : inspection.warnings()) {
      out.line();
      out.paragraph(Text.of(Style.WARNING, "warning").add(": "), warning);
    }
  }

  private static void printRecorder(Printer out, Recording recording) {
    Recording.Recorder recorder = recording.recorder();
    row(
        out,
        "format",
        recording.pipe() ? "pipe mode" : "file mode",
        recording.order().equals(ByteOrder.BIG_ENDIAN) ? "big-endian" : "little-endian",
        recording.compressed() ? "compressed" : null);
    row(out, "recorder", recorder.tool());
    row(out, "command", recorder.command().stream().map(SafeText::shellWord).collect(joining(" ")));
    row(out, "kernel", recorder.osrelease(), recorder.arch());
    row(
        out,
        "cpu",
        recorder.cpu(),
        recorder.cpuid(),
        recorder.cpus() > 0 ? recorder.cpus() + " online" : null);
  }

  private static void printEvents(Printer out, Inspection inspection) {
    List<String> names = inspection.names();
    TextTable table = new TextTable("event", "type", "config", "rate", "samples");
    for (int i = 0; i < names.size(); i++) {
      Recording.Entry event = inspection.recording().events().get(i);
      Attr attr = event.attr();
      String rate = Long.toUnsignedString(attr.get(Field.SAMPLE_PERIOD));
      table.row(
          (event.leader() == i ? "" : "+ ") + names.get(i),
          attr.get(Field.TYPE),
          Numbers.hex(attr.get(Field.CONFIG)),
          rate.equals("0") ? "counted" : attr.has(Field.FREQ) ? rate + " Hz" : "every " + rate,
          MaskNames.SAMPLE_TYPE.format(attr.get(Field.SAMPLE_TYPE)));
    }
    out.line();
    table.print(out);
  }

  private static void printPmus(Printer out, Recording recording) {
    if (!recording.pmuTypes().isEmpty() || !recording.pmuCaps().isEmpty()) {
      out.line();
    }
    row(out, "PMU types", pairs(recording.pmuTypes()));
    row(out, "cores", pairs(recording.pmuCpus()));
    recording.pmuCaps().forEach((pmu, caps) -> row(out, "caps", pmu + ": " + pairs(caps)));
  }

  private static void printTrace(Printer out, Inspection inspection) {
    EtmMetadata etm = inspection.recording().etm();
    TracePid pid = inspection.pid();
    if (inspection.recording().trace() != null || pid != null) {
      out.line();
    }
    if (etm == null) {
      row(out, "trace", inspection.recording().trace());
    } else {
      Map<String, Integer> kinds = new LinkedHashMap<>();
      etm.blocks().forEach(block -> kinds.merge(block.tracer().label(), 1, Integer::sum));
      row(
          out,
          "trace",
          "CoreSight",
          "metadata version " + Long.toUnsignedString(etm.version()),
          etm.hasPidFormatWord() ? "with the proposed PID-format word" : null,
          kinds.entrySet().stream()
              .map(kind -> kind.getValue() + " " + kind.getKey())
              .collect(joining(" and ")),
          etm.snapshot() ? "snapshot mode" : null);
    }
    if (pid != null) {
      boolean traced = pid.register() != TracePid.Register.NONE;
      row(
          out,
          "PID",
          (traced ? "in " + pid.register().label() : "not traced") + ": " + pid.evidence());
    }
  }

  private static void printReaders(Printer out, Readers readers, @Nullable KernelRelease reader) {
    out.line();
    row(
        out,
        "read by",
        readers
            .oldest()
            .map(perf -> "perf " + perf + " and later")
            .orElse("no perf up to " + Readers.NEWEST_KNOWN));
    for (Readers.Need need : readers.needs()) {
      String since = need.since() == null ? "none" : need.since().toString();
      row(out, "", (need.fatal() ? "" : "best with ") + since + ": " + need.why());
    }
    if (reader != null) {
      Text label = label("").add("perf " + reader + " ");
      out.line(
          switch (readers.answer(reader)) {
            case READS -> label.add(Style.GOOD, "can read it");
            case REFUSES -> label.add(Style.ERROR, "cannot read it");
            case UNKNOWN -> label.add(Style.WARNING, "is newer than any that pmucaps knows");
          });
    }
  }

  private static String pairs(Map<String, ?> map) {
    return map.entrySet().stream().map(Object::toString).collect(joining(" "));
  }

  /** Prints the parts that are known after a label, or nothing if none is. */
  private static void row(Printer out, String label, @Nullable String... parts) {
    String text =
        Stream.of(parts)
            .map(part -> Objects.toString(part, ""))
            .filter(part -> !part.isBlank())
            .collect(joining(", "));
    if (!text.isEmpty()) {
      out.paragraph(label(label), text);
    }
  }

  private static Text label(String label) {
    return Text.of(Style.STRONG, label).add(" ".repeat(LABEL_WIDTH - label.length()));
  }
}
