package org.pmucaps.engine;

import java.util.List;

/** The kinds of node that the compiler folds and derives guards from. */
final class Nodes {
  static final Constant FALSE = new Constant(0, "");
  static final Constant TRUE = new Constant(1, "");

  private Nodes() {}

  static Constant constant(Object value) {
    if (value instanceof Boolean flag) {
      return flag ? TRUE : FALSE;
    }
    return value instanceof Number number
        ? new Constant(number.longValue(), "")
        : new Constant(0, value.toString());
  }

  record Constant(long number, String string) implements Node {
    @Override
    public long value(Run run) {
      return number;
    }

    @Override
    public String text(Run run) {
      return string;
    }
  }

  /** Some bits of a word of the event, as a number. */
  record Bits(int word, long mask, int shift) implements Node {
    @Override
    public long value(Run run) {
      return run.event().bits(word, mask) >>> shift;
    }
  }

  /** Whether any of some bits is set, or with {@code wanted} false, whether none is. */
  record BitTest(int word, long mask, boolean wanted) implements Node {
    @Override
    public long value(Run run) {
      return (run.event().bits(word, mask) != 0) == wanted ? 1 : 0;
    }
  }

  record Not(Node operand) implements Node {
    @Override
    public long value(Run run) {
      return operand.value(run) ^ 1;
    }
  }

  record Binary(Operator operator, Node left, Node right) implements Node {
    @Override
    public long value(Run run) {
      return operator.apply(left.value(run), right.value(run));
    }
  }

  record Choice(Node condition, Node then, Node otherwise) implements Node {
    @Override
    public long value(Run run) {
      return (condition.value(run) != 0 ? then : otherwise).value(run);
    }

    @Override
    public String text(Run run) {
      return (condition.value(run) != 0 ? then : otherwise).text(run);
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
    public long value(Run run) {
      int before = run.doubtCount();
      for (Node operand : operands) {
        int doubts = run.doubtCount();
        if (operand.value(run) == deciding && run.doubtCount() == doubts) {
          run.dropDoubtsFrom(before);
          return deciding;
        }
      }
      return deciding ^ 1;
    }
  }
}
