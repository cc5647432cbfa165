package org.pmucaps.drivers.s390;

import static org.pmucaps.machine.MachinePaths.SERVICE_LEVELS;
import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.pmucaps.engine.terms.Declarations;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachineSnapshot;

/** The facts that the rules for s390 use, which /proc/service_levels states. */
public final class S390Terms {
  private S390Terms() {}

  public static void declare(Declarations names) {
    names.driver("s390.passing", PassingDriver.class, PassingDriver::new);
    names.driver("s390.sampling", SamplingDriver.class, SamplingDriver::new);
    names.fact(
        "s390.counter_version",
        NUMBER,
        "The second version number of the counter facility, which sets how many counters it has.",
        binding -> stated(binding.machine(), "version=\\d+\\.(\\d{1,5})", 10));
    names.fact(
        "s390.authorised_sets",
        NUMBER,
        "The counter sets that the partition may use: 2 basic, 4 problem-state, 8 crypto, 1 extended, 0x20 MT-diagnostic.",
        binding -> stated(binding.machine(), "authorization=(\\p{XDigit}{1,4})", 16));
    names.fact(
        "s390.shortest_period",
        NUMBER,
        "The fewest cycles between two samples of the sampling facility.",
        binding -> stated(binding.machine(), "min_rate=(\\d{1,18})", 10));
    names.fact(
        "s390.cycles_per_microsecond",
        NUMBER,
        "The CPU's speed, as the sampling facility gives it.",
        binding -> stated(binding.machine(), "cpu_speed=(\\d{1,9})", 10));
    names.fact(
        "s390.basic_sampling",
        BOOLEAN,
        "Whether the partition may use basic sampling.",
        binding -> basicSampling(binding.machine()));
  }

  private static FactValue stated(MachineSnapshot machine, String pattern, int radix) {
    Pattern value = Pattern.compile("CPU-MF: .*" + pattern);
    for (String line : machine.lines(SERVICE_LEVELS)) {
      Matcher found = value.matcher(line);
      if (found.lookingAt()) {
        return FactValue.read(Long.parseLong(found.group(1), radix), SERVICE_LEVELS + ": " + line);
      }
    }
    return FactValue.unknown(SERVICE_LEVELS);
  }

  private static FactValue basicSampling(MachineSnapshot machine) {
    if (machine.lineWith(SERVICE_LEVELS, "mode=basic").isPresent()) {
      return FactValue.read(true, SERVICE_LEVELS + " has mode=basic");
    }
    boolean diagnostic =
        machine
            .pmu("cpum_sf")
            .map(pmu -> pmu.files().containsKey("events/SF_CYCLES_BASIC_DIAG"))
            .orElse(true);
    return diagnostic
        ? FactValue.unknown(SERVICE_LEVELS, true, false)
        : FactValue.inferred(true, "cpum_sf needs one mode to exist, and lacks the diagnostic one");
  }
}
