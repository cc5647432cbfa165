package org.pmucaps.rules;

import java.util.List;
import java.util.Map;

/**
 * Counters, or anything else of which a system PMU has few. docs/writing-rules.md says what each
 * key means. All but the name and the flag are expressions about one event.
 *
 * @param size empty for the driver's {@code counters}
 * @param share empty if no two events share
 */
public record PoolSpec(
    String where,
    String name,
    String when,
    String first,
    String size,
    String takes,
    String share,
    boolean unchecked) {
  private static final List<String> KEYS = Table.keys("name when first size takes share unchecked");

  /** Returns a driver's pools. With only a number of counters, each event takes one of those. */
  static List<PoolSpec> of(Table driver) {
    List<Table> pools =
        driver.has("pools") || !driver.has("counters")
            ? driver.tables("pools")
            : List.of(new Table(driver.where(), Map.of()));
    return pools.stream().map(PoolSpec::parse).toList();
  }

  private static PoolSpec parse(Table table) {
    table.allowOnly(KEYS);
    return new PoolSpec(
        table.where(),
        table.text("name", "counter"),
        table.expression("when", "true"),
        table.expression("first", "0"),
        table.expression("size", ""),
        table.expression("takes", "1"),
        table.expression("share", ""),
        table.flag("unchecked"));
  }
}
