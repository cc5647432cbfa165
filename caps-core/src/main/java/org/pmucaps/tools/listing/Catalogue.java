package org.pmucaps.tools.listing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.input.events.PmuFamily;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.EventKind;

/** Collects the names of a machine's events. */
final class Catalogue {
  private Catalogue() {}

  static Stream<NamedEvent> generic() {
    return GenericEvents.all().stream()
        .map(
            event ->
                new NamedEvent(
                    event.name(), GenericEvents.otherNames(event), kindOf(event), List.of(), null));
  }

  /** Returns each alias once for all the numbered PMUs that have it. */
  static Stream<NamedEvent> ofPmus(MachineSnapshot machine) {
    return PmuFamily.of(machine.pmus().values()).stream().flatMap(Catalogue::ofFamily);
  }

  static Stream<NamedEvent> tracepoints(MachineSnapshot machine) {
    return Tracepoints.all(machine).keySet().stream()
        .map(name -> new NamedEvent(name, List.of(), EventKind.TRACEPOINT, List.of(), null));
  }

  private static Stream<NamedEvent> ofFamily(PmuFamily family) {
    Map<Alias, List<SysfsPmu>> holders = new LinkedHashMap<>();
    for (SysfsPmu pmu : family.pmus()) {
      pmu.events()
          .values()
          .forEach(alias -> holders.computeIfAbsent(alias, key -> new ArrayList<>()).add(pmu));
    }
    return holders.entrySet().stream()
        .map(entry -> ofAlias(entry.getKey(), entry.getValue()))
        .sorted(Comparator.comparing(NamedEvent::name));
  }

  private static NamedEvent ofAlias(Alias alias, List<SysfsPmu> pmus) {
    SysfsPmu first = pmus.get(0);
    boolean inSysfs = first.files().containsKey("events/" + alias.name());
    return new NamedEvent(
        new PmuFamily(pmus).selector() + "/" + alias.name() + "/",
        List.of(),
        inSysfs ? EventKind.SYSFS : EventKind.VENDOR,
        List.copyOf(pmus),
        alias);
  }

  private static EventKind kindOf(GenericEvents.Generic event) {
    return switch (event.type()) {
      case Attr.HARDWARE -> EventKind.HARDWARE;
      case Attr.HW_CACHE -> EventKind.CACHE;
      default -> EventKind.SOFTWARE;
    };
  }
}
