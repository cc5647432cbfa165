package org.pmucaps.engine.expr;

import java.util.List;
import org.pmucaps.model.InputException;

/**
 * A condition or a value in a rule, parsed.
 *
 * @param text the operator, the name, or the literal's text
 * @param column where it stands in its source, from 1
 */
public record Expression(Kind kind, String text, List<Expression> operands, int column) {
  public Expression {
    operands = List.copyOf(operands);
  }

  /** Parses an expression. A fault is an {@link InputException} that starts with its column. */
  public static Expression parse(String source) {
    return new ExpressionParser(source).parse();
  }

  public Expression operand(int index) {
    return operands.get(index);
  }

  public InputException error(String problem) {
    return new InputException("column " + column + ": " + problem);
  }

  public enum Kind {
    NUMBER,
    TEXT,
    NAME,
    CALL,
    UNARY,
    /** Any infix operator. A chain of && or of || is one node. */
    BINARY,
    /** A condition and two values. */
    CHOICE,
    /** A value, then the values and ranges that it may be among. */
    IN,
    RANGE
  }
}
