package org.pmucaps.cli.options;

import java.nio.file.Path;
import java.util.List;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.cli.console.Console;

/** The options that say which machine is meant, and what is known of it beyond its files. */
public final class MachineOptions {
  private final Option<String> machine;
  private final Option<Long> process;
  private final KnowledgeOptions knowledge;

  public MachineOptions(Usage usage) {
    machine =
        usage.option(
            "--machine",
            "PATH",
            "A capture, or a copy of /, /sys or the PMUs' folder; - reads a capture from standard input. Default: this machine.");
    process =
        usage.option(
            "--as-process",
            "PID",
            Usage.number(1, Integer.MAX_VALUE),
            "Take the capabilities, limits and sandbox of another process.");
    knowledge = new KnowledgeOptions(usage);
  }

  /** Returns whether the machine is the one that pmucaps runs on. */
  public boolean isLive() {
    return !machine.given();
  }

  public KnowledgeOptions knowledge() {
    return knowledge;
  }

  /**
   * Reads the machine with what the user knows of it, and warns of the files that were passed over.
   */
  public Machine machine(Console console) {
    Machine known = knowledge.assume(read(console));
    for (Path events : knowledge.vendorEvents(console)) {
      known = known.withVendorEvents(events);
    }
    KnowledgeOptions.warn(known.warnings(), console);
    return known;
  }

  /** Reads the machine and binds the rules to it. */
  public Preflight preflight(Console console) {
    return Preflight.of(machine(console), knowledge.rules(console));
  }

  /** Refuses a machine together with an option that looks at none. */
  public void refuseWith(Option<?> other) {
    Usage.atMostOne(other, machine, process);
  }

  /** Refuses another machine or process, for work that asks the running kernel. */
  public void requireOwnProcess(String work, Console console) {
    for (Option<?> other : List.of(machine, process)) {
      if (other.given()) {
        throw new UsageException(
            work + " asks the running kernel as this process, so it cannot take " + other.name());
      }
    }
    console.requireLinux(work, "run it on the machine in question");
  }

  private Machine read(Console console) {
    if (isLive()) {
      console.requireLinux("reading this machine", "name a capture with --machine");
      return process.given() ? Machine.live(process.get()) : Machine.live();
    }
    Usage.atMostOne(machine, process);
    return named(machine.get(), console);
  }

  /** Reads the capture or the tree that a word of the command line names. */
  public static Machine named(String name, Console console) {
    return name.equals("-")
        ? Machine.read(console.open(name), Console.nameOf(name))
        : Machine.read(console.path(name));
  }
}
