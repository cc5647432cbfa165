package org.pmucaps.drivers.intel;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.rules.Table;

/** Finds what rules/intel/cores.toml says of the kind of core that a PMU belongs to. */
final class CoreType {
  /** The core of a CPU that the tables do not describe. */
  static final String OTHER = "other";

  private CoreType() {}

  /** Names the core by the set of tables that the kernel chose, which may not be the CPU's own. */
  static FactValue name(Binding binding) {
    SysfsPmu pmu = binding.pmu();
    String path = pmu.path("caps/pmu_name");
    String chosen = pmu.caps().get("pmu_name");
    if (chosen == null) {
      return FactValue.inferred(OTHER, path + " does not exist");
    }
    String core = nameFor(binding.book(), pmu);
    String evidence = path + " is " + chosen;
    Table models = binding.book().table("intel.cores_by_model");
    FactValue model = binding.fact(MachineFact.CPU_MODEL.id()).fact();
    String key = model.isKnown() ? core + "/" + model.number() : core;
    return models.has(key)
        ? FactValue.inferred(
            models.text(key), evidence + ", and the CPU's model is " + model.number())
        : FactValue.inferred(core, evidence);
  }

  static String nameFor(RuleBook book, SysfsPmu pmu) {
    String chosen = pmu.caps().getOrDefault("pmu_name", "").strip();
    String key = pmu.cpus() == null ? chosen : chosen + "/" + pmu.name();
    return book.table("intel.cores").text(key, OTHER);
  }

  /** Returns every kind of core that the rules have tables for. */
  static List<String> names(RuleBook book) {
    String prefix = "intel.core.";
    return book.tableNames().stream()
        .filter(name -> name.startsWith(prefix))
        .map(name -> name.substring(prefix.length()))
        .sorted()
        .toList();
  }

  static Table of(Binding binding) {
    return named(binding.book(), (String) binding.fact("intel.core").fact().value());
  }

  /** Returns a core's keys, with those that it takes from the cores it is {@code like}. */
  static Table named(RuleBook book, String name) {
    Table own = book.table("intel.core." + name);
    Map<String, Object> values = new HashMap<>(own.values());
    Set<String> seen = new HashSet<>();
    for (Table table = own; table.has("like"); ) {
      if (!seen.add(table.text("like"))) {
        throw own.error("like leads round in a circle");
      }
      table = book.table("intel.core." + table.text("like"));
      for (Map.Entry<String, Object> entry : table.values().entrySet()) {
        values.putIfAbsent(entry.getKey(), entry.getValue());
      }
    }
    return new Table(own.where(), values);
  }
}
