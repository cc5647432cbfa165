package org.pmucaps.engine.expr;

import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.ValueType;
import org.pmucaps.text.SafeText;

/**
 * One fact of one machine. Read it through an {@link Scope}, which follows every value that an
 * unknown one may have.
 */
public final class BoundFact implements Evidence, Node, Doubts.Doubt {
  private final String name;
  private final String fullName;
  private final ValueType type;
  private final FactValue fact;
  private final Nodes.Constant[] values;
  private final String quote;

  /** The value, if it is known. */
  final Nodes.@Nullable Constant known;

  public BoundFact(String name, ValueType type, FactValue fact) {
    this(name, name, type, fact);
  }

  public BoundFact(String name, String fullName, ValueType type, FactValue fact) {
    this.name = name;
    this.fullName = fullName;
    this.type = type;
    this.fact = fact;
    this.values = new Nodes.Constant[fact.values().size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Nodes.constant(fact.values().get(i));
    }
    this.known = fact.isKnown() ? values[0] : null;
    this.quote = quote(name, fact);
  }

  public String name() {
    return name;
  }

  /** Returns its name, and {@code @PMU} if it is one PMU's. */
  public String fullName() {
    return fullName;
  }

  public FactValue fact() {
    return fact;
  }

  @Override
  public Verdict.Missing missing() {
    String value =
        values.length == 0 || values.length > 4
            ? "VALUE"
            : fact.values().stream().map(Object::toString).collect(Collectors.joining("|"));
    return new Verdict.Missing(
        name, fact.evidence() + "; or give --assume " + SafeText.shellWord(name + "=" + value));
  }

  /** Returns how many values it can have; 0 if they cannot be listed. */
  int candidates() {
    return values.length;
  }

  public BoundExpression expression() {
    return BoundExpression.of(type, fact.isKnown() ? values[0] : this).citing(this);
  }

  @Override
  public long value(Scope scope) {
    return current(scope).number();
  }

  @Override
  public String text(Scope scope) {
    return current(scope).string();
  }

  @Override
  public String quote(Scope scope) {
    return quote;
  }

  private static String quote(String name, FactValue fact) {
    String value = fact.isKnown() ? fact.value().toString() : "unknown";
    String evidence = fact.evidence();
    // Where a file holds just the value, its path is the better name.
    if (fact.origin() == FactValue.Origin.READ
        && evidence.startsWith("/")
        && evidence.endsWith(": " + value)
        && evidence.indexOf(' ') == evidence.length() - value.length() - 1) {
      return evidence.substring(0, evidence.length() - value.length() - 2) + " is " + value;
    }
    return name + " is " + value + " (" + evidence + ")";
  }

  private Nodes.Constant current(Scope scope) {
    int chosen = fact.isKnown() ? 0 : scope.doubts().chosen(this);
    if (chosen >= 0) {
      return values[chosen];
    }
    scope.doubt(this);
    return values.length == 0 ? Nodes.FALSE : values[0];
  }
}
