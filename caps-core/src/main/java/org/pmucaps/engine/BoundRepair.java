package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.Field;
import org.pmucaps.rules.RepairSpec;
import org.pmucaps.rules.Table;
import org.pmucaps.text.NearNames;
import org.pmucaps.text.SafeText;

/** A rule's fix, bound to a machine. */
final class BoundRepair {
  private static final List<String> ARGUMENTS = List.of("pid", "cpu", "flags", "paranoid");

  private final String rule;
  private final RepairSpec spec;
  private final BoundExpression condition;
  private final Template summary;
  private final Template addLeader;
  private final Template replace;
  private final List<Template> commands = new ArrayList<>();
  private final List<Assignment> assignments = new ArrayList<>();
  private final List<Assignment> assumptions = new ArrayList<>();

  BoundRepair(String rule, RepairSpec spec, Compiler compiler) {
    Table table = spec.table();
    this.rule = rule;
    this.spec = spec;
    this.condition = compiler.compile(table, "when", spec.when(), ValueType.BOOLEAN);
    this.summary = new Template(table, "summary", spec.summary(), compiler);
    this.addLeader = new Template(table, "add_leader", spec.addLeader(), compiler);
    this.replace = new Template(table, "replace", spec.replace(), compiler);
    for (String command : spec.commands()) {
      commands.add(new Template(table, "commands", command, compiler));
    }
    for (String source : spec.assignments()) {
      Assignment assignment = assignment("set", source, compiler);
      if (assignment.value.type == ValueType.TEXT) {
        throw table.error("set gives " + assignment.target + " text, not a number");
      }
      boolean isArgument = ARGUMENTS.contains(assignment.target);
      assignments.add(
          new Assignment(
              assignment.target,
              isArgument ? List.of() : bitsOf(assignment.target, table, compiler),
              assignment.value));
    }
    for (String source : spec.assumptions()) {
      Assignment assumption = assignment("assume", source, compiler);
      compiler.compile(table, "assume", assumption.target, assumption.value.type);
      assumptions.add(assumption);
    }
  }

  /**
   * Returns the bits of a field, of a mask's bit or of a format; none for a format that the PMU
   * lacks.
   */
  static List<Field.Bits> bitsOf(String target, Table table, Compiler compiler) {
    String name = target.contains(".") ? target : "attr." + target;
    if (AttrTerms.find(name) == null) {
      throw table.error(
          target + " is no field, bit or format" + NearNames.hint(name, AttrTerms.names()));
    }
    return compiler.compile(name, null).blamed;
  }

  /**
   * Returns the repair for the event being opened, unless it does not apply or needs an unknown
   * value.
   */
  Optional<Repair> offer(Run run) {
    int doubts = run.doubtCount();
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
    if (run.dropDoubtsFrom(doubts) || !applies) {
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
      throw spec.table().error(key + " holds NAME = VALUE, not " + SafeText.quoted(source));
    }
    return new Assignment(
        source.substring(0, equals).strip(),
        List.of(),
        compiler.compile(spec.table(), key, source.substring(equals + 1), null));
  }

  private record Assignment(String target, List<Field.Bits> bits, BoundExpression value) {}
}
