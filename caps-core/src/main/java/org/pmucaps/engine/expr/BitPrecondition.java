package org.pmucaps.engine.expr;

import java.util.List;
import org.pmucaps.engine.expr.Nodes.Binary;
import org.pmucaps.engine.expr.Nodes.BitTest;
import org.pmucaps.engine.expr.Nodes.Bits;
import org.pmucaps.engine.expr.Nodes.Constant;
import org.pmucaps.engine.expr.Nodes.Junction;

/**
 * What the words of an event must be like for a condition to be true.
 *
 * @param demands lists of masks; in each list, some mask must have a bit set
 * @param forbids masks that must have none
 */
public record BitPrecondition(List<List<Mask>> demands, List<Mask> forbids) {
  private static final BitPrecondition NONE = new BitPrecondition(List.of(), List.of());

  public static BitPrecondition of(Node condition) {
    if (condition instanceof BitTest test) {
      return test.wanted()
          ? needing(test.word(), test.mask())
          : forbidding(test.word(), test.mask());
    }
    if (condition instanceof Binary binary
        && binary.left() instanceof Bits bits
        && binary.right() instanceof Constant constant) {
      return ofComparison(bits, binary.operator(), constant.number());
    }
    // The opposite of "a bit, or more" needs the opposite of the bit.
    if (condition instanceof Nodes.Not not
        && not.operand() instanceof Junction either
        && either.deciding == 1
        && either.operands[0] instanceof BitTest first) {
      return of(new BitTest(first.word(), first.mask(), !first.wanted()));
    }
    if (condition instanceof Junction junction) {
      BitPrecondition guard = of(junction.operands[0]);
      for (int i = 1; i < junction.operands.length; i++) {
        guard =
            junction.deciding == 0
                ? guard.and(of(junction.operands[i]))
                : guard.or(of(junction.operands[i]));
      }
      return guard;
    }
    return NONE;
  }

  private static BitPrecondition ofComparison(Bits bits, Operator operator, long number) {
    if (number <= 0) {
      return operator.apply(0, number) == 0 ? needing(bits.word(), bits.mask()) : NONE;
    }
    long notBelow = bits.mask() & (-Long.highestOneBit(number) << bits.shift());
    long above = bits.mask() & ((-Long.highestOneBit(number) << 1) << bits.shift());
    return switch (operator) {
      case EQUAL ->
          needing(bits.word(), notBelow)
              .and(forbidding(bits.word(), bits.mask() & ~(number << bits.shift())));
      case GREATER, GREATER_OR_EQUAL, ABOVE, ABOVE_OR_EQUAL -> needing(bits.word(), notBelow);
      case BELOW, BELOW_OR_EQUAL -> forbidding(bits.word(), above);
      case LESS, LESS_OR_EQUAL ->
          bits.mask() >>> bits.shift() < 0 ? NONE : forbidding(bits.word(), above);
      default -> NONE;
    };
  }

  private static BitPrecondition needing(int word, long bits) {
    return new BitPrecondition(List.of(List.of(new Mask(word, bits))), List.of());
  }

  private static BitPrecondition forbidding(int word, long bits) {
    return new BitPrecondition(List.of(), List.of(new Mask(word, bits)));
  }

  private BitPrecondition and(BitPrecondition other) {
    return new BitPrecondition(
        BoundExpression.union(demands, other.demands),
        BoundExpression.union(forbids, other.forbids));
  }

  private BitPrecondition or(BitPrecondition other) {
    return demands.isEmpty() || other.demands.isEmpty()
        ? NONE
        : new BitPrecondition(
            List.of(BoundExpression.union(demands.get(0), other.demands.get(0))), List.of());
  }

  /** Some bits of one of an event's words. */
  public record Mask(int word, long bits) {}
}
