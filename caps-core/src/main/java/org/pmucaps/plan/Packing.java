package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Divides units among the fewest groups. First-fit, with the choosiest units first, is usually as
 * good as a bound from counting; where it is not, a search tries one group fewer until its budget
 * ends.
 *
 * @param groups the units of each group
 * @param fewest whether no division has fewer
 */
record Packing(List<BitSet> groups, boolean fewest) {
  /** Enough to settle a dozen units, and to give up on a hundred in a fraction of a second. */
  private static final int SEARCH_STEPS = 6000;

  /**
   * With more groups than this, a unit tries the newest, and then this many from where the last
   * unit stopped. Trying them all would take quadratic time.
   */
  private static final int MOST_TRIED = 32;

  /**
   * Packs the units 0 to n-1, each of which fits alone.
   *
   * @param counters for each unit, the counters that it takes one of; empty where that is not so
   *     simple
   */
  static Packing of(List<Set<Integer>> counters, Predicate<BitSet> fits) {
    List<Integer> order =
        IntStream.range(0, counters.size())
            .boxed()
            .sorted(Comparator.comparingInt(unit -> counters.get(unit).size()))
            .toList();
    return improving(firstFit(order, fits), lowerBound(counters), order, fits);
  }

  /** Searches for fewer groups than a first division has, unless that meets a lower bound. */
  static Packing improving(
      List<BitSet> first, int bound, List<Integer> order, Predicate<BitSet> fits) {
    List<BitSet> best = first;
    Search search = new Search(order, fits);
    while (best.size() > bound) {
      List<BitSet> fewer = new ArrayList<>();
      if (!search.place(0, fewer, best.size() - 1)) {
        break;
      }
      best = fewer;
    }
    return new Packing(
        best.stream().sorted(Comparator.comparingInt(group -> group.nextSetBit(0))).toList(),
        search.steps <= SEARCH_STEPS);
  }

  private static List<BitSet> firstFit(List<Integer> order, Predicate<BitSet> fits) {
    List<BitSet> groups = new ArrayList<>();
    int next = 0;
    for (int unit : order) {
      boolean many = groups.size() > MOST_TRIED;
      boolean placed = many && add(groups.get(groups.size() - 1), unit, fits);
      next = many ? next : 0;
      for (int tries = Math.min(groups.size(), MOST_TRIED); !placed && tries > 0; tries--) {
        placed = add(groups.get(next), unit, fits);
        next = placed ? next : (next + 1) % groups.size();
      }
      if (!placed) {
        groups.add(only(unit));
      }
    }
    return groups;
  }

  /**
   * The units that can use only some counters need that many groups, however the rest are placed.
   */
  static int lowerBound(List<Set<Integer>> counters) {
    Set<Set<Integer>> pools = new HashSet<>(counters);
    pools.add(counters.stream().flatMap(Set::stream).collect(Collectors.toSet()));
    pools.remove(Set.of());
    int bound = 1;
    for (Set<Integer> pool : pools) {
      long confined =
          counters.stream().filter(own -> !own.isEmpty() && pool.containsAll(own)).count();
      bound = Math.max(bound, (int) ((confined + pool.size() - 1) / pool.size()));
    }
    return bound;
  }

  static boolean add(BitSet group, int unit, Predicate<BitSet> fits) {
    group.set(unit);
    group.set(unit, fits.test(group));
    return group.get(unit);
  }

  static BitSet only(int unit) {
    BitSet group = new BitSet();
    group.set(unit);
    return group;
  }

  private static final class Search {
    private final List<Integer> order;
    private final Predicate<BitSet> fits;
    private int steps;

    Search(List<Integer> order, Predicate<BitSet> fits) {
      this.order = order;
      this.fits = fits;
    }

    /** Places the units from one on. New groups are all alike, so only one is tried. */
    boolean place(int next, List<BitSet> groups, int most) {
      if (next == order.size()) {
        return true;
      }
      int unit = order.get(next);
      for (int i = 0; i < groups.size() && ++steps <= SEARCH_STEPS; i++) {
        if (add(groups.get(i), unit, fits) && place(next + 1, groups, most)) {
          return true;
        }
        groups.get(i).clear(unit);
      }
      if (groups.size() == most || steps > SEARCH_STEPS) {
        return false;
      }
      groups.add(only(unit));
      if (place(next + 1, groups, most)) {
        return true;
      }
      groups.remove(groups.size() - 1);
      return false;
    }
  }
}
