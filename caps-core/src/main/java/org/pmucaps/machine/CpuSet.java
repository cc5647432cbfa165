package org.pmucaps.machine;

import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;
import org.pmucaps.text.SafeText;

/** An immutable set of CPU numbers, written as the kernel writes them: {@code 0-3,8}. */
public final class CpuSet implements IntPredicate {
  public static final int HIGHEST = Limits.HIGHEST_CPU;

  private final BitSet bits;
  private volatile @Nullable List<Integer> list;

  private CpuSet(BitSet bits) {
    this.bits = bits;
  }

  public static CpuSet parse(String list) {
    BitSet bits = new BitSet();
    for (String range : list.isBlank() ? new String[0] : list.split(",", -1)) {
      int dash = range.indexOf('-');
      int first = number(dash < 0 ? range : range.substring(0, dash), list);
      int last = dash < 0 ? first : number(range.substring(dash + 1), list);
      if (last < first) {
        throw new InputException("the CPU range " + range.strip() + " runs backwards");
      }
      bits.set(first, last + 1);
    }
    return new CpuSet(bits);
  }

  public static CpuSet of(Iterable<Integer> cpus) {
    BitSet bits = new BitSet();
    cpus.forEach(bits::set);
    return new CpuSet(bits);
  }

  private static int number(String text, String list) {
    long cpu =
        Numbers.tryParse(text.strip(), 10)
            .orElseThrow(
                () ->
                    new InputException(
                        "expected a CPU list such as 0-3,8, not " + SafeText.quoted(list)));
    if (cpu < 0 || cpu > HIGHEST) {
      throw new InputException("CPU " + text.strip() + " is past the limit of " + HIGHEST);
    }
    return (int) cpu;
  }

  public boolean contains(long cpu) {
    return cpu >= 0 && cpu <= HIGHEST && bits.get((int) cpu);
  }

  @Override
  public boolean test(int cpu) {
    return contains(cpu);
  }

  public boolean isEmpty() {
    return bits.isEmpty();
  }

  public int size() {
    return bits.cardinality();
  }

  /** Returns the lowest CPU, or -1 if there is none. */
  public int first() {
    return bits.nextSetBit(0);
  }

  /** Returns the highest CPU, or -1 if there is none. */
  public int last() {
    return bits.length() - 1;
  }

  public CpuSet intersection(CpuSet other) {
    BitSet both = (BitSet) bits.clone();
    both.and(other.bits);
    return both.equals(bits) ? this : both.equals(other.bits) ? other : new CpuSet(both);
  }

  public CpuSet union(CpuSet other) {
    BitSet either = (BitSet) bits.clone();
    either.or(other.bits);
    return new CpuSet(either);
  }

  /** Returns the same list each time, of the kind that a request keeps without copying. */
  public List<Integer> toList() {
    List<Integer> made = list;
    if (made == null) {
      made = List.copyOf(bits.stream().boxed().toList());
      list = made;
    }
    return made;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CpuSet that && bits.equals(that.bits);
  }

  @Override
  public int hashCode() {
    return bits.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner ranges = new StringJoiner(",");
    for (int first = bits.nextSetBit(0); first >= 0; ) {
      int end = bits.nextClearBit(first);
      ranges.add(end == first + 1 ? Integer.toString(first) : first + "-" + (end - 1));
      first = bits.nextSetBit(end);
    }
    return ranges.toString();
  }
}
