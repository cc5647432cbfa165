package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.expr.Template;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.RepairSpec;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.SafeText;

/** A rule's fix, bound to a machine. */
final class BoundRepair {
  private static final List<String> ARGUMENTS = List.of("pid", "cpu", "flags", "paranoid");

  private final RuleSpec rule;
  private final String where;
  private final RepairSpec spec;
  private final BoundExpression condition;
  private final Template summary;
  private final Template addLeader;
  private final Template replace;
  private final List<Template> commands = new ArrayList<>();
  private final List<Assignment> assignments = new ArrayList<>();
  private final List<Assignment> assumptions = new ArrayList<>();

  BoundRepair(RuleSpec rule, RepairSpec spec, Compiler compiler) {
    this.where = rule.where() + ", fix";
    this.rule = rule;
    this.spec = spec;
    this.condition = compiler.compile(where, "when", spec.when(), ValueType.BOOLEAN);
    this.summary = new Template(where, "summary", spec.summary(), compiler);
    this.addLeader = new Template(where, "add_leader", spec.addLeader(), compiler);
    this.replace = new Template(where, "replace", spec.replace(), compiler);
    for (String command : spec.commands()) {
      commands.add(new Template(where, "commands", command, compiler));
    }
    for (String source : spec.assignments()) {
      Assignment assignment = assignment("set", source, compiler);
      if (assignment.value.type == ValueType.TEXT) {
        throw new InputException(
            where + ": " + "set gives " + assignment.target + " text, not a number");
      }
      boolean isArgument = ARGUMENTS.contains(assignment.target);
      assignments.add(
          new Assignment(
              assignment.target,
              isArgument ? List.of() : compiler.bitsOf(where, "set", assignment.target),
              assignment.value));
    }
    for (String source : spec.assumptions()) {
      Assignment assumption = assignment("assume", source, compiler);
      compiler.compile(where, "assume", assumption.target, assumption.value.type);
      assumptions.add(assumption);
    }
  }

  /**
   * Returns the repair for the event being opened, unless it does not apply or needs an unknown
   * value.
   */
  Optional<Repair> offer(Run run) {
    int doubts = run.doubts().mark();
    boolean applies = condition.node.value(run) != 0;
    List<Repair.Edit> edits = new ArrayList<>();
    Map<String, Long> arguments = new HashMap<>();
    Map<String, String> assumed = new TreeMap<>();
    for (Assignment assignment : applies ? assignments : List.<Assignment>of()) {
      long value = assignment.value.node.value(run);
      if (ARGUMENTS.contains(assignment.target)) {
        arguments.put(assignment.target, value);
      }
      assignment.bits.forEach(bits -> edits.add(new Repair.Edit(bits, value)));
    }
    for (Assignment assumption : applies ? assumptions : List.<Assignment>of()) {
      Node node = assumption.value.node;
      assumed.put(
          assumption.target,
          assumption.value.type == ValueType.TEXT
              ? node.text(run)
              : Long.toString(node.value(run)));
    }
    if (run.doubts().dropSince(doubts) || !applies) {
      return Optional.empty();
    }
    return Optional.of(
        new Repair(
            rule,
            run.event().index(),
            spec,
            summary.render(run),
            edits,
            arguments,
            addLeader.render(run),
            replace.render(run),
            commands.stream().map(command -> command.renderCommand(run)).toList(),
            assumed));
  }

  private Assignment assignment(String key, String source, Compiler compiler) {
    int equals = source.indexOf('=');
    if (equals < 0) {
      throw new InputException(
          where + ": " + key + " holds NAME = VALUE, not " + SafeText.quoted(source));
    }
    return new Assignment(
        source.substring(0, equals).strip(),
        List.of(),
        compiler.compile(where, key, source.substring(equals + 1), null));
  }

  private record Assignment(String target, List<Field.Bits> bits, BoundExpression value) {}
}
