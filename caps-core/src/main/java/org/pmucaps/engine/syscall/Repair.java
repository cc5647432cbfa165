package org.pmucaps.engine.syscall;

import java.util.List;
import java.util.Map;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Field;
import org.pmucaps.rules.RepairSpec;
import org.pmucaps.rules.RuleSpec;

/**
 * One change that a rule offers for one event, with its values worked out. Nothing has checked yet
 * that it leads to a request that opens.
 *
 * @param arguments new values for any of pid, cpu, flags and paranoid
 * @param assumptions the facts that hold once the machine has been changed
 */
public record Repair(
    RuleSpec rule,
    int event,
    RepairSpec spec,
    String summary,
    List<Edit> edits,
    Map<String, Long> arguments,
    String addLeader,
    String replace,
    List<String> commands,
    Map<String, String> assumptions) {
  /** New values for some bits of a field. */
  public record Edit(Field.Bits bits, long value) {
    public Attr applyTo(Attr attr) {
      Field field = bits.field();
      long changed =
          (attr.get(field) & ~bits.mask()) | new SysfsFormat("", field, bits.mask()).deposit(value);
      Attr.Builder edited = attr.toBuilder().set(field, changed);
      return (changed == 0 ? edited : edited.growTo(field)).build();
    }
  }
}
