package org.pmucaps.tools.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.PmuNames;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.tools.compare.Aspect.Kind;
import org.pmucaps.tools.compare.Change.How;

/** Finds the changes in meaning from one machine to another. */
final class Changes {
  private static final Aspect EXCEPTION_LEVEL =
      new Aspect(Kind.FACT, "", MachineFact.KERNEL_EL.id());

  private final MachineSnapshot first;
  private final MachineSnapshot second;
  private final Map<Aspect, Object> before;
  private final Map<Aspect, Object> after;

  /** The PMUs that have each change. In the key, a stem stands for them. */
  private final Map<Change, List<String>> found = new LinkedHashMap<>();

  private Changes(Checker first, Checker second) {
    this.first = first.machine();
    this.second = second.machine();
    this.before = new Profile(first).values();
    this.after = new Profile(second).values();
  }

  static List<Change> between(Checker first, Checker second) {
    Changes changes = new Changes(first, second);
    Set<Aspect> aspects = new TreeSet<>(changes.before.keySet());
    aspects.addAll(changes.after.keySet());
    aspects.forEach(changes::compare);
    changes.compareTracepoints();
    changes.compareTypes();
    List<Change> all = new ArrayList<>();
    changes.found.forEach(
        (change, pmus) ->
            all.add(
                new Change(
                    change.kind(),
                    pmus.stream().filter(pmu -> !pmu.isEmpty()).sorted(PmuNames::compare).toList(),
                    change.name(),
                    change.how(),
                    change.before(),
                    change.after())));
    all.sort(Comparator.comparing(Change::kind));
    return all;
  }

  private void compare(Aspect aspect) {
    Object old = before.get(aspect);
    Object now = after.get(aspect);
    if (old != null && now != null) {
      if (!old.equals(now)) {
        boolean known = !old.equals(Profile.UNKNOWN) && !now.equals(Profile.UNKNOWN);
        add(aspect, known ? Direction.of(aspect, old, now) : How.NOTE, old, now);
      }
    } else if (isWorthTelling(aspect)) {
      // An Arm PMU's fixed fields follow from the exception level, so are unknown with it.
      boolean unsure =
          aspect.kind() == Kind.FIXED_FIELD
              && (old == null ? before : after).get(EXCEPTION_LEVEL) == Profile.UNKNOWN
              && before.get(EXCEPTION_LEVEL) != after.get(EXCEPTION_LEVEL);
      add(aspect, unsure ? How.NOTE : old == null ? How.CAME : How.WENT, old, now);
    }
  }

  /**
   * What comes and goes with its PMU or its event is told once, of that. A fact that the rules
   * consult on one machine only has not changed.
   */
  private boolean isWorthTelling(Aspect aspect) {
    String pmu = aspect.pmu();
    return !Set.of(Kind.FACT, Kind.TRAIT, Kind.UNIT).contains(aspect.kind())
        && (pmu.isEmpty() || (first.pmu(pmu).isPresent() && second.pmu(pmu).isPresent()));
  }

  /** Only a complete list proves that a tracepoint is absent. */
  private void compareTracepoints() {
    Set<String> old = Tracepoints.all(first).keySet();
    Set<String> now = Tracepoints.all(second).keySet();
    if (Tracepoints.isComplete(first) && Tracepoints.isComplete(second)) {
      Set<String> names = new TreeSet<>(old);
      names.addAll(now);
      names.removeIf(name -> old.contains(name) && now.contains(name));
      for (String name : names) {
        add(
            new Aspect(Kind.TRACEPOINT, "", name),
            old.contains(name) ? How.WENT : How.CAME,
            null,
            null);
      }
    } else if (!old.equals(now)) {
      add(
          new Aspect(Kind.TRACEPOINT, "", "listed, perhaps not all"),
          How.NOTE,
          old.size(),
          now.size());
    }
  }

  private void compareTypes() {
    for (SysfsPmu pmu : first.pmus().values()) {
      second
          .pmu(pmu.name())
          .filter(other -> other.type() != pmu.type())
          .ifPresent(
              other ->
                  add(new Aspect(Kind.TYPE, pmu.name(), ""), How.NOTE, pmu.type(), other.type()));
    }
  }

  private void add(Aspect aspect, How how, @Nullable Object old, @Nullable Object now) {
    boolean whole = aspect.kind() == Kind.PMU;
    String pmu = whole ? aspect.name() : aspect.pmu();
    boolean bare = whole && (old == null || now == null);
    Change change =
        new Change(
            aspect.kind(),
            List.of(PmuNames.stem(pmu)),
            whole ? "" : aspect.name(),
            how,
            bare ? null : text(old),
            bare ? null : text(now));
    found.computeIfAbsent(change, key -> new ArrayList<>()).add(pmu);
  }

  private static @Nullable String text(@Nullable Object value) {
    if (value == null || value.equals(Profile.PRESENT)) {
      return null;
    }
    return value instanceof SysfsFormat format ? format.layout() : value.toString();
  }
}
