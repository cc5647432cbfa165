package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.expr.Nodes.Binary;
import org.pmucaps.engine.expr.Nodes.BitTest;
import org.pmucaps.engine.expr.Nodes.Bits;
import org.pmucaps.engine.expr.Nodes.Constant;
import org.pmucaps.engine.expr.Nodes.Junction;
import org.pmucaps.model.Field;
import org.pmucaps.rules.ValueType;

/** Builds operators' nodes, working out at once whatever the machine's facts decide. */
final class Folding {
  private Folding() {}

  static BoundExpression not(BoundExpression operand) {
    Node node;
    if (operand.node instanceof Constant constant) {
      node = Nodes.constant(constant.number() == 0);
    } else if (operand.node instanceof BitTest test) {
      node = new BitTest(test.word(), test.mask(), !test.wanted());
    } else {
      node = new Nodes.Not(operand.node);
    }
    return operand.opposite(node);
  }

  /** Builds an {@code &&} or an {@code ||}. */
  static BoundExpression junction(boolean all, List<BoundExpression> operands) {
    List<Node> nodes = new ArrayList<>();

    for (BoundExpression operand : operands) {
      if (all ? operand.isNever() : operand.isAlways()) {
        return operand;
      }
      if (!(operand.node instanceof Constant)) {
        merge(nodes, operand.node, all);
      }
    }
    Node node =
        nodes.isEmpty()
            ? Nodes.constant(all)
            : nodes.size() == 1 ? nodes.get(0) : new Junction(all ? 0 : 1, nodes);
    return BoundExpression.joining(node, operands);
  }

  /** Adds an operand. "None of these and none of those" is one test, as is "any or any". */
  private static void merge(List<Node> nodes, Node node, boolean all) {
    if (node instanceof Junction inner && (inner.deciding == 0) == all) {
      for (Node operand : inner.operands) {
        merge(nodes, operand, all);
      }
      return;
    }
    for (int i = 0; i < nodes.size(); i++) {
      if (node instanceof BitTest test
          && nodes.get(i) instanceof BitTest other
          && test.word() == other.word()
          && test.wanted() != all
          && other.wanted() != all) {
        nodes.set(i, new BitTest(test.word(), test.mask() | other.mask(), !all));
        return;
      }
    }
    nodes.add(node);
  }

  static BoundExpression binary(String symbol, BoundExpression left, BoundExpression right) {
    Operator operator = Operator.of(symbol, left.unsigned || right.unsigned);
    ValueType type = operator.compares() ? ValueType.BOOLEAN : ValueType.NUMBER;
    List<BoundExpression> both = List.of(left, right);
    if (right.node instanceof Constant b) {
      if (left.node instanceof Constant a) {
        return BoundExpression.from(
            type, Nodes.constant(operator.apply(a.number(), b.number())), both);
      }
      if (left.node instanceof Nodes.Tested tested && operator.compares()) {
        return BoundExpression.from(
            type, tested.meets(value -> operator.apply(value, b.number()) != 0), both);
      }
      if (left.node instanceof Bits bits && operator == Operator.AND) {
        return BoundExpression.from(
            type, narrowed(bits, b.number()), List.of(blameOnly(left, b.number()), right));
      }
      if (left.node instanceof Bits bits
          && b.number() == 0
          && (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL)) {
        return BoundExpression.from(
            type, new BitTest(bits.word(), bits.mask(), operator == Operator.NOT_EQUAL), both);
      }
    }
    return BoundExpression.from(type, new Binary(operator, left.node, right.node), both);
  }

  static BoundExpression sameText(BoundExpression left, BoundExpression right) {
    Node a = left.node;
    Node b = right.node;
    Node same =
        a instanceof Constant x && b instanceof Constant y
            ? Nodes.constant(x.string().equals(y.string()))
            : scope -> a.text(scope).equals(b.text(scope)) ? 1 : 0;
    return BoundExpression.from(ValueType.BOOLEAN, same, List.of(left, right));
  }

  private static Node narrowed(Bits bits, long keep) {
    long mask = bits.mask() & (keep << bits.shift());
    return mask == 0 ? Nodes.FALSE : new Bits(bits.word(), mask, bits.shift());
  }

  private static BoundExpression blameOnly(BoundExpression field, long keep) {
    List<Field.Bits> blamed = new ArrayList<>();
    for (Field.Bits bits : field.blamed) {
      boolean whole = bits.mask() == bits.field().max();
      blamed.add(whole ? new Field.Bits(bits.field(), bits.mask() & keep) : bits);
    }
    return new BoundExpression(field.type, field.node, field.unsigned, field.evidence, blamed);
  }
}
