package org.pmucaps.engine.expr;

import org.jspecify.annotations.Nullable;
import org.pmucaps.rules.RuleBook;

/** Gives the names in expressions their meaning. */
public interface Names {
  RuleBook book();

  Expression parse(String source);

  /** Returns whether terms are bound to a machine; if not, expressions are only checked. */
  boolean hasValues();

  /** Binds a name, with the text that follows it in brackets, if there is any. */
  BoundExpression term(Expression name, @Nullable String argument);

  /** Binds a call that is not one of the language's own. */
  BoundExpression call(Expression call, Compiler compiler);

  /** Returns whether a name stands for bits that a fix can set. */
  boolean standsForBits(String name);

  /** Returns the end of a message about an unknown name, which offers a near one. */
  String hint(String name);
}
