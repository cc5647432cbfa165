package org.pmucaps.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;

/**
 * One check of the kernel, or one warning, as a rule file states it. docs/writing-rules.md says
 * what each key means.
 *
 * @param where the file and the rule in it, for messages
 * @param errno what the kernel answers, or null if the rule does not make the open fail
 */
public record RuleSpec(
    String where,
    String id,
    String stage,
    String when,
    @Nullable Errno errno,
    List<Errno> otherErrnos,
    Finding.Severity severity,
    Kind kind,
    boolean harmsKernel,
    String message,
    String why,
    String help,
    String source,
    List<String> cites,
    List<String> blames,
    List<RepairSpec> repairs,
    List<Example> fires,
    List<Example> silent) {
  private static final List<String> KEYS =
      Table.keys(
          "id stage when errno other_errnos severity kind harms_kernel message why help source cites blames fix fires silent");

  static RuleSpec of(Table table) {
    List<Errno> others =
        table.texts("other_errnos").stream()
            .map(name -> table.constant("other_errnos", name, Errno.class))
            .toList();
    return new RuleSpec(
        table.where(),
        table.text("id"),
        table.text("stage"),
        table.expression("when", "false"),
        table.has("errno") ? table.constant("errno", table.text("errno"), Errno.class) : null,
        others,
        table.choice("severity", Finding.Severity.ERROR),
        table.choice(
            "kind", table.text("stage").equals("machine.missing") ? Kind.CAUSE : Kind.PLAIN),
        table.flag("harms_kernel"),
        table.text("message"),
        table.prose("why"),
        table.prose("help"),
        table.text("source", ""),
        table.texts("cites"),
        table.texts("blames"),
        table.lazily("fix", RepairSpec::of),
        table.lazily("fires", Example::of),
        table.lazily("silent", Example::of));
  }

  static void checkForm(Table table) {
    table.allowOnly(KEYS);
    RuleSpec rule = of(table);
    if (!rule.id.matches("[a-z0-9_]+(\\.[a-z0-9_-]+)+")) {
      throw table.error("an id has the form subject.what-is-wrong");
    }
    if (!table.has("when") && rule.kind != Kind.BUILT_IN) {
      throw table.error("when is missing");
    }
    if (rule.errno == null ? !table.has("severity") : rule.severity != Finding.Severity.ERROR) {
      throw table.error("a rule has an errno, if the open fails, or else a severity");
    }
    for (String key : Table.keys("stage message why help source")) {
      if (table.has(key) && table.text(key).isBlank()) {
        throw table.error(key + " is empty");
      }
    }
    table.tables("fix").forEach(RepairSpec::checkForm);
    table.tables("fires").forEach(Example::checkForm);
    table.tables("silent").forEach(Example::checkForm);
  }

  /** What a finding is about, where fixes or plans act on that. */
  public enum Kind {
    PLAIN,
    /** The group does not fit its counters. */
    NEVER_RUNS,
    /** A task is counted on only one kind of core. */
    ONE_KIND_OF_CORE,
    /** Groups take turns on the counters, which a plan's passes end. */
    MULTIPLEXING,
    /** Taking turns ruins the counts, so passes are the only fix. */
    ROTATION,
    /** It says what lies behind a refusal, so it is shown wherever that is. */
    CAUSE,
    /** pmucaps itself raises the finding, and the rule only describes it. */
    BUILT_IN
  }
}
