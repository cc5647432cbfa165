package org.pmucaps.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.BoundFact;
import org.pmucaps.engine.expr.Nodes;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Field;
import org.pmucaps.rules.DriverSpec;

/**
 * What the rules know of one PMU.
 *
 * @param driver the driver's name; {@code unknown} if no rule knows it
 * @param about what the PMU is, in a few words
 * @param counters the number of general counters
 * @param facts the driver's facts that are worth showing, such as the number of counters
 * @param fixed the fields that act as if they always had one value
 * @param formatNotes what to say of the formats whose meaning depends on the machine
 */
public record PmuDescription(
    String driver,
    String about,
    FactValue counters,
    Map<String, FactValue> facts,
    Map<Field, FactValue> fixed,
    Map<String, String> formatNotes) {
  static PmuDescription of(BoundPmu pmu) {
    Binding binding = pmu.binding();
    DriverSpec driver = binding.spec();
    Map<String, FactValue> facts = new LinkedHashMap<>();
    driver.shows().forEach(name -> facts.put(name, binding.fact(name).fact()));
    return new PmuDescription(
        driver.name(),
        driver.about(),
        counters(binding),
        facts,
        pmu.fixedFields(),
        new TreeMap<>(pmu.driver().formatNotes()));
  }

  /** Returns one description for several PMUs, with only the facts that all share. */
  public static PmuDescription shared(List<PmuDescription> all) {
    PmuDescription first = all.get(0);
    Map<String, FactValue> facts = new LinkedHashMap<>(first.facts);
    facts.replaceAll(
        (name, fact) ->
            all.stream()
                    .allMatch(
                        other ->
                            other.facts.getOrDefault(name, fact).values().equals(fact.values()))
                ? fact
                : FactValue.unknown("it differs among these PMUs; name one"));
    return new PmuDescription(
        first.driver, first.about, first.counters, facts, first.fixed, first.formatNotes);
  }

  private static FactValue counters(Binding binding) {
    if (binding.spec().counters().isEmpty()) {
      return FactValue.unknown("no rule gives this PMU a number of counters");
    }
    BoundExpression count = binding.counters();
    if (count.evidence.size() == 1
        && count.evidence.get(0) instanceof BoundFact fact
        && fact.name().equals(binding.spec().counters())) {
      return fact.fact();
    }
    return count.node instanceof Nodes.Constant constant
        ? FactValue.inferred(constant.number(), "the rules for its driver say so")
        : FactValue.unknown("it depends on " + binding.spec().counters());
  }
}
