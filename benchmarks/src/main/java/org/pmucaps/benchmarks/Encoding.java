package org.pmucaps.benchmarks;

import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.pmucaps.files.MachineReader;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Event;

/** Encoding each recorded event string of Ice Lake. */
@State(Scope.Thread)
public class Encoding {
  private static final String MACHINE = "x86-6.1-icelake";

  private final EventEncoder encoder =
      new EventEncoder(MachineReader.read(Recorded.capture(MACHINE)));
  private final Cycle<String> strings = new Cycle<>(Recorded.eventStrings(MACHINE));

  @Benchmark
  public List<List<Event>> encode() {
    return encoder.encode(strings.next());
  }
}
