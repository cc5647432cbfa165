package org.pmucaps.input.perfcmd;

import java.util.List;
import java.util.regex.Pattern;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.text.Numbers;

/** {@code --filter}, which means one of three things by the event before it. */
final class Filters {
  private static final Pattern ADDRESS_FILTER =
      Pattern.compile("(?:^|[\\s,])(?:filter|start|stop|tracestop)\\s");

  private Filters() {}

  static void check(String filter, List<Counter> earlier, PerfHost host) {
    if (earlier.isEmpty()) {
      throw new Stop("--filter has to follow the -e that it is for");
    }
    Counter event = earlier.get(earlier.size() - 1);
    if (event.attr.get(Field.TYPE) == Attr.TRACEPOINT || event.selector.event().problem() != null) {
      return;
    }
    long most =
        event.pmu == null
            ? 0
            : Numbers.tryParse(event.pmu.files().getOrDefault("nr_addr_filters", "").strip())
                .orElse(0);
    event.addressFilters += ADDRESS_FILTER.matcher(filter).results().count();
    if (event.addressFilters > most) {
      throw new Stop(
          event.name()
              + " takes "
              + (most == 0
                  ? "no address filter"
                  : most + " address filters (nr_addr_filters), not " + event.addressFilters));
    } else if (most == 0 && !host.has(PerfVersion.Feature.BPF_FILTERS)) {
      throw new Stop(
          "perf " + host.perf() + " filters only tracepoints and tracers, not " + event.name());
    } else if (most == 0) {
      event.lacks(
          "perf filters the samples of "
              + event.name()
              + " with BPF, which takes root and a perf that was built for it",
          new Verdict.Missing(
              "how perf was built", "look for bpf_skeletons in 'perf version --build-options'"));
    }
  }
}
