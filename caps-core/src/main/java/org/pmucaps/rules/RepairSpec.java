package org.pmucaps.rules;

import java.util.List;
import java.util.stream.Stream;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Fix;

/**
 * A rule's {@code fix}: one change that stops the rule from firing. Equal specs are the same way of
 * mending a request, whichever rules offer them.
 *
 * @param summary a template, as are addLeader, replace and each command; empty where there is none
 * @param assignments each {@code TARGET = EXPRESSION}, with those that {@code clear} stands for
 * @param assumptions each {@code FACT = EXPRESSION} that holds once the commands have run
 */
public record RepairSpec(
    Fix.Grade grade,
    String summary,
    String when,
    List<String> assignments,
    Whose whose,
    Caller grant,
    Regrouping regrouping,
    String addLeader,
    String replace,
    List<String> commands,
    List<String> assumptions) {
  private static final List<String> KEYS =
      Table.keys("grade summary when clear set on grant group add_leader replace commands assume");

  static RepairSpec of(Table table) {
    Stream<String> cleared = table.texts("clear").stream().map(target -> target + " = 0");
    return new RepairSpec(
        table.constant("grade", table.text("grade"), Fix.Grade.class),
        table.text("summary", ""),
        table.expression("when", "true"),
        Stream.concat(cleared, table.texts("set").stream()).toList(),
        table.choice("on", Whose.EVENT),
        table.caller("grant", "user"),
        table.choice("group", Regrouping.NONE),
        table.text("add_leader", ""),
        table.text("replace", ""),
        table.texts("commands"),
        table.texts("assume"));
  }

  static void checkForm(Table table) {
    table.allowOnly(KEYS);
    RepairSpec fix = of(table);
    if (fix.assignments.isEmpty()
        && fix.grant.equals(Caller.USER)
        && fix.regrouping == Regrouping.NONE
        && fix.addLeader.isEmpty()
        && fix.replace.isEmpty()
        && fix.assumptions.isEmpty()) {
      throw table.error("this fix changes nothing");
    }
    if (fix.grade != Fix.Grade.OTHER
        && (fix.regrouping == Regrouping.DROP || !fix.replace.isEmpty())
        && !table.has("summary")) {
      throw table.error(
          "a fix that drops or replaces an event has the grade other, or a summary that says why not");
    }
  }

  /** Whose attr a fix edits. */
  public enum Whose {
    EVENT,
    LEADER,
    GROUP
  }

  /** What a fix does with the event's place in its group. */
  public enum Regrouping {
    NONE,
    /** A new group starts at the event. */
    SPLIT,
    /** The group is cut in two, wherever that works. */
    HALVE,
    /** The event is opened alone, and the others stay together. */
    DETACH,
    /** The event becomes the leader. */
    LEAD,
    DROP
  }
}
