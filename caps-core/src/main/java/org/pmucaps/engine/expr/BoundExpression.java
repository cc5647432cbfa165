package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.pmucaps.model.Field;
import org.pmucaps.rules.ValueType;

/** A typed expression bound to a machine, with what it reads. */
public final class BoundExpression {
  public final ValueType type;
  public final Node node;

  /** Whether it comes from a 64-bit field, and so compares as unsigned. */
  public final boolean unsigned;

  /** What explains its value; for a condition, what explains its being true. */
  public final List<Evidence> evidence;

  /** What explains a condition's being false. */
  final List<Evidence> against;

  public final List<Field.Bits> blamed;

  public BoundExpression(
      ValueType type,
      Node node,
      boolean unsigned,
      List<Evidence> evidence,
      List<Field.Bits> blamed) {
    this(type, node, unsigned, evidence, evidence, blamed);
  }

  private BoundExpression(
      ValueType type,
      Node node,
      boolean unsigned,
      List<Evidence> evidence,
      List<Evidence> against,
      List<Field.Bits> blamed) {
    this.type = type;
    this.node = node;
    this.unsigned = unsigned;
    this.evidence = evidence;
    this.against = against;
    this.blamed = blamed;
  }

  /** Returns a Boolean, a number or a String that is fixed. */
  public static BoundExpression constant(ValueType type, Object value) {
    return of(type, Nodes.constant(value));
  }

  public static BoundExpression of(ValueType type, Node node) {
    return new BoundExpression(type, node, false, List.of(), List.of());
  }

  /** Returns an expression that reads all that its parts do. */
  public static BoundExpression from(ValueType type, Node node, List<BoundExpression> parts) {
    List<Evidence> evidence = List.of();
    List<Field.Bits> blamed = List.of();
    boolean unsigned = false;
    for (BoundExpression part : parts) {
      evidence = union(union(evidence, part.evidence), part.against);
      blamed = union(blamed, part.blamed);
      unsigned |= part.unsigned && type == ValueType.NUMBER;
    }
    return new BoundExpression(type, node, unsigned, evidence, blamed);
  }

  /**
   * Returns a condition made of others. An operand that is always true explains no falsehood, and
   * the reverse.
   */
  static BoundExpression joining(Node node, List<BoundExpression> operands) {
    List<Evidence> evidence = List.of();
    List<Evidence> against = List.of();
    List<Field.Bits> blamed = List.of();
    for (BoundExpression operand : operands) {
      evidence = operand.isNever() ? evidence : union(evidence, operand.evidence);
      against = operand.isAlways() ? against : union(against, operand.against);
      blamed = operand.isNever() ? blamed : union(blamed, operand.blamed);
    }
    return new BoundExpression(ValueType.BOOLEAN, node, false, evidence, against, blamed);
  }

  /** Most parts read nothing, so most unions need no new list. Findings drop what is repeated. */
  public static <T> List<T> union(List<T> first, List<T> second) {
    if (first.isEmpty() || second.isEmpty()) {
      return first.isEmpty() ? second : first;
    }
    Set<T> seen = Collections.newSetFromMap(new IdentityHashMap<>(first.size() + second.size()));
    seen.addAll(first);
    List<T> both = new ArrayList<>(first);
    for (T item : second) {
      if (seen.add(item)) {
        both.add(item);
      }
    }
    return both;
  }

  /** Returns the opposite of this condition, given the node for it. */
  BoundExpression opposite(Node negation) {
    return new BoundExpression(ValueType.BOOLEAN, negation, false, against, evidence, blamed);
  }

  /** Returns whether this machine's facts alone make the condition true. */
  public boolean isAlways() {
    return node instanceof Nodes.Constant constant && constant.number() != 0;
  }

  /** Returns whether this machine's facts alone make the condition false. */
  public boolean isNever() {
    return node instanceof Nodes.Constant constant && constant.number() == 0;
  }

  public BoundExpression citing(Evidence more) {
    return new BoundExpression(
        type,
        node,
        unsigned,
        union(evidence, List.of(more)),
        union(against, List.of(more)),
        blamed);
  }
}
