package org.pmucaps.report;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.tools.compare.Aspect;
import org.pmucaps.tools.compare.Cell;
import org.pmucaps.tools.compare.Change;
import org.pmucaps.tools.compare.Difference;
import org.pmucaps.tools.compare.Label;

/** Two machines' differences for people. An exclamation mark leads those that break something. */
public record DifferenceText(Difference difference, RuleBook book, Printer out) {
  public void print(String first, String second, List<Change> shown) {
    new TextTable()
        .row(heading("A", first, difference.first()))
        .row(heading("B", second, difference.second()))
        .print(out);
    TextTable changes = new TextTable();
    for (Change change : shown) {
      if (change.kind() != Aspect.Kind.TYPE) {
        changes.row(
            mark(change.isBreaking()),
            Labels.word(change.kind()).replace('_', ' '),
            subject(change),
            what(change, book));
      }
    }
    List<String> types =
        shown.stream()
            .filter(change -> change.kind() == Aspect.Kind.TYPE)
            .map(change -> subject(change) + " " + what(change, book))
            .toList();
    if (!shown.isEmpty()) {
      out.line();
      changes.print(out);
    }
    if (!types.isEmpty()) {
      out.paragraph(
          Text.of(Style.NOTE, "note").add(": "),
          "type numbers differ, as they may after any boot: " + String.join(", ", types));
    }
    if (!difference.requests().isEmpty()) {
      printRequests();
    }
    out.line();
    long count = difference.differences();
    out.line(
        Text.of(
            Style.STRONG,
            count == 0
                ? "no difference in meaning"
                : count
                    + (count == 1 ? " difference, " : " differences, ")
                    + difference.breaking()
                    + " breaking"));
  }

  private static Object[] heading(String letter, String name, Label label) {
    return new Object[] {
      Text.of(Style.STRONG, letter),
      name,
      label.arch(),
      "Linux " + label.kernel(),
      label.cpu(),
      "default caller " + TargetText.name(label.caller())
    };
  }

  private void printRequests() {
    TextTable table = new TextTable(" ", "request", "A", "B");
    for (Difference.Pair pair : difference.requests()) {
      table.row(
          mark(pair.isBreaking()),
          pair.request(),
          Labels.cell(pair.before()),
          Labels.cell(pair.after()));
    }
    out.line();
    table.print(out);
    for (Difference.Pair pair : difference.requests()) {
      printReason(pair.request() + " on A", pair.before());
      printReason(pair.request() + " on B", pair.after());
    }
  }

  private void printReason(String place, @Nullable Cell cell) {
    if (cell != null && cell.reason() != null) {
      out.paragraph(Labels.detail(place), Labels.reason(cell));
    }
  }

  private static Text mark(boolean breaking) {
    return Text.of(Style.ERROR, breaking ? "!" : " ");
  }

  static String subject(Change change) {
    List<String> pmus = change.pmus();
    String owner =
        pmus.size() > 2
            ? pmus.get(0) + " and " + (pmus.size() - 1) + " like it"
            : String.join(", ", pmus);
    return owner + (owner.isEmpty() || change.name().isEmpty() ? "" : "/") + change.name();
  }

  static String what(Change change, RuleBook book) {
    if (change.kind() == Aspect.Kind.TYPE) {
      return change.before() + " -> " + change.after();
    } else if (change.kind() == Aspect.Kind.RULE) {
      return (change.how() == Change.How.CAME ? "begins to apply" : "ceases to apply")
          + book.rule(change.name())
              .map(rule -> ": " + RuleReport.inWords(rule.message()))
              .orElse("");
    } else if (change.kind() == Aspect.Kind.FACT && book.behaviourNames().contains(change.name())) {
      String where =
          change.how() == Change.How.NOTE
              ? change.before() + " on A, " + change.after() + " on B"
              : "true".equals(change.after()) ? "only on B" : "only on A";
      return where + ": " + book.behaviour(change.name()).about().replace('\n', ' ');
    }
    String how = Labels.word(change.how());
    if (change.how() == Change.How.CAME || change.how() == Change.How.WENT) {
      String value = change.before() != null ? change.before() : change.after();
      return value == null ? how : how + ": " + value;
    }
    return how
        + ": "
        + Objects.toString(change.before(), "unknown")
        + " -> "
        + Objects.toString(change.after(), "unknown");
  }
}
