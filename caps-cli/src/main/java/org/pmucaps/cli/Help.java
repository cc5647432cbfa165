package org.pmucaps.cli;

import java.util.Objects;
import org.pmucaps.cli.commands.Commands;
import org.pmucaps.cli.commands.Status;
import org.pmucaps.report.Printer;
import org.pmucaps.report.TextTable;
import org.pmucaps.rules.RuleBook;

/** What {@code --help} and {@code --version} print. */
final class Help {
  static final String PURPOSE =
      "Predicts what Linux's perf_event_open will answer, why, and which request works.";

  private Help() {}

  static String version() {
    // Classes that run outside their jar have no manifest.
    return "pmucaps "
        + Objects.requireNonNullElse(
            Help.class.getPackage().getImplementationVersion(), "(unpackaged)")
        + ", with rules for Linux up to "
        + RuleBook.bundled().newestKernel();
  }

  static void overview(Printer out) {
    out.line(PURPOSE);
    out.verbatim(
        """

        Usage: pmucaps COMMAND [OPTIONS]
               pmucaps COMMAND --help
               pmucaps --version

        Commands:
        """);
    TextTable commands = new TextTable();
    Commands.ALL.forEach(entry -> commands.row(entry.name(), entry.summary()));
    commands.print(out, "  ");
    out.verbatim(
        """

        Examples:
          pmucaps show
          pmucaps check -e cycles:u
          pmucaps check --machine phone.txt -e cs_etm/pid/u
          pmucaps explain "Invalid argument"

        Exit status:
        """);
    TextTable statuses = new TextTable();
    Status.byCode().forEach(status -> statuses.row(status.code(), status.meaning()));
    statuses.print(out, "  ");
  }
}
