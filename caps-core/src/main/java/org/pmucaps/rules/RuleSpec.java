package org.pmucaps.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Finding;

/** One check of the kernel, or one warning, as a rule file states it. */
public record RuleSpec(Table table) {
  private static final List<String> KEYS =
      List.of(
          "id",
          "stage",
          "when",
          "errno",
          "other_errnos",
          "severity",
          "harms_kernel",
          "message",
          "why",
          "help",
          "source",
          "cites",
          "blames",
          "fix",
          "fires",
          "silent");

  public String id() {
    return table.text("id");
  }

  public String stage() {
    return table.text("stage");
  }

  public String when() {
    return table.expression("when", "true");
  }

  /** Returns what the kernel answers, or null if the rule does not make the open fail. */
  public @Nullable Errno errno() {
    return table.has("errno") ? table.choice("errno", Errno.class) : null;
  }

  /** Returns what else the kernel may answer, where the files cannot tell which. */
  public List<Errno> otherErrnos() {
    List<Errno> others = new ArrayList<>();
    for (String name : table.texts("other_errnos")) {
      others.add(table.constant("other_errnos", name, Errno.class));
    }
    return others;
  }

  public Finding.Severity severity() {
    return table.has("severity")
        ? table.choice("severity", Finding.Severity.class)
        : Finding.Severity.ERROR;
  }

  /** Returns whether such a request can crash or hang a kernel, so that none is ever sent. */
  public boolean harmsKernel() {
    return table.flag("harms_kernel");
  }

  /** Returns the one-line message, in which an expression in braces stands for its value. */
  public String message() {
    return table.text("message");
  }

  public String why() {
    return prose(table.text("why", ""));
  }

  /** Returns what to do beyond the rule's repairs; empty if they say it all. */
  public String help() {
    return prose(table.text("help", ""));
  }

  /** Returns the kernel's file and function that the rule describes. */
  public String source() {
    return table.text("source", "");
  }

  /** Returns the facts to quote as evidence, besides those that the condition names. */
  public List<String> cites() {
    return table.texts("cites");
  }

  /** Returns the fields at fault, where they are not those that the condition names. */
  public List<String> blames() {
    return table.texts("blames");
  }

  public List<RepairSpec> repairs() {
    return table.tables("fix").stream().map(RepairSpec::new).toList();
  }

  public List<Example> fires() {
    return table.tables("fires").stream().map(Example::new).toList();
  }

  public List<Example> silent() {
    return table.tables("silent").stream().map(Example::new).toList();
  }

  void checkForm() {
    table.allowOnly(KEYS);
    if (!id().matches("[a-z0-9_]+(\\.[a-z0-9_-]+)+")) {
      throw table.error("an id has the form subject.what-is-wrong");
    }
    if (!table.has("when")) {
      throw table.error("when is missing");
    }
    if (errno() == null ? !table.has("severity") : severity() != Finding.Severity.ERROR) {
      throw table.error("a rule has an errno, if the open fails, or else a severity");
    }
    for (String key : List.of("stage", "message", "why", "help", "source")) {
      if (table.has(key) && table.text(key).isBlank()) {
        throw table.error(key + " is empty");
      }
    }
    repairs().forEach(RepairSpec::checkForm);
    Stream.concat(fires().stream(), silent().stream()).forEach(Example::checkForm);
  }

  /** Joins the lines of a text that the file wraps. */
  static String prose(String wrapped) {
    return wrapped.strip().replace('\n', ' ');
  }
}
