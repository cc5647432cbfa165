package org.pmucaps.drivers.power;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.drivers.tables.CacheTable;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.model.Attr;
import org.pmucaps.rules.Table;

/** One processor's codes for the generic events, and the codes that can stand in for each other. */
final class EventCodes {
  /** Cycles and instructions, each with its twin that counts only while the run latch is set. */
  private static final List<Long> RUN_LATCH_TWINS = List.of(0x1eL, 0x600f4L, 0x2L, 0x500faL);

  private final List<Long> generic;
  private final CacheTable caches;
  private final List<Long> twins;
  private final List<Long> overlooked;
  private final BoundExpression overlooks;

  EventCodes(Binding binding) {
    Table data = binding.spec().data();
    List<Table> tables = new ArrayList<>();
    for (String name : data.texts("caches")) {
      tables.add(binding.book().table(name));
    }
    generic = data.numbers("generic");
    caches = new CacheTable(tables);
    twins = data.numbers("twins");
    overlooked = data.numbers("overlooked");
    overlooks = binding.condition(data, "overlooked_when");
    if (twins.size() % 2 != 0) {
      throw data.error("twins must list codes in pairs");
    }
  }

  /**
   * Returns an event's code; for a generic one that has none, one of {@link CacheTable}'s marks.
   */
  long of(long type, long config) {
    if (type == Attr.HARDWARE) {
      return config >= 0 && config < generic.size()
          ? generic.get((int) config)
          : CacheTable.UNSUPPORTED;
    }
    if (type == Attr.HW_CACHE) {
      return CacheTable.isInRange(config) ? caches.code(config) : CacheTable.INVALID;
    }
    return config;
  }

  /** Returns a code and those that count the same, in the order that the kernel tries them. */
  List<Long> alternatives(Run run, long code, boolean perTask) {
    List<Long> codes = new ArrayList<>();
    codes.add(code);
    if (twins.contains(code) && !(overlooked.contains(code) && run.holds(overlooks))) {
      addTwin(twins, code, codes);
    }
    // The latch is set whenever a task runs. A driver with no twins looks for no alternatives.
    if (perTask && !twins.isEmpty()) {
      for (long known : List.copyOf(codes)) {
        addTwin(RUN_LATCH_TWINS, known, codes);
      }
    }
    return codes;
  }

  private static void addTwin(List<Long> pairs, long code, List<Long> codes) {
    int index = pairs.indexOf(code);
    if (index >= 0) {
      codes.add(pairs.get(index ^ 1));
    }
  }
}
