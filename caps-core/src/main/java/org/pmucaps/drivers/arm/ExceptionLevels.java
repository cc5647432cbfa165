package org.pmucaps.drivers.arm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.machine.FactValue;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;

/**
 * What the exclude flags make a PMUv3 count, which depends on the level that the kernel runs at.
 */
record ExceptionLevels(Binding binding) {
  private static final List<Field> FLAGS =
      List.of(
          Field.EXCLUDE_USER,
          Field.EXCLUDE_KERNEL,
          Field.EXCLUDE_HV,
          Field.EXCLUDE_HOST,
          Field.EXCLUDE_GUEST);

  Map<Field, FactValue> fixedFields() {
    return level().is(2) && binding.fact("kernel.arm_ignores_exclude_hv").fact().is(true)
        ? Map.of(
            Field.EXCLUDE_HV,
            FactValue.inferred(1, "the kernel runs at EL2, so exclude_kernel governs that level"))
        : Map.of();
  }

  List<String> counted(OpenEvent event) {
    Attr asked = event.asked().attr();
    FactValue tellsGuests = binding.fact("kernel.arm_guest_filter").fact();
    boolean sided = asked.has(Field.EXCLUDE_HOST) || asked.has(Field.EXCLUDE_GUEST);
    if (!level().isKnown()
        || !FLAGS.stream().allMatch(asked::knows)
        || (sided && !tellsGuests.isKnown())) {
      return List.of();
    }
    boolean machine = !(tellsGuests.is(true) && event.has(Field.EXCLUDE_HOST));
    boolean guests = !(tellsGuests.is(true) && event.has(Field.EXCLUDE_GUEST));
    boolean kernel = !event.has(Field.EXCLUDE_KERNEL);
    String side = machine == guests ? "" : machine ? "host " : "guest ";
    List<String> levels = new ArrayList<>();
    if ((machine || guests) && !event.has(Field.EXCLUDE_USER)) {
      levels.add("EL0 (" + side + "user space)");
    }
    if (level().is(2)) {
      if (kernel && guests) {
        levels.add("EL1 (guest kernels)");
      }
      if (kernel && machine) {
        levels.add("EL2 (kernel and hypervisor)");
      }
    } else {
      if (kernel && (machine || guests)) {
        levels.add("EL1 (" + side + "kernel)");
      }
      if (machine
          && !event.has(Field.EXCLUDE_HV)
          && !binding.fact(MachineFact.CPU_GUEST.id()).fact().is(true)) {
        levels.add("EL2 (hypervisor)");
      }
    }
    return levels.isEmpty() ? List.of("nothing") : List.copyOf(levels);
  }

  private FactValue level() {
    return binding.fact(MachineFact.KERNEL_EL.id()).fact();
  }
}
