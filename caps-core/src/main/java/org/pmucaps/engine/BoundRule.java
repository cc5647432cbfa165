package org.pmucaps.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.ValueType;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleSpec;

/** A rule bound to a machine. Its message and repairs are bound only once it fires. */
final class BoundRule {
  final RuleSpec rule;
  final @Nullable Errno errno;
  final List<Errno> otherErrnos;
  final BoundExpression condition;

  private final Compiler compiler;
  private volatile @Nullable Wording wording;
  private volatile @Nullable List<BoundRepair> repairs;

  BoundRule(RuleSpec rule, Compiler compiler) {
    this.rule = rule;
    this.compiler = compiler;
    this.errno = rule.errno();
    this.otherErrnos = rule.otherErrnos();
    this.condition = compiler.compile(rule.table(), "when", rule.when(), ValueType.BOOLEAN);
  }

  /** Says what the rule found in the event being opened. */
  Finding finding(Run run) {
    Wording words = wording();
    List<String> evidence = new ArrayList<>();
    for (Evidence item : words.evidence) {
      String quote = item.quote(run);
      if (!quote.isEmpty() && !evidence.contains(quote)) {
        evidence.add(quote);
      }
    }
    // A bit that is set can be pointed at; where none is, the fault is what the attr lacks.
    List<Field.Bits> set = new ArrayList<>();
    Attr asked = run.event().asked().attr();
    for (Field.Bits bits : words.blamed) {
      if ((asked.get(bits.field()) & bits.mask()) != 0) {
        set.add(bits);
      }
    }
    return new Finding(
        words.id,
        words.severity,
        errno,
        run.event().index(),
        words.message.render(run),
        set.isEmpty() ? words.blamed : set,
        evidence);
  }

  List<Repair> repairs(Run run) {
    List<Repair> offered = new ArrayList<>();
    for (BoundRepair repair : boundRepairs()) {
      repair.offer(run).ifPresent(offered::add);
    }
    return offered;
  }

  void checkAll() {
    wording();
    boundRepairs();
  }

  private List<BoundRepair> boundRepairs() {
    List<BoundRepair> bound = repairs;
    if (bound == null) {
      bound =
          rule.repairs().stream().map(spec -> new BoundRepair(rule.id(), spec, compiler)).toList();
      repairs = bound;
    }
    return bound;
  }

  private Wording wording() {
    Wording words = wording;
    if (words == null) {
      List<Evidence> evidence = condition.evidence;
      for (String fact : rule.cites()) {
        evidence =
            BoundExpression.union(
                evidence, compiler.compile(rule.table(), "cites", fact, null).evidence);
      }
      List<Field.Bits> blamed =
          new ArrayList<>(rule.blames().isEmpty() ? condition.blamed : List.of());
      for (String target : rule.blames()) {
        blamed.addAll(BoundRepair.bitsOf(target, rule.table(), compiler));
      }
      words =
          new Wording(
              rule.id(),
              rule.severity(),
              new Template(rule.table(), "message", rule.message(), compiler),
              List.copyOf(evidence),
              List.copyOf(blamed));
      wording = words;
    }
    return words;
  }

  private record Wording(
      String id,
      Finding.Severity severity,
      Template message,
      List<Evidence> evidence,
      List<Field.Bits> blamed) {}
}
