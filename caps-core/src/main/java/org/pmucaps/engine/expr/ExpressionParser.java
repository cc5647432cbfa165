package org.pmucaps.engine.expr;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.expr.Expression.Kind;
import org.pmucaps.model.InputException;
import org.pmucaps.text.Limits;
import org.pmucaps.text.SafeText;

/** Parses by precedence. Unlike in C, the bit operators bind tighter than comparisons. */
final class ExpressionParser {
  private static final int LAST_CHAINED_LEVEL = 1;
  private static final String PAIRS = "|| && == != <= >= << >> ..";

  private final String source;
  private int start;
  private int end;
  private String token = "";
  private int depth;

  ExpressionParser(String source) {
    this.source = source;
  }

  Expression parse() {
    advance();
    Expression whole = choice();
    if (!token.isEmpty()) {
      throw expected(token.equals("=") ? "==" : "an operator");
    }
    return whole;
  }

  private Expression choice() {
    Expression condition = binary(0);
    int column = start + 1;
    if (!take("?")) {
      return condition;
    }
    Expression then = nested();
    require(":");
    return new Expression(Kind.CHOICE, "?", List.of(condition, then, nested()), column);
  }

  private Expression nested() {
    deepen();
    Expression inner = choice();
    depth--;
    return inner;
  }

  /** Parses operands joined by operators of a level or tighter. */
  private Expression binary(int loosest) {
    int outerDepth = depth;
    Expression left = unary();
    for (int level = level(token); level >= loosest; level = level(token)) {
      String operator = token;
      int column = start + 1;
      List<Expression> operands = new ArrayList<>();
      operands.add(left);
      deepen();
      advance();
      do {
        if (operator.equals("in")) {
          operands.addAll(members());
        } else {
          operands.add(binary(level + 1));
        }
      } while (level <= LAST_CHAINED_LEVEL && take(operator));
      left =
          new Expression(operator.equals("in") ? Kind.IN : Kind.BINARY, operator, operands, column);
    }
    depth = outerDepth;
    return left;
  }

  private static int level(String operator) {
    return switch (operator) {
      case "||" -> 0;
      case "&&" -> 1;
      case "==", "!=", "<=", ">=", "<", ">", "in" -> 2;
      case "|" -> 3;
      case "^" -> 4;
      case "&" -> 5;
      case "<<", ">>" -> 6;
      case "+", "-" -> 7;
      case "*", "/", "%" -> 8;
      default -> -1;
    };
  }

  private List<Expression> members() {
    require("[");
    List<Expression> members = new ArrayList<>();
    do {
      Expression first = nested();
      members.add(
          take("..")
              ? new Expression(Kind.RANGE, "..", List.of(first, nested()), first.column())
              : first);
    } while (take(","));
    require("]");
    return members;
  }

  private Expression unary() {
    String text = token;
    int column = start + 1;
    if (take("!") || take("~") || take("-")) {
      deepen();
      Expression operand = unary();
      depth--;
      return new Expression(Kind.UNARY, text, List.of(operand), column);
    }
    if (take("(")) {
      Expression inner = nested();
      require(")");
      return inner;
    }
    char first = text.isEmpty() ? ' ' : text.charAt(0);
    if (!isNamePart(first) && first != '\'') {
      throw expected("a name, a number or a 'text'");
    }
    advance();
    if (first == '\'') {
      return new Expression(Kind.TEXT, text.substring(1, text.length() - 1), List.of(), column);
    }
    if (Character.isDigit(first)) {
      return new Expression(Kind.NUMBER, text, List.of(), column);
    }
    return take("(")
        ? new Expression(Kind.CALL, text, arguments(), column)
        : new Expression(Kind.NAME, text, List.of(), column);
  }

  private List<Expression> arguments() {
    List<Expression> arguments = new ArrayList<>();
    do {
      arguments.add(nested());
    } while (take(","));
    require(")");
    return arguments;
  }

  private void advance() {
    start = end;
    while (start < source.length() && source.charAt(start) <= ' ') {
      start++;
    }
    end = start;
    if (start < source.length()) {
      end = tokenEnd(source.charAt(start));
    }
    token = source.substring(start, end);
  }

  private int tokenEnd(char first) {
    int at = start + 1;
    if (first == '\'') {
      int close = source.indexOf('\'', at);
      if (close < 0) {
        throw new InputException("column " + at + ": this text is never closed");
      }
      return close + 1;
    }
    if (!isNamePart(first)) {
      boolean pair =
          at < source.length()
              && source.charAt(at) != ' '
              && PAIRS.contains(source.substring(start, at + 1));
      return pair ? at + 1 : at;
    }
    while (at < source.length()
        && (isNamePart(source.charAt(at))
            || (source.charAt(at) == '.' && !source.startsWith("..", at)))) {
      at++;
    }
    return at;
  }

  private static boolean isNamePart(char c) {
    return (c >= 'a' && c <= 'z') || c == '_' || (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z');
  }

  private boolean take(String wanted) {
    boolean there = token.equals(wanted);
    if (there) {
      advance();
    }
    return there;
  }

  private void require(String wanted) {
    if (!take(wanted)) {
      throw expected(wanted);
    }
  }

  private void deepen() {
    if (++depth > Limits.NESTING) {
      throw new InputException(
          "column " + (start + 1) + ": nests deeper than the limit of " + Limits.NESTING);
    }
  }

  private InputException expected(String what) {
    return new InputException(
        "column "
            + (start + 1)
            + ": expected "
            + what
            + ", not "
            + (token.isEmpty() ? "the end" : SafeText.quoted(token)));
  }
}
