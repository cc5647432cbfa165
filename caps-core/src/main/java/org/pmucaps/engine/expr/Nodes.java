package org.pmucaps.engine.expr;

import java.util.List;
import java.util.function.LongPredicate;

/** The kinds of node that the compiler folds and derives guards from. */
public final class Nodes {
  public static final Constant FALSE = new Constant(0, "");
  static final Constant TRUE = new Constant(1, "");

  private Nodes() {}

  public static Constant constant(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? TRUE : FALSE;
    }
    return value instanceof Number number
        ? new Constant(number.longValue(), "")
        : new Constant(0, value.toString());
  }

  /** Returns a condition with a bit that is enough for it, so that an index can pass over it. */
  public static Node either(BitTest enough, Node condition) {
    return new Junction(1, List.of(enough, condition));
  }

  public record Constant(long number, String string) implements Node {
    @Override
    public long value(Scope scope) {
      return number;
    }

    @Override
    public String text(Scope scope) {
      return string;
    }
  }

  /** Some bits of a word of the event, as a number. */
  public record Bits(int word, long mask, int shift) implements Node {
    @Override
    public long value(Scope scope) {
      return scope.bits(word, mask) >>> shift;
    }
  }

  /** Whether any of some bits is set, or with {@code wanted} false, whether none is. */
  public record BitTest(int word, long mask, boolean wanted) implements Node {
    @Override
    public long value(Scope scope) {
      return (scope.bits(word, mask) != 0) == wanted ? 1 : 0;
    }
  }

  /** A number that would rather be tested than read; a comparison with a constant does that. */
  public interface Tested extends Node {
    Node meets(LongPredicate test);
  }

  record Not(Node operand) implements Node {
    @Override
    public long value(Scope scope) {
      return operand.value(scope) ^ 1;
    }
  }

  record Binary(Operator operator, Node left, Node right) implements Node {
    @Override
    public long value(Scope scope) {
      return operator.apply(left.value(scope), right.value(scope));
    }
  }

  record Choice(Node condition, Node then, Node otherwise) implements Node {
    @Override
    public long value(Scope scope) {
      return (condition.value(scope) != 0 ? then : otherwise).value(scope);
    }

    @Override
    public String text(Scope scope) {
      return (condition.value(scope) != 0 ? then : otherwise).text(scope);
    }
  }

  /** An {@code &&}, which a false operand decides, or an {@code ||}, which a true one does. */
  static final class Junction implements Node {
    final long deciding;
    final Node[] operands;

    Junction(long deciding, List<Node> operands) {
      this.deciding = deciding;
      this.operands = operands.toArray(new Node[0]);
    }

    @Override
    public long value(Scope scope) {
      Doubts doubts = scope.doubts();
      int before = doubts.mark();
      for (Node operand : operands) {
        int mark = doubts.mark();
        // Most operands test a bit, and are spared the call through the interface.
        long value = operand instanceof BitTest test ? test.value(scope) : operand.value(scope);
        if (value == deciding && doubts.mark() == mark) {
          doubts.dropSince(before);
          return deciding;
        }
      }
      return deciding ^ 1;
    }
  }
}
