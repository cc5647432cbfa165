package org.pmucaps.engine.expr;

import static org.pmucaps.rules.ValueType.BOOLEAN;
import static org.pmucaps.rules.ValueType.NUMBER;
import static org.pmucaps.rules.ValueType.TEXT;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.rules.Table;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.Limits;
import org.pmucaps.text.Numbers;

/** Checks an expression's names and types, and binds it to a machine. */
public final class Compiler {
  private final Names names;
  private final Object lock;
  private final Map<String, BoundExpression> named = new HashMap<>();
  private final Set<String> expanding = new HashSet<>();

  public Compiler(Names names, Object lock) {
    this.names = names;
    this.lock = lock;
  }

  /** Compiles the source that a key of a rule file holds, naming that place in any error. */
  public BoundExpression compile(
      String where, String key, String source, @Nullable ValueType wanted) {
    try {
      return compile(source, wanted);
    } catch (InputException e) {
      throw new InputException(where + ": " + key + ", " + e.getMessage(), e);
    }
  }

  public BoundExpression compile(String source, @Nullable ValueType wanted) {
    synchronized (lock) {
      Expression expression = names.parse(source);
      // Definitions, and terms such as pmu.counters, come back here with their own source.
      if (expanding.size() > Limits.NESTING + 1 || !expanding.add(source)) {
        throw expression.error(
            "this is defined in terms of itself, or through too many other names");
      }
      try {
        return wanted == null ? compile(expression) : typed(expression, wanted);
      } finally {
        expanding.remove(source);
      }
    }
  }

  /**
   * Returns the bits of a field, of a mask's bit or of a format; none for a format that the PMU
   * lacks.
   */
  public List<Field.Bits> bitsOf(String where, String key, String target) {
    String name = target.contains(".") ? target : "attr." + target;
    if (!names.standsForBits(name)) {
      throw new InputException(
          where + ": " + target + " is no field, bit or format" + names.hint(name));
    }
    return compile(where, key, name, null).blamed;
  }

  public BoundExpression compile(Expression e) {
    return switch (e.kind()) {
      case NUMBER ->
          literal(
              Numbers.tryParse(e.text())
                  .orElseThrow(() -> e.error(e.text() + " is no 64-bit number")));
      case TEXT -> BoundExpression.of(TEXT, Nodes.constant(e.text()));
      case NAME -> name(e);
      case CALL -> call(e);
      case UNARY -> unary(e);
      case BINARY -> binary(e);
      case CHOICE -> choice(e);
      case IN -> membership(e);
      case RANGE -> throw e.error("a range belongs in a list");
    };
  }

  public BoundExpression typed(Expression e, ValueType wanted) {
    BoundExpression compiled = compile(e);
    if (compiled.type != wanted) {
      String advice =
          wanted == BOOLEAN && compiled.type == NUMBER ? "; compare it, as in x != 0" : "";
      throw e.error("expected " + describe(wanted) + ", not " + describe(compiled.type) + advice);
    }
    return compiled;
  }

  private static String describe(ValueType type) {
    return type == BOOLEAN ? "a condition" : type == NUMBER ? "a number" : "text";
  }

  private static BoundExpression literal(long number) {
    return BoundExpression.of(NUMBER, Nodes.constant(number));
  }

  private BoundExpression name(Expression e) {
    String name = e.text();
    if (name.equals("true") || name.equals("false")) {
      return BoundExpression.of(BOOLEAN, Nodes.constant(name.equals("true")));
    }
    BoundExpression compiled = named.get(name);
    if (compiled == null) {
      Table definition = names.book().definitions().get(name);
      compiled =
          definition != null
              ? compile(definition.where(), name, definition.expression(name, ""), null)
              : names.term(e, null);
      named.put(name, compiled);
    }
    return compiled;
  }

  private BoundExpression call(Expression e) {
    int arity = e.text().equals("min") || e.text().equals("max") ? 2 : 1;
    if (e.operands().size() != arity) {
      throw e.error(e.text() + " takes " + (arity == 1 ? "one argument" : "two arguments"));
    }
    Expression first = e.operand(0);
    return switch (e.text()) {
      case "min", "max" ->
          Folding.binary(e.text(), typed(first, NUMBER), typed(e.operand(1), NUMBER));
      case "bit_count" -> {
        BoundExpression bits = typed(first, NUMBER);
        yield BoundExpression.from(
            NUMBER, scope -> Long.bitCount(bits.node.value(scope)), List.of(bits));
      }
      case "known" ->
          BoundExpression.of(
              BOOLEAN, Nodes.constant(compile(first).node instanceof Nodes.Constant));
      default -> names.call(e, this);
    };
  }

  private BoundExpression choice(Expression e) {
    BoundExpression condition = typed(e.operand(0), BOOLEAN);
    if (names.hasValues() && (condition.isAlways() || condition.isNever())) {
      BoundExpression taken = compile(e.operand(condition.isAlways() ? 1 : 2));
      return BoundExpression.from(taken.type, taken.node, List.of(condition, taken));
    }
    BoundExpression then = compile(e.operand(1));
    BoundExpression otherwise = typed(e.operand(2), then.type);
    return BoundExpression.from(
        then.type,
        new Nodes.Choice(condition.node, then.node, otherwise.node),
        List.of(condition, then, otherwise));
  }

  private BoundExpression unary(Expression e) {
    return switch (e.text()) {
      case "!" -> Folding.not(typed(e.operand(0), BOOLEAN));
      case "~" -> Folding.binary("^", typed(e.operand(0), NUMBER), literal(-1));
      default -> Folding.binary("-", literal(0), typed(e.operand(0), NUMBER));
    };
  }

  private BoundExpression binary(Expression e) {
    String symbol = e.text();
    if (symbol.equals("&&") || symbol.equals("||")) {
      boolean all = symbol.equals("&&");
      List<BoundExpression> operands = new ArrayList<>();
      for (Expression source : e.operands()) {
        BoundExpression operand = typed(source, BOOLEAN);
        operands.add(operand);
        // Stop at an operand that decides: later ones may name things that this machine lacks.
        if (names.hasValues() && (all ? operand.isNever() : operand.isAlways())) {
          break;
        }
      }
      return Folding.junction(all, operands);
    }
    if (symbol.equals("==") || symbol.equals("!=")) {
      BoundExpression left = compile(e.operand(0));
      return equality(symbol, left, typed(e.operand(1), left.type));
    }
    return Folding.binary(symbol, typed(e.operand(0), NUMBER), typed(e.operand(1), NUMBER));
  }

  private static BoundExpression equality(
      String symbol, BoundExpression left, BoundExpression right) {
    if (left.type != TEXT) {
      return Folding.binary(symbol, left, right);
    }
    return symbol.equals("==")
        ? Folding.sameText(left, right)
        : Folding.not(Folding.sameText(left, right));
  }

  private BoundExpression membership(Expression e) {
    BoundExpression subject = compile(e.operand(0));
    List<BoundExpression> tests = new ArrayList<>();
    for (Expression member : e.operands().subList(1, e.operands().size())) {
      if (member.kind() == Expression.Kind.RANGE) {
        BoundExpression number = typed(e.operand(0), NUMBER);
        tests.add(
            Folding.junction(
                true,
                List.of(
                    Folding.binary(">=", number, typed(member.operand(0), NUMBER)),
                    Folding.binary("<=", number, typed(member.operand(1), NUMBER)))));
      } else {
        tests.add(equality("==", subject, typed(member, subject.type)));
      }
    }
    return Folding.junction(false, tests);
  }
}
