package org.pmucaps.engine.terms;

import java.util.List;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.expr.Scope;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.ValueType;

/** The functions that evaluate an expression on other events than the one being opened. */
final class Members {
  private Members() {}

  static BoundExpression leader(BoundExpression inner) {
    Node node = inner.node;
    Node onLeader =
        new Node() {
          @Override
          public long value(Scope scope) {
            Run run = (Run) scope;
            return valueOn(run, run.leader(), node);
          }

          @Override
          public String text(Scope scope) {
            Run run = (Run) scope;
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

  private static BoundExpression counter(BoundExpression condition, RunNode count) {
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
