package org.pmucaps.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs everything, and prints each figure beside its baseline. */
public final class Figures {
  private static final String PHONE = "arm64-6.12-vhe";
  private static final String SERVER = "x86-6.1-icelake";

  private Figures() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, RunnerException {
    System.out.println("| work | pmucaps | baseline | its time | ratio |\n|---|---|---|---|---|");
    jmh(OneEvent.class, "machine")
        .forEach(
            (machine, time) ->
                row("verdict for one event, " + machine, time, "an open and close", open()));
    jmh(GroupOfEight.class, "machine")
        .forEach(
            (machine, time) ->
                row("verdict for a group of 8, " + machine, time, "8 of them", 8 * open()));
    jmh(Encoding.class, "")
        .values()
        .forEach(time -> row("encode an event string", time, "libpfm4", Processes.baselines()[1]));
    row(
        "`check --batch --no-fixes`, each of a million",
        Processes.batch(),
        "an open and close",
        open());
    double jvm = Processes.emptyJvm();
    row("`./pmucaps check -e cycles:u`", Processes.check(), "an empty JVM", jvm);
    for (String machine : List.of(PHONE, SERVER)) {
      row(
          "the same, on " + machine,
          Processes.check("--machine", Recorded.capture(machine).toString(), "--paranoid", "2"),
          "an empty JVM",
          jvm);
    }
    List<Double> loads = List.copyOf(jmh(Loading.class, "tenths").values());
    row("load 300 PMUs and 8,000 CPUs", loads.get(1), "a tenth of that", loads.get(0));
  }

  /** A shared machine's speed drifts, so the baseline is taken again beside each figure. */
  private static double open() {
    return Processes.baselines()[0];
  }

  /** Returns the mean nanoseconds of a benchmark, by the value of its parameter. */
  private static Map<String, Double> jmh(Class<?> benchmark, String parameter)
      throws RunnerException {
    Map<String, Double> times = new TreeMap<>();
    OptionsBuilder options = new OptionsBuilder();
    options
        .include(benchmark.getName())
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(2)
        .warmupIterations(5)
        .warmupTime(TimeValue.seconds(1))
        .measurementIterations(5)
        .measurementTime(TimeValue.seconds(1))
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
    for (RunResult result : new Runner(options.build()).run()) {
      times.put(
          String.valueOf(result.getParams().getParam(parameter)),
          result.getPrimaryResult().getScore());
    }
    return times;
  }

  private static void row(String work, double time, String baseline, double itsTime) {
    String ratio =
        time < itsTime
            ? String.format(Locale.ROOT, "%.1f times faster", itsTime / time)
            : String.format(Locale.ROOT, "%.1f times as long", time / itsTime);
    System.out.println(
        "| " + String.join(" | ", work, duration(time), baseline, duration(itsTime), ratio) + " |");
  }

  private static String duration(double nanoseconds) {
    if (nanoseconds < 1e3) {
      return Math.round(nanoseconds) + " ns";
    }
    return nanoseconds < 1e6
        ? String.format(Locale.ROOT, "%.1f µs", nanoseconds / 1e3)
        : String.format(Locale.ROOT, "%.1f ms", nanoseconds / 1e6);
  }
}
