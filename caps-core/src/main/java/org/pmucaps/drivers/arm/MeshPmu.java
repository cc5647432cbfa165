package org.pmucaps.drivers.arm;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.SysfsPmu;

/**
 * The PMU of a Coherent Mesh Network (CMN). An event takes one of four counters at the crosspoint
 * of each node that it watches, and one of eight in a trace controller. Sysfs does not show which
 * nodes share a crosspoint, so some groups certainly fit, some certainly do not, and the rest are
 * left to an unknown fact.
 */
final class MeshPmu extends SystemPmu {
  private static final long CONTROLLER = 0x3;
  private static final long CROSSPOINT = 0x6;
  private static final long WATCHPOINT = 0x7770;
  private static final int CROSSPOINT_COUNTERS = 4;
  private static final int CONTROLLER_COUNTERS = 8;
  private static final int WATCHPOINTS_EACH_WAY = 2;
  private static final long EVERY_NODE = -1;
  private static final long NO_FILTER = -1;
  private static final String SECOND_FILTER = "filter2";

  private final SysfsPmu pmu;
  private final String filterTerm;
  private final Set<List<Long>> filtered;
  private final Set<List<Long>> filteredTwice;
  private final BoundFact remembersFilters;
  private final BoundFact byController;
  private final BoundFact layoutAllows;

  MeshPmu(Binding binding) {
    super(binding);
    pmu = binding.pmu();
    filterTerm = pmu.formats().containsKey("filter") ? "filter" : "occupid";
    filtered = eventsWith(pmu, filterTerm);
    filteredTwice = eventsWith(pmu, SECOND_FILTER);
    remembersFilters = binding.fact("kernel.cmn_remembers_filters");
    byController = binding.fact("kernel.cmn_counts_by_controller");
    layoutAllows = binding.fact("cmn.layout_allows_group");
  }

  /** Cycles have a counter of their own, which a rule looks after. */
  @Override
  boolean groupFits(Run run) {
    return term(run.event(), "type") == CONTROLLER || fit(run, watches(members(run)));
  }

  @Override
  public int @Nullable [] place(Run run, List<OpenEvent> events) {
    List<Watch> watches = watches(events);
    if (events.size() - watches.size() > 1 || !fit(run, watches)) {
      return null;
    }
    int[] placed = new int[events.size()];
    int next = 0;
    for (int i = 0; i < placed.length; i++) {
      placed[i] = term(events.get(i), "type") == CONTROLLER ? CpuPmu.CYCLE_COUNTER : next++;
    }
    return placed;
  }

  @Override
  public String counterName(int counter) {
    return counter == CpuPmu.CYCLE_COUNTER ? "cycle counter" : super.counterName(counter);
  }

  private boolean fit(Run run, List<Watch> watches) {
    if (watches.size() > CONTROLLER_COUNTERS && !run.is(byController)) {
      return false;
    }
    if (overflow(watches) || filtersClash(run, watches)) {
      return false;
    }
    return fitAnyLayout(watches) || run.is(layoutAllows);
  }

  /** Returns whether some node is watched more often than its crosspoint allows. */
  private static boolean overflow(List<Watch> watches) {
    for (Watch watch : watches) {
      int beside = 0;
      int sameWay = 0;
      for (Watch other : watches) {
        if (other.covers(watch)) {
          beside++;
          sameWay += watch.type == WATCHPOINT && other.isSameEvent(watch) ? 1 : 0;
        }
      }
      if (beside > CROSSPOINT_COUNTERS || sameWay > WATCHPOINTS_EACH_WAY) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether one event is wanted on one node with two values of its filter. */
  private boolean filtersClash(Run run, List<Watch> watches) {
    for (int later = 1; later < watches.size(); later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        Watch one = watches.get(earlier);
        Watch other = watches.get(later);
        if (one.isSameEvent(other)
            && one.filterDiffers(other)
            && (one.covers(other) || other.covers(one))
            && (earlier == later - 1 || run.is(remembersFilters))) {
          return true;
        }
      }
    }
    return false;
  }

  /** The driver asks only whether the members before an event leave it room. */
  private static boolean fitAnyLayout(List<Watch> watches) {
    for (int later = 1; later < watches.size(); later++) {
      for (Watch earlier : watches.subList(0, later)) {
        Watch watch = watches.get(later);
        if (!earlier.takesOneCounter()
            || earlier.filterDiffers(watch)
            || (watch.type == WATCHPOINT && earlier.isSameEvent(watch))) {
          return false;
        }
      }
    }
    return watches.size() <= CROSSPOINT_COUNTERS;
  }

  private List<Watch> watches(List<OpenEvent> events) {
    List<Watch> watches = new ArrayList<>();
    for (OpenEvent event : events) {
      long type = term(event, "type");
      long id = term(event, "eventid");
      if (type != CONTROLLER) {
        long node = term(event, "bynodeid") == 0 ? EVERY_NODE : term(event, "nodeid");
        watches.add(new Watch(type, id, node, filter(event, List.of(type, id))));
      }
    }
    return watches;
  }

  /** Packs the values of the filters that the event's kind has into one number. */
  private long filter(OpenEvent event, List<Long> kind) {
    long second = filteredTwice.contains(kind) ? term(event, SECOND_FILTER) : 0;
    return filtered.contains(kind) ? (second << Integer.SIZE) | term(event, filterTerm) : NO_FILTER;
  }

  /** Returns the node type and event id of each named event that sets a term. */
  private static Set<List<Long>> eventsWith(SysfsPmu pmu, String term) {
    Set<List<Long>> kinds = new HashSet<>();
    for (Alias alias : pmu.ownEvents().values()) {
      if (TermValues.valueOf(alias, term) != TermValues.ABSENT) {
        kinds.add(List.of(TermValues.valueOf(alias, "type"), TermValues.valueOf(alias, "eventid")));
      }
    }
    return kinds;
  }

  private long term(OpenEvent event, String name) {
    return TermValues.valueIn(pmu, event, name);
  }

  private record Watch(long type, long event, long node, long filter) {
    /** Returns whether it certainly watches every node that the other does. */
    boolean covers(Watch other) {
      return nodeType() == other.nodeType() && (node == EVERY_NODE || node == other.node);
    }

    /** Several nodes of one type may share a crosspoint, and each takes one of its counters. */
    boolean takesOneCounter() {
      return node != EVERY_NODE || nodeType() == CROSSPOINT;
    }

    boolean isSameEvent(Watch other) {
      return type == other.type && event == other.event;
    }

    boolean filterDiffers(Watch other) {
      return filter != NO_FILTER && other.filter != NO_FILTER && filter != other.filter;
    }

    private long nodeType() {
      return type == WATCHPOINT ? CROSSPOINT : type;
    }
  }
}
