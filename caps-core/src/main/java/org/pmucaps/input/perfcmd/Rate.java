package org.pmucaps.input.perfcmd;

import java.util.List;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * How often {@code perf record} samples.
 *
 * @param given whether {@code -c} or {@code -F} says so
 */
record Rate(long value, boolean isFrequency, boolean given) {
  private static final long DEFAULT_HZ = 4000;
  private static final long USUAL_MOST_HZ = 100_000;

  /** Reads the options, and lowers a frequency to the machine's limit as perf does. */
  static Rate of(Arguments arguments, PerfHost host, List<String> remarks) {
    if (arguments.has("count")
        && arguments.has("freq")
        && host.has(PerfVersion.Feature.REFUSES_TWO_RATES)) {
      throw new Stop("perf record takes -c or -F, not both");
    }
    long period = arguments.number("count").orElse(0);
    if (period != 0) {
      return new Rate(period, false, true);
    }
    FactValue limit = MachineFact.SYSCTL_PERF_EVENT_MAX_SAMPLE_RATE.on(host.settings());
    long most = limit.isKnown() ? limit.number() : USUAL_MOST_HZ;
    boolean highest = arguments.value("freq").orElse("").equalsIgnoreCase("max");
    long hertz = highest ? most : arguments.number("freq").orElse(DEFAULT_HZ);
    if (hertz == 0) {
      throw new Stop("perf record needs a frequency above 0");
    }
    if (limit.isKnown() && Long.compareUnsigned(hertz, most) > 0) {
      String excess = Long.toUnsignedString(hertz) + " Hz is over perf_event_max_sample_rate";
      if (arguments.has("strict-freq") && arguments.has("freq")) {
        throw new Stop(excess + ", " + most + ", so perf stops for --strict-freq");
      }
      remarks.add(excess + ", so perf lowers it to " + most);
      hertz = most;
    }
    return new Rate(hertz, true, arguments.has("freq") || arguments.has("count"));
  }

  /** An event with a period of its own, such as a tracepoint, keeps it unless a rate is given. */
  void apply(Attr.Builder attr) {
    if (given || attr.get(Field.SAMPLE_PERIOD) == 0) {
      attr.set(Field.SAMPLE_PERIOD, value).set(Field.FREQ, isFrequency ? 1 : 0);
    }
  }
}
