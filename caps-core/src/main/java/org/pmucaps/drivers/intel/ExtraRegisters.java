package org.pmucaps.drivers.intel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.rules.Table;

/**
 * The registers that take the config1 of some events. Events that run together can share one if
 * they want the same value in it.
 */
final class ExtraRegisters {
  static final String BRANCH_FILTER = "branch filter";

  private final EventTable<Register> table;
  private final List<Register> registers = new ArrayList<>();

  ExtraRegisters(Binding binding, Table core) {
    table = new EventTable<>(binding, core.tables("registers"), 0, this::read);
  }

  @Nullable Register of(Run run, long code) {
    return table.find(run, code);
  }

  /** Returns the kind of register that one of these events finds taken; empty if none does. */
  String taken(List<IntelEvent> events) {
    Map<String, Long> held = new HashMap<>();
    for (IntelEvent event : events) {
      boolean required = event.claim == IntelEvent.Claim.REQUIRED;
      Register register = event.register;
      if (register != null && !claim(held, register, event.config1)) {
        if (required) {
          return register.kind;
        }
      } else if (event.branchSelection != 0
          && !hold(held, BRANCH_FILTER, event.branchSelection)
          && required) {
        return BRANCH_FILTER;
      }
    }
    return "";
  }

  /** An event moves on to the next register of its kind, as long as that one can take the value. */
  private boolean claim(Map<String, Long> held, Register own, long value) {
    Register register = own;
    while (!hold(held, register.kind + register.number, value)) {
      register = next(register);
      if (register.number == own.number || (value & ~register.valid) != 0) {
        return false;
      }
    }
    return true;
  }

  private Register next(Register after) {
    Register first = after;
    for (Register register : registers) {
      if (register.kind.equals(after.kind)) {
        if (register.number == after.number + 1) {
          return register;
        }
        first = register.number < first.number ? register : first;
      }
    }
    return first;
  }

  private static boolean hold(Map<String, Long> held, String register, long value) {
    Long present = held.putIfAbsent(register, value);
    return present == null || present == value;
  }

  private Register read(Table row) {
    Register register =
        new Register(row.text("register"), (int) row.number("number", 0), row.number("valid"));
    registers.add(register);
    return register;
  }

  /**
   * One register, as an event uses it.
   *
   * @param number which of the registers of its kind it is
   * @param valid the bits that config1 may have
   */
  record Register(String kind, int number, long valid) {}
}
