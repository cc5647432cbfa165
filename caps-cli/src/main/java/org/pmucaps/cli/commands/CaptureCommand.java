package org.pmucaps.cli.commands;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.pmucaps.Internals;
import org.pmucaps.Preflight;
import org.pmucaps.cli.console.Console;
import org.pmucaps.cli.live.LinuxKernel;
import org.pmucaps.cli.options.MachineOptions;
import org.pmucaps.cli.options.Option;
import org.pmucaps.cli.options.Usage;
import org.pmucaps.cli.options.UsageException;
import org.pmucaps.files.OutputFile;
import org.pmucaps.input.capture.CaptureScript;
import org.pmucaps.input.capture.CaptureWriter;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.InputException;
import org.pmucaps.text.TextInput;
import org.pmucaps.tools.probe.Probe;

/** {@code pmucaps capture}. */
final class CaptureCommand implements Command {
  private final Option<String> script;
  private final Option<String> probe;
  private final Option<String> userProbes;
  private final Option<String> output;
  private final MachineOptions machine;

  CaptureCommand(Usage usage) {
    usage
        .describe(
            "Prints a machine's PMUs and perf settings as one text file, which --machine reads anywhere.",
            "Host names, serial numbers, UUIDs and unknown words of the kernel's command line are left out, so it can be pasted in public.")
        .example("Capture this machine", "> machine.txt")
        .example("Also ask the kernel what its files do not show", "--probe > machine.txt")
        .example("Capture a target with no JVM", "--script | ssh HOST sh -s > machine.txt");
    script = usage.flag("--script", "Print a POSIX sh script that writes the same capture.");
    probe =
        usage.flag(
            "--probe",
            "Settle unknown facts, such as a vendor's backports or a guest's counters, by opening events disabled and closing them.");
    userProbes =
        usage.flag(
            "--user-probes",
            "Keep the kprobes and uprobes that users have defined, whose names may be private.");
    output = usage.option("--output", "FILE", "Write to this file, completely or not at all.");
    machine = new MachineOptions(usage);
  }

  @Override
  public Status run(Console console) {
    machine.refuseWith(script);
    Usage.atMostOne(script, probe);
    String text = script.given() ? script() : capture(console);
    if (output.given()) {
      OutputFile.write(console.path(output.get()), text);
    } else {
      console.out().append(text);
    }
    return Status.OK;
  }

  private String script() {
    return userProbes.given() ? CaptureScript.textWithProbes() : CaptureScript.text();
  }

  private String capture(Console console) {
    if (probe.given()) {
      machine.requireOwnProcess("--probe", console);
    }
    MachineSnapshot read = Internals.snapshot(machine.machine(console));
    MachineSnapshot host = machine.isLive() ? withWholeLog(read) : read;
    return CaptureWriter.write(probe.given() ? probed(host, console) : host, userProbes.given());
  }

  private MachineSnapshot probed(MachineSnapshot host, Console console) {
    if (!host.assumptions().isEmpty()) {
      throw new UsageException(
          "--probe cannot take --assume: the capture would hold what follows from an assumption as if the kernel had said it");
    }
    Preflight preflight = Preflight.of(Internals.machine(host), machine.knowledge().rules(console));
    return Probe.run(Internals.checker(preflight), LinuxKernel.load());
  }

  /** The library reads the log only as far as the end of boot; dmesg gives the rest. */
  private static MachineSnapshot withWholeLog(MachineSnapshot host) {
    List<String> log;
    try {
      log = TextInput.read(dmesg(), "dmesg's output").lines().toList();
    } catch (IOException | InputException noUsableDmesg) {
      return host;
    }
    NavigableMap<String, List<String>> files = new TreeMap<>(host.files());
    files.put(MachinePaths.LOG, log);
    return log.isEmpty() ? host : host.withFiles(files);
  }

  private static InputStream dmesg() throws IOException {
    return new ProcessBuilder("dmesg")
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start()
        .getInputStream();
  }
}
