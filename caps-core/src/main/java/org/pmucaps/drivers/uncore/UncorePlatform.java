package org.pmucaps.drivers.uncore;

import java.util.List;
import java.util.Optional;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.rules.Table;

/** Finds the machine's platform in {@code [table.uncore]}, and a box in the platform. */
final class UncorePlatform {
  static final String FACT = "uncore.platform";

  private UncorePlatform() {}

  static FactValue find(Binding whole) {
    FactValue family = whole.fact("cpu.family").fact();
    FactValue model = whole.fact("cpu.model").fact();
    if (!family.isKnown() || !model.isKnown()) {
      return byPmus(whole);
    }
    String id = "0x" + Long.toHexString(family.number() << Byte.SIZE | model.number());
    for (Table platform : all(whole)) {
      if (words(platform, "models").contains(id)) {
        return FactValue.inferred(platform.text("name"), model.evidence());
      }
    }
    return FactValue.unknown("no rule describes the uncore of CPU model " + model.number());
  }

  /** Returns the entry of the machine's platform for a kind of box. */
  static Optional<Table> box(Binding binding, String kind) {
    FactValue name = binding.fact(FACT).fact();
    return all(binding).stream()
        .filter(platform -> name.is(platform.text("name")))
        .flatMap(platform -> platform.tables("box").stream())
        .filter(box -> words(box, "names").contains(kind))
        .findFirst();
  }

  static List<String> words(Table table, String key) {
    return table.has(key) ? List.of(table.text(key).split(" ", -1)) : List.of();
  }

  private static FactValue byPmus(Binding whole) {
    Optional<SysfsPmu> core = whole.machine().pmu("cpu").or(() -> whole.machine().pmu("cpu_core"));
    String name = core.isPresent() ? core.get().caps().getOrDefault("pmu_name", "").strip() : "";
    for (Table platform : all(whole)) {
      List<String> markers = words(platform, "markers");
      if (words(platform, "core_pmus").contains(name)
          && whole.machine().pmus().keySet().containsAll(markers)) {
        return FactValue.inferred(
            platform.text("name"),
            "the core PMU is " + name + ", and there is " + String.join(" and ", markers));
      }
    }
    return FactValue.unknown("/proc/cpuinfo");
  }

  private static List<Table> all(Binding binding) {
    return binding.book().table("uncore").tables("platform");
  }
}
