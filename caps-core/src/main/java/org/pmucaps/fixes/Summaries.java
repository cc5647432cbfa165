package org.pmucaps.fixes;

import java.util.ArrayList;
import java.util.List;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.input.events.MaskNames;
import org.pmucaps.model.Field;
import org.pmucaps.text.Numbers;

/** Words for changes whose rule gives none. */
final class Summaries {
  private Summaries() {}

  /** Describes a repair's edits. Privilege and settings are described once, for the whole fix. */
  static String of(Repair repair) {
    List<String> parts = new ArrayList<>();
    for (Repair.Edit edit : repair.edits()) {
      Field field = edit.bits().field();
      boolean whole = edit.bits().mask() == field.max();
      String name =
          whole
              ? field.cName()
              : MaskNames.of(field)
                      .map(mask -> mask.format(edit.bits().mask()))
                      .orElse("bits " + Numbers.hex(edit.bits().mask()))
                  + " in "
                  + field.cName();
      parts.add(
          edit.value() == 0
              ? "clear " + name
              : "set " + name + " to " + Long.toUnsignedString(edit.value()));
    }
    for (String argument : List.of("pid", "cpu", "flags")) {
      if (repair.arguments().containsKey(argument)) {
        parts.add("pass " + repair.arguments().get(argument) + " as " + argument);
      }
    }
    if (!repair.addLeader().isEmpty()) {
      parts.add("make " + repair.addLeader() + " the leader");
    }
    if (!repair.replace().isEmpty()) {
      parts.add("count " + repair.replace() + " instead");
    }
    parts.add(
        switch (repair.spec().regrouping()) {
          case NONE -> "";
          case SPLIT, HALVE -> "split the group";
          case DETACH -> "open event " + repair.event() + " outside the group";
          case LEAD -> "make event " + repair.event() + " the leader";
          case DROP -> "drop event " + repair.event();
        });
    parts.remove("");
    return String.join(", ", parts);
  }
}
