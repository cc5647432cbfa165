package org.pmucaps;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.files.MachineReader;
import org.pmucaps.files.VendorEvents;
import org.pmucaps.input.capture.CaptureReader;
import org.pmucaps.input.capture.CaptureWriter;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Caller;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Verdict;
import org.pmucaps.tools.compare.Label;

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
  private final MachineSnapshot snapshot;

  Machine(MachineSnapshot snapshot) {
    this.snapshot = snapshot;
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
   * Reads the machine that this process runs on, with the capabilities, limits and sandbox of
   * another process.
   *
   * @throws InputException if there is no such process, or it is hidden from this user
   */
  public static Machine live(long pid) {
    return new Machine(MachineReader.asProcess(MachineReader.live(), pid));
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
   * Reads a capture from a stream, and leaves the stream open.
   *
   * @throws InputException if it cannot be read or holds no PMU
   */
  public static Machine read(InputStream capture) {
    return read(capture, "the capture");
  }

  /** Does the same, and calls the stream by a name in messages. */
  public static Machine read(InputStream capture, String name) {
    return new Machine(
        CaptureReader.read(
            CloseShieldInputStream.wrap(Objects.requireNonNull(capture, "capture")),
            Objects.requireNonNull(name, "name")));
  }

  /**
   * Reads the text of a capture.
   *
   * @throws InputException if it holds no PMU
   */
  public static Machine parse(String capture) {
    return read(new ByteArrayInputStream(capture.getBytes(UTF_8)));
  }

  /** Returns the machine as a capture, which has none of its assumed facts or vendors' names. */
  public String capture() {
    return CaptureWriter.write(snapshot);
  }

  /** Returns the caller of requests that name none. */
  public Caller caller() {
    return snapshot.caller();
  }

  /** Returns a copy with another caller. */
  public Machine withCaller(Caller caller) {
    return new Machine(snapshot.with(Objects.requireNonNull(caller, "caller")));
  }

  /**
   * Returns a copy in which a fact has a value, whatever the files say. {@link Verdict#missing}
   * names the facts that matter to a request. Those that rules declare are checked by {@link
   * Preflight#of}; for one of your own rules, pass the rules there too.
   *
   * @throws InputException if the fact is one of {@link Capabilities#facts} and cannot have the
   *     value
   */
  public Machine assuming(String fact, String value) {
    Objects.requireNonNull(value, "value");
    MachineFact.named(Objects.requireNonNull(fact, "fact")).ifPresent(known -> known.parse(value));
    return new Machine(snapshot.assuming(fact, value));
  }

  /**
   * Returns a copy that knows a vendor's event names, from Intel's perfmon folder, Arm's JSON or
   * the output of {@code perf list --json}.
   *
   * @throws InputException if they cannot be read
   */
  public Machine withVendorEvents(Path events) {
    return new Machine(VendorEvents.load(events, snapshot));
  }

  /** Returns the names of the PMUs, sorted. {@link Preflight#capabilities} describes them. */
  public List<String> pmus() {
    return List.copyOf(snapshot.pmus().keySet());
  }

  /** Returns one line for each file that was passed over while reading. */
  public List<String> warnings() {
    return snapshot.warnings();
  }

  @Override
  public String toString() {
    Label label = Label.of(snapshot);
    return label.arch()
        + ", Linux "
        + label.kernel()
        + ", "
        + snapshot.pmus().size()
        + " PMUs, caller "
        + caller();
  }

  MachineSnapshot snapshot() {
    return snapshot;
  }
}
