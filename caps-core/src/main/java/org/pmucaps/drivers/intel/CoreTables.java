package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.drivers.tables.CacheTable;
import org.pmucaps.drivers.x86.X86Driver;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.Table;

/** The tables of one kind of core, bound to a PMU. */
final class CoreTables {
  final CounterChoice counters;
  final ExtraRegisters registers;
  final BranchFilters branchFilters;

  /** Whether these are the tables that the kernel has. */
  final BoundExpression known;

  private final List<Caches> caches = new ArrayList<>();

  CoreTables(Binding binding, X86Driver driver) {
    Table core = CoreType.of(binding);
    counters = new CounterChoice(binding, core, driver);
    registers = new ExtraRegisters(binding, core);
    branchFilters = new BranchFilters(binding, core);
    known = binding.condition(core, "known");
    for (Table choice : core.tables("caches")) {
      BoundExpression when = binding.condition(choice, "when");
      if (!when.isNever()) {
        List<Table> layers =
            choice.texts("tables").stream()
                .map(name -> binding.book().table("intel.cache." + name))
                .toList();
        caches.add(new Caches(when, new CacheTable(layers)));
      }
    }
  }

  @Nullable CacheTable cacheTable(Run run) {
    for (int i = 0; i < caches.size(); i++) {
      if (run.holds(caches.get(i).when)) {
        return caches.get(i).table;
      }
    }
    return null;
  }

  private record Caches(BoundExpression when, CacheTable table) {}
}
