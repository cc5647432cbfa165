package org.pmucaps.benchmarks;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.pmucaps.Machine;
import org.pmucaps.Preflight;
import org.pmucaps.files.FileInput;
import org.pmucaps.model.Verdict;

/** Reading a server's capture, up to its first verdict. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH calls the setup
public class Loading {
  private static final int PMUS = 300;
  private static final int CPUS = 8000;

  /** The machine is this many tenths of one with 300 PMUs and 8,000 CPUs. */
  @Param({"1", "10"})
  public int tenths;

  private byte[] capture;

  @Setup
  public void write() {
    int cpus = CPUS * tenths / 10;
    List<String> real = FileInput.read(Recorded.capture("x86-6.1-icelake")).lines().toList();
    List<String> lines =
        new ArrayList<>(
            real.stream()
                .filter(line -> !line.contains("/uncore_") && !line.contains("/cpuinfo:"))
                .map(
                    line -> line.replaceFirst("(online|possible|present):.*", "$1:0-" + (cpus - 1)))
                .toList());
    List<String> box = real.stream().filter(line -> line.contains("/uncore_iio_0/")).toList();
    for (int pmu = 0; pmu < PMUS * tenths / 10; pmu++) {
      for (String line : box) {
        lines.add(
            line.replace("iio_0", "iio_" + pmu).replaceFirst("/type:.*", "/type:" + (100 + pmu)));
      }
    }
    List<String> oneCpu =
        real.stream()
            .filter(line -> line.contains("/cpuinfo:"))
            .takeWhile(line -> !line.endsWith("cpuinfo:"))
            .toList();
    for (int cpu = 0; cpu < cpus; cpu++) {
      lines.add("/proc/cpuinfo:processor\t: " + cpu);
      lines.addAll(oneCpu.subList(1, oneCpu.size()));
    }
    capture = String.join("\n", lines).getBytes(StandardCharsets.UTF_8);
  }

  @Benchmark
  public Verdict load() {
    return Preflight.of(Machine.read(new ByteArrayInputStream(capture))).check("cycles:u");
  }
}
