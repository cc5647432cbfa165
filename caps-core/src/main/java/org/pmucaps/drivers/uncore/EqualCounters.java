package org.pmucaps.drivers.uncore;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Binding;
import org.pmucaps.engine.BoundExpression;
import org.pmucaps.engine.OpenEvent;
import org.pmucaps.engine.Run;
import org.pmucaps.rules.Table;

/**
 * A PMU whose {@code counters}, under {@code [driver.data]}, each take any of its events. So many
 * as {@code least}, which is 1 if left out, fit without a look at a count that may be unknown.
 */
final class EqualCounters extends SharedPmu {
  private final BoundExpression counters;
  private final @Nullable BoundExpression least;

  EqualCounters(Binding binding) {
    super(binding);
    Table data = binding.spec().data();
    counters = binding.number(data, "counters");
    least = data.has("least") ? binding.number(data, "least") : null;
  }

  @Override
  public boolean hasCounters() {
    return true;
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    if (events.size() > (least == null ? 1 : run.number(least))
        && events.size() > run.number(counters)) {
      return null;
    }
    int[] placed = new int[events.size()];
    Arrays.setAll(placed, i -> i);
    return placed;
  }
}
