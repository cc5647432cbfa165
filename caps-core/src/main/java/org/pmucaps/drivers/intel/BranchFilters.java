package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.Table;

/** What each bit of branch_sample_type selects in the register that filters the branch records. */
final class BranchFilters {
  private static final List<String> FILTERS =
      List.of(
          "user",
          "kernel",
          "hv",
          "any",
          "any_call",
          "any_return",
          "ind_call",
          "abort_tx",
          "in_tx",
          "no_tx",
          "cond",
          "call_stack",
          "ind_jump",
          "call");
  private static final long NO_FLAGS_OR_CYCLES = 0b11L << 14;
  private static final long IN_USE = 1L << 63;
  private static final long NO_INFO = 1L << 62;

  private final long[] selections = new long[FILTERS.size()];
  private final BoundExpression hasInfo;

  BranchFilters(Binding binding, Table core) {
    hasInfo = binding.condition(core.expression("lbr_info", "false"));
    Table table = binding.book().table("intel.lbr." + core.text("lbr", "haswell"));
    table.allowOnly(FILTERS);
    List<String> kinds = new ArrayList<>();
    for (int filter = 0; filter < selections.length; filter++) {
      for (String kind : table.texts(FILTERS.get(filter))) {
        if (!kinds.contains(kind)) {
          kinds.add(kind);
        }
        selections[filter] |= 1L << kinds.indexOf(kind);
      }
    }
  }

  /** Returns a number, never 0, that two events have in common if they can share the register. */
  long selection(Run run, long filters) {
    long selection = IN_USE;
    for (int filter = 0; filter < selections.length; filter++) {
      selection |= (filters >>> filter & 1) * selections[filter];
    }
    boolean skipsInfo = (filters & NO_FLAGS_OR_CYCLES) == NO_FLAGS_OR_CYCLES && run.holds(hasInfo);
    return skipsInfo ? selection | NO_INFO : selection;
  }
}
