package org.pmucaps.drivers.x86;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.text.Numbers;

/** What the driver of a core PMU wrote to the kernel's log as it started. */
public final class BootLog {
  private static final String BANNER = "Performance Events:";
  private static final String HYBRID_HEADING = " PMU driver:";

  private final List<String> lines;
  private final String heading;

  public BootLog(MachineSnapshot machine, SysfsPmu pmu) {
    lines = machine.log();
    heading = pmu.cpus() == null ? BANNER : pmu.name() + HYBRID_HEADING;
  }

  /** Returns the line that lists the driver's features, if it is there and whole. */
  public Optional<String> banner() {
    int at = last(BANNER);
    String line = at < 0 ? "" : lines.get(at);
    return line.contains("PMU driver.")
        ? Optional.of(line.substring(line.indexOf(BANNER)))
        : Optional.empty();
  }

  /** Returns the decimal number after one of these labels in the PMU's block. */
  public Optional<FactValue> number(String... labels) {
    return find(10, labels);
  }

  public Optional<FactValue> mask(String... labels) {
    return find(16, labels);
  }

  private Optional<FactValue> find(int radix, String... labels) {
    int start = last(heading);
    for (int i = start + 1; start >= 0 && i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.contains(HYBRID_HEADING)) {
        break;
      }
      for (String label : labels) {
        String lead = "... " + label + ":";
        int at = line.indexOf(lead);
        String digits = at < 0 ? "" : line.substring(at + lead.length()).strip();
        OptionalLong value = at < 0 ? OptionalLong.empty() : Numbers.tryParse(digits, radix);
        if (value.isPresent()) {
          return Optional.of(
              FactValue.read(value.getAsLong(), MachinePaths.LOG + ": " + label + " " + digits));
        }
      }
    }
    return Optional.empty();
  }

  /** A saved log may hold several boots, of which the last is the running one. */
  private int last(String text) {
    int at = lines.size() - 1;
    while (at >= 0 && !lines.get(at).contains(text)) {
      at--;
    }
    return at;
  }
}
