package org.pmucaps.drivers.breakpoint;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;

/** How many debug registers a machine has. */
final class DebugRegisters {
  private DebugRegisters() {}

  /**
   * Returns how many registers of a kind the kernel found at boot.
   *
   * @param kind "breakpoint" or "watchpoint"
   */
  static FactValue onArm64(MachineSnapshot machine, String kind) {
    String line = machine.lineWith(MachinePaths.LOG, "hw-breakpoint: found ").orElse("");
    Matcher count = Pattern.compile(" (\\d{1,2}) " + kind).matcher(line);
    if (count.find()) {
      return FactValue.read(Long.parseLong(count.group(1)), "the kernel's log: " + line);
    }
    // The architecture allows 2 to 16. Most cores have 6 breakpoints and 4 watchpoints.
    int usual = kind.equals("breakpoint") ? 6 : 4;
    Object[] counts =
        IntStream.concat(IntStream.of(usual), IntStream.rangeClosed(2, 16))
            .distinct()
            .boxed()
            .toArray();
    return FactValue.unknown(
        "capture --probe, or the hw-breakpoint line of the kernel's log", counts);
  }
}
