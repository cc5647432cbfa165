package org.pmucaps.engine.syscall;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BitPrecondition;

/**
 * Up to 64 rules behind their preconditions. A table says, for each bit of each word of an event,
 * which rules' demands it meets and which rules it rules out. So the few bits that an event has set
 * are all that is looked at, and leave a bit for each rule whose condition is worth evaluating.
 */
final class RuleIndex {
  // A bit's columns in its word's table: the rules whose first or second demand it meets, and those
  // that forbid it.
  private static final int FIRST = 0;
  private static final int SECOND = 1;
  private static final int FORBIDDEN = 2;
  private static final int COLUMNS = 3;

  final BoundRule[] rules;

  /** The rules past the 64th. */
  final @Nullable RuleIndex rest;

  private final int[] words;
  private final long[] testedBits;
  private final long[][] tables;
  private final long all;
  private final long withoutFirst;
  private final long withoutSecond;

  RuleIndex(List<BoundRule> inOrder, Linker linker) {
    int count = Math.min(inOrder.size(), Long.SIZE);
    rules = inOrder.subList(0, count).toArray(new BoundRule[0]);
    rest =
        count < inOrder.size()
            ? new RuleIndex(inOrder.subList(count, inOrder.size()), linker)
            : null;
    all = count == 0 ? 0 : -1L >>> (Long.SIZE - count);
    SortedMap<Integer, long[]> byWord = new TreeMap<>();
    long[] tested = new long[OpenEvent.WORDS];
    long[] without = {all, all};
    for (int i = 0; i < count; i++) {
      BitPrecondition needs = BitPrecondition.of(rules[i].condition.node);
      for (int column = FIRST; column < Math.min(needs.demands().size(), FORBIDDEN); column++) {
        mark(byWord, tested, needs.demands().get(column), column, i);
        without[column] &= ~(1L << i);
      }
      mark(byWord, tested, needs.forbids(), FORBIDDEN, i);
    }
    withoutFirst = without[FIRST];
    withoutSecond = without[SECOND];
    tables = byWord.values().toArray(new long[0][]);
    words = new int[tables.length];
    testedBits = new long[tables.length];
    int next = 0;
    for (int word : byWord.keySet()) {
      tables[next] = linker.shared(tables[next]);
      words[next] = word;
      testedBits[next++] = tested[word];
    }
  }

  /** Returns a bit for each rule that may fire on an event. */
  long candidates(OpenEvent event) {
    if (!event.isComplete()) {
      return all;
    }
    long first = withoutFirst;
    long second = withoutSecond;
    long forbidden = 0;
    for (int i = 0; i < words.length; i++) {
      for (long set = event.words[words[i]] & testedBits[i]; set != 0; set &= set - 1) {
        long[] table = tables[i];
        int row = Long.numberOfTrailingZeros(set) * COLUMNS;
        first |= table[row + FIRST];
        second |= table[row + SECOND];
        forbidden |= table[row + FORBIDDEN];
      }
    }
    return first & second & ~forbidden;
  }

  private static void mark(
      Map<Integer, long[]> byWord,
      long[] tested,
      List<BitPrecondition.Mask> masks,
      int column,
      int rule) {
    for (BitPrecondition.Mask mask : masks) {
      long[] table = byWord.get(mask.word());
      if (table == null) {
        table = new long[Long.SIZE * COLUMNS];
        byWord.put(mask.word(), table);
      }
      tested[mask.word()] |= mask.bits();
      for (long bits = mask.bits(); bits != 0; bits &= bits - 1) {
        table[Long.numberOfTrailingZeros(bits) * COLUMNS + column] |= 1L << rule;
      }
    }
  }
}
