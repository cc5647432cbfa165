package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.engine.expr.Evidence;
import org.pmucaps.engine.expr.Template;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.LazyList;

/** A rule bound to a machine. Its message and repairs are bound only once it fires. */
public final class BoundRule {
  public final RuleSpec rule;
  public final @Nullable Errno errno;
  public final List<Errno> otherErrnos;
  final BoundExpression condition;

  private final Compiler compiler;
  private volatile @Nullable Wording wording;
  private final List<BoundRepair> repairs;

  public BoundRule(RuleSpec rule, Compiler compiler) {
    this.rule = rule;
    this.compiler = compiler;
    this.errno = rule.errno();
    this.otherErrnos = rule.otherErrnos();
    this.condition = compiler.compile(rule.where(), "when", rule.when(), ValueType.BOOLEAN);
    this.repairs =
        LazyList.of(
            () ->
                rule.repairs().stream()
                    .map(spec -> new BoundRepair(rule, spec, compiler))
                    .toList());
  }

  /** Says what the rule found in the event being opened. */
  public Finding finding(Run run) {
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
        rule.id(),
        rule.severity(),
        errno,
        run.event().index(),
        words.message.render(run),
        set.isEmpty() ? words.blamed : set,
        evidence);
  }

  public List<Repair> repairs(Run run) {
    return repairs.stream().flatMap(repair -> repair.offer(run).stream()).toList();
  }

  /** Binds all that a rule holds, so that any fault in it shows. */
  public static void check(RuleSpec rule, Compiler compiler) {
    new BoundRule(rule, compiler).wording();
    rule.repairs().forEach(spec -> new BoundRepair(rule, spec, compiler));
  }

  private Wording wording() {
    Wording words = wording;
    if (words == null) {
      List<Evidence> evidence = condition.evidence;
      for (String fact : rule.cites()) {
        evidence =
            BoundExpression.union(
                evidence, compiler.compile(rule.where(), "cites", fact, null).evidence);
      }
      List<Field.Bits> blamed =
          new ArrayList<>(rule.blames().isEmpty() ? condition.blamed : List.of());
      for (String target : rule.blames()) {
        blamed.addAll(compiler.bitsOf(rule.where(), "blames", target));
      }
      words =
          new Wording(
              new Template(rule.where(), "message", rule.message(), compiler),
              List.copyOf(evidence),
              List.copyOf(blamed));
      wording = words;
    }
    return words;
  }

  private record Wording(Template message, List<Evidence> evidence, List<Field.Bits> blamed) {}
}
