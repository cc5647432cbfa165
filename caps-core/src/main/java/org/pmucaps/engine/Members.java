package org.pmucaps.engine;

import java.util.List;
import org.pmucaps.machine.ValueType;

/** The functions that evaluate an expression on other events than the one being opened. */
final class Members {
  private Members() {}

  static BoundExpression leader(BoundExpression inner) {
    Node node = inner.node;
    Node onLeader =
        new Node() {
          @Override
          public long value(Run run) {
            return valueOn(run, run.leader(), node);
          }

          @Override
          public String text(Run run) {
            OpenEvent before = run.lookAt(run.leader());
            String text = node.text(run);
            run.lookAt(before);
            return text;
          }
        };
    return new BoundExpression(
        inner.type,
        node instanceof Nodes.Constant ? node : onLeader,
        inner.unsigned,
        inner.evidence,
        List.of());
  }

  /** Counts among the members opened so far and the event itself. */
  static BoundExpression countInGroup(BoundExpression condition) {
    Node node = condition.node;
    return counter(
        condition, run -> count(run, run.group(), node) + valueOn(run, run.subject(), node));
  }

  /** Counts among the events of the session's earlier requests. */
  static BoundExpression countEarlier(BoundExpression condition) {
    Node node = condition.node;
    return counter(condition, run -> count(run, run.earlier(), node));
  }

  private static BoundExpression counter(BoundExpression condition, Node count) {
    return BoundExpression.from(
        ValueType.NUMBER, condition.isNever() ? Nodes.FALSE : count, List.of(condition));
  }

  private static long count(Run run, List<OpenEvent> events, Node condition) {
    long count = 0;
    for (int i = 0; i < events.size(); i++) {
      count += valueOn(run, events.get(i), condition);
    }
    return count;
  }

  private static long valueOn(Run run, OpenEvent event, Node node) {
    OpenEvent before = run.lookAt(event);
    long value = node.value(run);
    run.lookAt(before);
    return value;
  }
}
