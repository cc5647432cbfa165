package org.pmucaps;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import org.pmucaps.input.capture.MachineReader;
import org.pmucaps.input.vendor.VendorEvents;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;

/**
 * A Linux machine's PMUs and settings, read once. It is immutable and safe to share between
 * threads.
 *
 * <pre>{@code
 * Machine phone = Machine.read(Path.of("phone.txt")).withCaller(Caller.of("perfmon"));
 * Machine atEl2 = phone.assuming("kernel.el", "2");
 * }</pre>
 */
public final class Machine {
  private final MachineSnapshot machine;

  private Machine(MachineSnapshot machine) {
    this.machine = machine;
  }

  /**
   * Reads the machine that this process runs on, with the process as the caller.
   *
   * @throws InputException if it is not Linux, or has no PMUs
   */
  public static Machine live() {
    return new Machine(MachineReader.live());
  }

  /**
   * Reads a capture, or a folder that stands for {@code /}, {@code /sys} or the PMUs' folder, on
   * any file system.
   *
   * @throws InputException if it cannot be read or holds no PMU
   */
  public static Machine read(Path captureOrTree) {
    return new Machine(MachineReader.read(captureOrTree));
  }

  /**
   * Reads a capture from a stream.
   *
   * @throws InputException if it cannot be read or holds no PMU
   */
  public static Machine read(InputStream capture) {
    return new Machine(MachineReader.read(capture, "the capture"));
  }

  /** Returns the caller of requests that name none. */
  public Caller caller() {
    return machine.caller();
  }

  /** Returns a copy with another caller. */
  public Machine withCaller(Caller caller) {
    return new Machine(machine.with(caller));
  }

  /**
   * Returns a copy in which a fact has a value, whatever the files say. {@link Verdict#missing}
   * names the facts that matter to a request; {@link Preflight#of} refuses a name that is no
   * fact's.
   */
  public Machine assuming(String fact, String value) {
    return new Machine(machine.assuming(fact, value));
  }

  /**
   * Returns a copy that knows a vendor's event names, from Intel's perfmon folder, Arm's JSON or
   * the output of {@code perf list --json}.
   *
   * @throws InputException if they cannot be read
   */
  public Machine withVendorEvents(Path events) {
    return new Machine(VendorEvents.load(events, machine));
  }

  /** Returns the names of the PMUs, sorted. */
  public List<String> pmus() {
    return List.copyOf(machine.pmus().keySet());
  }

  /** Returns one line for each file that was passed over while reading. */
  public List<String> warnings() {
    return machine.warnings();
  }

  MachineSnapshot machine() {
    return machine;
  }
}
