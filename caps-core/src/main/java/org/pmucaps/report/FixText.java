package org.pmucaps.report;

import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.fixes.CommandFix;
import org.pmucaps.input.events.EventDecoder;
import org.pmucaps.model.Fix;
import org.pmucaps.model.Request;

/** A fix as things to paste: commands, the new event string, and the attr fields to change. */
public record FixText(EventDecoder decoder, Printer out) {

  /** Prints a fix for some requests. One that is a command needs no more than that. */
  public void print(CommandFix offered, List<Request> session) {
    Fix fix = offered.fix();
    out.line(
        Text.of(Style.GOOD, "fix[" + Labels.word(fix.grade()) + "]")
            .add(Style.STRONG, ": " + fix.summary()));
    for (String command :
        Stream.concat(fix.commands().stream(), Stream.ofNullable(offered.run())).toList()) {
      Text margin = Text.of(Style.MARGIN, command.startsWith("#") ? "  " : "  $ ");
      for (String line : command.split("\n", -1)) {
        out.line(margin.add(line));
        margin = Text.of("    ");
      }
    }
    FixLines lines = new FixLines(decoder, offered, session);
    lines.uses().forEach(use -> out.line(Labels.detail("use").add(use)));
    lines.changes().forEach(change -> out.paragraph(Labels.detail(change.label()), change.text()));
  }
}
