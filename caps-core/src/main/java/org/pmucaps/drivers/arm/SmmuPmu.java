package org.pmucaps.drivers.arm;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.MachinePaths;
import org.pmucaps.model.Field;

/** A counter group of an SMMUv3. Some have one stream filter for all their counters. */
final class SmmuPmu extends SystemPmu {
  static final String COUNTERS = "smmu.counters";
  static final String GLOBAL_FILTER = "smmu.global_filter";

  private static final long FILTER_ENABLE = 1L << 33;
  private static final long SPAN_AND_STREAM = FILTER_ENABLE - 1;
  private static final int MOST_COUNTERS = 64;
  private static final String IN_THE_LOG =
      "the line of the kernel's log that has \"Registered PMU @\"";

  private final CounterCount counters;
  private final BoundFact globalFilter;

  SmmuPmu(Binding binding) {
    super(binding);
    counters = new CounterCount(binding.fact(COUNTERS));
    globalFilter = binding.fact(GLOBAL_FILTER);
  }

  /** With one counter the driver refuses every event, so two are taken as the fewest. */
  static FactValue counters(Binding binding) {
    Object[] possible =
        LongStream.concat(LongStream.of(4, 8), LongStream.rangeClosed(2, MOST_COUNTERS))
            .boxed()
            .toArray();
    return logged(binding)
        .map(line -> FactValue.read(Long.parseLong(line.group(1)), evidence(line)))
        .orElse(FactValue.unknown(IN_THE_LOG, possible));
  }

  static FactValue globalFilter(Binding binding) {
    return logged(binding)
        .map(line -> FactValue.read(line.group(2).equals("Global"), evidence(line)))
        .orElse(FactValue.unknown(IN_THE_LOG, true, false));
  }

  boolean filtersClash(Run run, List<OpenEvent> events) {
    for (OpenEvent event : events) {
      if (filter(event) != filter(events.get(0))) {
        return run.is(globalFilter);
      }
    }
    return false;
  }

  @Override
  boolean groupFits(Run run) {
    return counters.has(run, members(run).size() - 1);
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    if (!counters.has(run, events.size() - 1) || filtersClash(run, events)) {
      return null;
    }
    int[] placed = new int[events.size()];
    Arrays.setAll(placed, index -> index);
    return placed;
  }

  private static long filter(OpenEvent event) {
    long settings = event.get(Field.CONFIG1);
    return (settings & FILTER_ENABLE) == 0 ? -1 : settings & SPAN_AND_STREAM;
  }

  /** A PMU's name ends with the number of the 4 KiB page that its registers start at. */
  private static Optional<Matcher> logged(Binding binding) {
    String name = binding.pmu().name();
    String page = Pattern.quote(name.substring(name.lastIndexOf('_') + 1));
    Pattern registered =
        Pattern.compile(
            "Registered PMU @ 0x0*"
                + page
                + "\\p{XDigit}{3} using (\\d{1,2}) counters with (Global|Individual)");
    return binding.machine().log().stream()
        .map(registered::matcher)
        .filter(Matcher::find)
        .findFirst();
  }

  private static String evidence(Matcher line) {
    return MachinePaths.LOG + ": " + line.group();
  }
}
