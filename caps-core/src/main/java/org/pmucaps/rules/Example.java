package org.pmucaps.rules;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;

/**
 * A session on a captured machine, for which a rule fires or stays silent.
 *
 * @param machine the name of the capture
 * @param assumptions each {@code FACT=VALUE}
 * @param lists the events that are already open, and last the example's own
 * @param description the example on one line, without its machine
 */
public record Example(
    String machine,
    List<String> assumptions,
    List<Events> lists,
    Session.Options options,
    String description) {
  private static final List<String> KEYS =
      Table.keys(
          "machine events set repeat earlier pid cpu flags target caller paranoid assume mmap_pages aux_pages bpf_counters");

  static Example of(Table table) {
    List<Events> lists =
        Stream.concat(table.tables("earlier").stream(), Stream.of(table)).map(Events::of).toList();
    StringJoiner text = new StringJoiner(" ").add(lists.get(lists.size() - 1).text);
    for (String key : KEYS.subList(KEYS.indexOf("set"), KEYS.size())) {
      for (Object item : table.items(key)) {
        text.add(key.equals("set") || key.equals("assume") ? item.toString() : key + "=" + item);
      }
    }
    return new Example(
        table.text("machine"),
        table.texts("assume"),
        lists,
        new Session.Options(
            table.number("mmap_pages", 0),
            table.number("aux_pages", 0),
            table.flag("bpf_counters")),
        text.toString());
  }

  static void checkForm(Table table) {
    table.allowOnly(KEYS);
    if (table.text("machine").isBlank()) {
      throw table.error("machine is empty");
    }
  }

  /**
   * Events in perf's syntax, and how they are opened.
   *
   * @param placed whether pid and cpu are given; if not, each PMU has its usual target
   */
  public record Events(
      String text,
      List<String> settings,
      long repeat,
      boolean placed,
      int pid,
      int cpu,
      long flags,
      Request.Target target,
      Caller caller,
      int paranoid) {
    public static Events of(Table table) {
      return new Events(
          table.text("events", "task-clock"),
          table.texts("set"),
          table.number("repeat", 1),
          table.has("pid") || table.has("cpu"),
          (int) table.number("pid", -1),
          (int) table.number("cpu", -1),
          table.number("flags", 0),
          table.choice("target", Request.Target.OWN),
          table.caller("caller", "root"),
          (int) table.number("paranoid", 2));
    }
  }
}
