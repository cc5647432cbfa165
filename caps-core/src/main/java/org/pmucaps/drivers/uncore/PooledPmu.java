package org.pmucaps.drivers.uncore;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.PoolSpec;
import org.pmucaps.rules.Table;
import org.pmucaps.text.LazyList;

/**
 * The PMU of a driver in the short form. As the kernel's drivers do, it gives each event in turn
 * the first free place in each pool that applies to it.
 */
final class PooledPmu extends SharedPmu {
  /** A counter's number is its pool's index, above its place in the pool. */
  private static final int PLACE_BITS = 16;

  private static final int PLACE_MASK = (1 << PLACE_BITS) - 1;

  private final Binding binding;
  private final BoundExpression offline;
  private final List<Pool> pools;

  PooledPmu(Binding binding) {
    super(binding);
    this.binding = binding;
    offline = binding.condition("!target.task && !target.cpu_online");
    pools =
        LazyList.of(
            () -> binding.spec().pools().stream().map(pool -> Pool.of(pool, binding)).toList());
  }

  /** Returns the counters that a register gives, with the bounds in the driver's data. */
  static FactValue countersInRegister(Binding binding) {
    String how = "the driver reads it from a register, and no file shows it";
    Table data = binding.pmu().name().isEmpty() ? null : binding.spec().data();
    long most = data == null ? 0 : Math.min(data.number("most", 0), PLACE_MASK);
    return most < 2 ? FactValue.unknown(how) : FactValue.unknownInRange(how, most, 1, most);
  }

  @Override
  protected boolean init(Run run) {
    if (!super.init(run)) {
      return false;
    }
    if (binding.pmu().cpumask() == null && moveMatters(run) && moves(run)) {
      run.doubt(new Verdict.Missing("the CPU that reads it", binding.pmu().path("cpumask")));
    }
    return true;
  }

  /** The core looks at a moved event's CPU to see that it is online, and is the group's. */
  private boolean moveMatters(Run run) {
    long type = run.event().get(Field.TYPE);
    return run.holds(offline)
        || run.request().events().stream()
            .anyMatch(other -> other.partialAttr().get(Field.TYPE) != type);
  }

  @Override
  public boolean hasCounters() {
    return !binding.spec().pools().isEmpty();
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    int[] counters = new int[events.size()];
    return shortOf(run, events, true, counters).isEmpty() ? counters : null;
  }

  @Override
  public String counterName(int counter) {
    PoolSpec pool = binding.spec().pools().get(counter >>> PLACE_BITS);
    boolean single = pool.size().equals("1") && pool.first().equals("0");
    return single ? pool.name() : pool.name() + " " + (counter & PLACE_MASK);
  }

  /** Returns the pool that the open finds too small for the members so far; empty if none. */
  String shortOf(Run run, boolean withEvent) {
    List<OpenEvent> members = members(run);
    List<OpenEvent> events = withEvent ? members : members.subList(0, members.size() - 1);
    return shortOf(run, events, false, new int[events.size()]);
  }

  /** Fills in each event's place in the first pool that it draws on. */
  private String shortOf(Run run, List<OpenEvent> events, boolean allPools, int[] counters) {
    Arrays.fill(counters, NO_COUNTER);
    for (int index = 0; index < pools.size(); index++) {
      Pool pool = pools.get(index);
      Set<Long> taken = new HashSet<>();
      Map<Long, Long> shared = new HashMap<>();
      for (int i = 0; i < counters.length && (allPools || !pool.spec.unchecked()); i++) {
        OpenEvent before = run.lookAt(events.get(i));
        boolean applies = run.number(pool.when) != 0;
        Long place = applies ? pool.take(run, taken, shared) : null;
        run.lookAt(before);
        if (applies && place == null) {
          return pool.spec.name();
        } else if (place != null && counters[i] == NO_COUNTER) {
          counters[i] = index << PLACE_BITS | (int) (place & PLACE_MASK);
        }
      }
    }
    return "";
  }

  private record Pool(
      PoolSpec spec,
      BoundExpression when,
      BoundExpression first,
      BoundExpression size,
      BoundExpression takes,
      @Nullable BoundExpression share) {
    static Pool of(PoolSpec spec, Binding binding) {
      return new Pool(
          spec,
          binding.compiler().compile(spec.when(), BOOLEAN),
          binding.compiler().compile(spec.first(), NUMBER),
          spec.size().isEmpty()
              ? binding.counters()
              : binding.compiler().compile(spec.size(), NUMBER),
          binding.compiler().compile(spec.takes(), NUMBER),
          spec.share().isEmpty() ? null : binding.compiler().compile(spec.share(), NUMBER));
    }

    /** Returns the place of the event that the run looks at, or null if none is left. */
    @Nullable Long take(Run run, Set<Long> taken, Map<Long, Long> shared) {
      Long key = share == null ? null : run.number(share);
      if (key != null && shared.containsKey(key)) {
        return shared.get(key);
      }
      long start = run.number(first);
      long width = Math.max(1, Math.min(run.number(takes), Long.SIZE));
      long place = start;
      while (!isFree(taken, place, width)) {
        place += width;
      }
      long needed = place - start + width;
      // Every PMU has one counter, so a number that may be unknown is not read for the first.
      if ((needed > 1 || !spec.size().isEmpty()) && needed > run.number(size)) {
        return null;
      }
      for (long i = 0; i < width; i++) {
        taken.add(place + i);
      }
      if (key != null) {
        shared.put(key, place);
      }
      return place;
    }

    private static boolean isFree(Set<Long> taken, long place, long width) {
      return width == 0 || (!taken.contains(place) && isFree(taken, place + 1, width - 1));
    }
  }
}
