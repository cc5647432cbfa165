package org.pmucaps.engine.terms;

import java.util.function.BiFunction;
import java.util.function.BiPredicate;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Node;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.ValueType;

/**
 * Declares the terms that one kind of driver works out for its events. On any other event they read
 * as 0, false or empty, and {@link RuleCheck} refuses them in a stage that sees no event of that
 * driver.
 */
public record DriverTerms<D extends Driver>(Declarations names, Class<D> kind) {
  public void flag(String name, String about, BiPredicate<D, Run> test) {
    Node node =
        scope -> {
          D driver = driverOf((Run) scope, name);
          return driver != null && test.test(driver, (Run) scope) ? 1 : 0;
        };
    add(name, ValueType.BOOLEAN, about, node);
  }

  public void number(String name, String about, ToLongBiFunction<D, Run> value) {
    RunNode node =
        run -> {
          D driver = driverOf(run, name);
          return driver == null ? 0 : value.applyAsLong(driver, run);
        };
    add(name, ValueType.NUMBER, about, node);
  }

  public void text(String name, String about, BiFunction<D, Run, String> text) {
    add(
        name,
        ValueType.TEXT,
        about,
        RunNode.text(
            run -> {
              D driver = driverOf(run, name);
              return driver == null ? "" : text.apply(driver, run);
            }));
  }

  private void add(String name, ValueType type, String about, Node node) {
    BoundExpression meaning = BoundExpression.of(type, node);
    names.plain(name, type, about, kind, binding -> meaning);
  }

  private @Nullable D driverOf(Run run, String term) {
    BoundPmu pmu = run.event().lastTried();
    if (pmu == null || !kind.isInstance(pmu.driver())) {
      return null;
    }
    if (kind != Driver.class && !pmu.driver().hasWorkedOut(run.event())) {
      run.doubt(new Verdict.Missing(term, "the driver has not worked it out by this stage"));
      return null;
    }
    return kind.cast(pmu.driver());
  }
}
