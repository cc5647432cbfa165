package org.pmucaps.engine.expr;

/** An infix operator on numbers. */
enum Operator {
  EQUAL("=="),
  NOT_EQUAL("!="),
  LESS("<"),
  LESS_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">="),
  OR("|"),
  XOR("^"),
  AND("&"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),
  PLUS("+"),
  MINUS("-"),
  TIMES("*"),
  DIVIDED("/"),
  REMAINDER("%"),
  MIN("min"),
  MAX("max"),
  BELOW("unsigned <"),
  BELOW_OR_EQUAL("unsigned <="),
  ABOVE("unsigned >"),
  ABOVE_OR_EQUAL("unsigned >=");

  private static final Operator[] ALL = values();

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  static Operator of(String symbol, boolean unsigned) {
    for (Operator operator : ALL) {
      if (operator.symbol.equals(symbol)) {
        return unsigned && operator.orders() ? of("unsigned " + symbol, false) : operator;
      }
    }
    throw new IllegalArgumentException(symbol);
  }

  boolean compares() {
    return this == EQUAL || this == NOT_EQUAL || orders() || symbol.startsWith("unsigned");
  }

  private boolean orders() {
    return this == LESS || this == LESS_OR_EQUAL || this == GREATER || this == GREATER_OR_EQUAL;
  }

  long apply(long a, long b) {
    return switch (this) {
      case EQUAL -> a == b ? 1 : 0;
      case NOT_EQUAL -> a != b ? 1 : 0;
      case LESS -> a < b ? 1 : 0;
      case LESS_OR_EQUAL -> a <= b ? 1 : 0;
      case GREATER -> a > b ? 1 : 0;
      case GREATER_OR_EQUAL -> a >= b ? 1 : 0;
      case BELOW -> Long.compareUnsigned(a, b) < 0 ? 1 : 0;
      case BELOW_OR_EQUAL -> Long.compareUnsigned(a, b) <= 0 ? 1 : 0;
      case ABOVE -> Long.compareUnsigned(a, b) > 0 ? 1 : 0;
      case ABOVE_OR_EQUAL -> Long.compareUnsigned(a, b) >= 0 ? 1 : 0;
      case OR -> a | b;
      case XOR -> a ^ b;
      case AND -> a & b;
      case SHIFT_LEFT -> b < 0 || b >= Long.SIZE ? 0 : a << b;
      case SHIFT_RIGHT -> b < 0 || b >= Long.SIZE ? 0 : a >>> b;
      case PLUS -> a + b;
      case MINUS -> a - b;
      case TIMES -> a * b;
      case DIVIDED -> b == 0 ? 0 : Long.divideUnsigned(a, b);
      case REMAINDER -> b == 0 ? 0 : Long.remainderUnsigned(a, b);
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
    };
  }
}
