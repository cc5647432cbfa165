package org.pmucaps.engine.terms;

import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Compiler;
import org.pmucaps.engine.expr.Expression;
import org.pmucaps.engine.expr.Names;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.NearNames;

/** A vocabulary's names on one machine or PMU, or with no binding, for checking alone. */
final class TermNames implements Names {
  /** Stands for any term while checking. It is no constant, so nothing is folded away. */
  private static final Node UNBOUND = scope -> 0;

  private final Vocabulary vocabulary;
  private final @Nullable Binding binding;
  private Predicate<Class<?>> seesDriver;

  TermNames(Vocabulary vocabulary, Binding binding) {
    this.vocabulary = vocabulary;
    this.binding = binding;
    this.seesDriver = any -> true;
  }

  /** For checking a stage, given which kinds of driver its events may have. */
  TermNames(Vocabulary vocabulary, Predicate<Class<?>> seesDriver) {
    this.vocabulary = vocabulary;
    this.binding = null;
    this.seesDriver = seesDriver;
  }

  @Override
  public RuleBook book() {
    return vocabulary.book();
  }

  @Override
  public Expression parse(String source) {
    return vocabulary.parse(source);
  }

  @Override
  public boolean hasValues() {
    return binding != null;
  }

  @Override
  public boolean standsForBits(String name) {
    return AttrTerms.find(name) != null;
  }

  @Override
  public String hint(String name) {
    return NearNames.hint(name, vocabulary.names());
  }

  @Override
  public BoundExpression term(Expression name, @Nullable String argument) {
    Term term = vocabulary.find(name.text());
    if (term == null) {
      throw name.error("unknown name " + name.text() + hint(name.text()));
    } else if (term.takesText() != (argument != null)) {
      throw name.error(
          name.text()
              + (term.takesText() ? " takes one 'text' in brackets" : " takes no argument"));
    } else if (term.driver() != null && !seesDriver.test(term.driver())) {
      throw name.error(
          name.text()
              + (seesDriver.test(Driver.class)
                  ? " belongs to another driver than those that run this stage"
                  : " needs a PMU, and this stage comes before one is found"));
    }
    return binding == null
        ? BoundExpression.of(term.type(), UNBOUND)
        : term.binder().apply(binding, argument == null ? "" : argument);
  }

  @Override
  public BoundExpression call(Expression call, Compiler compiler) {
    Expression operand = call.operand(0);
    return switch (call.text()) {
      case "leader" -> Members.leader(onOtherEvents(() -> compiler.compile(operand)));
      case "count" ->
          Members.countInGroup(onOtherEvents(() -> compiler.typed(operand, ValueType.BOOLEAN)));
      case "earlier" ->
          Members.countEarlier(onOtherEvents(() -> compiler.typed(operand, ValueType.BOOLEAN)));
      default -> term(call, operand.kind() == Expression.Kind.TEXT ? operand.text() : null);
    };
  }

  /** Returns names for {@code leader()} and its like, whose events may be any driver's. */
  private BoundExpression onOtherEvents(Supplier<BoundExpression> compile) {
    Predicate<Class<?>> own = seesDriver;
    seesDriver = any -> true;
    BoundExpression inner = compile.get();
    seesDriver = own;
    return inner;
  }
}
