package org.pmucaps.input.events;

import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.SafeText;

/** perf has tables of each CPU's events and metrics built in, which the machine's files lack. */
public final class VendorNames {
  public static final Verdict.Missing MISSING =
      new Verdict.Missing(
          "perf's list of events",
          "on that machine run 'perf list --json > events.json', and give --vendor-events events.json");

  private VendorNames() {}

  /** Returns whether perf may know an event by a name that the machine's files do not have. */
  static boolean mayInclude(MachineSnapshot machine, String name) {
    return (name.contains(".") || name.contains("_"))
        && GenericEvents.find(name.replace('_', '-')) == null
        && !machine.corePmus().isEmpty()
        && !machine.listsCoreEvents();
  }

  static String notInFiles(String name) {
    return SafeText.quoted(name)
        + " is not among the events that the kernel lists, but perf may know it";
  }
}
