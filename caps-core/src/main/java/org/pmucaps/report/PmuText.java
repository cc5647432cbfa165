package org.pmucaps.report;

import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Objects;
import java.util.stream.Collectors;
import org.pmucaps.machine.CpuSet;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsFormat;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Field;
import org.pmucaps.tools.overview.PmuKind;

/** One kind of PMU in full, with the bit layout of each config word. */
public final class PmuText {
  private static final int MOST_CANDIDATES = 3;
  private static final int MOST_EVENTS = 60;
  private static final int WIDEST_CPU_LIST = 16;

  private PmuText() {}

  public static void print(Printer out, List<PmuKind> kinds) {
    for (int i = 0; i < kinds.size(); i++) {
      if (i > 0) {
        out.line();
      }
      print(out, kinds.get(i));
    }
  }

  private static void print(Printer out, PmuKind kind) {
    SysfsPmu pmu = kind.first();
    out.line(Text.of(Style.STRONG, title(kind)).add(": " + kind.description().about()));
    TextTable table = new TextTable().row("type", types(kind));
    if (pmu.alias() != null) {
      table.row("alias", pmu.alias());
    }
    if (!cpus(kind).isEmpty()) {
      table.row(pmu.cpus() != null ? "cpus" : "cpumask", allCpus(kind));
    }
    kind.description()
        .facts()
        .forEach((name, fact) -> table.row(name, value(fact), evidence(fact)));
    table.print(out, "  ");
    pmu.formats().values().stream()
        .map(SysfsFormat::field)
        .distinct()
        .sorted()
        .forEach(word -> printLayout(out, pmu, word));
    printPeculiarities(out, List.of(kind));
    printList(
        out,
        "Capabilities",
        pmu.caps().entrySet().stream().map(cap -> cap.getKey() + "=" + cap.getValue()).toList());
    printList(out, "Events", List.copyOf(pmu.events().keySet()));
  }

  /** Draws a row of bits for each term, as terms may overlap; only the half in use is drawn. */
  private static void printLayout(Printer out, SysfsPmu pmu, Field word) {
    List<SysfsFormat> formats =
        pmu.formats().values().stream()
            .filter(format -> format.field() == word)
            .sorted(Comparator.comparingInt(format -> Long.numberOfTrailingZeros(format.mask())))
            .toList();
    int bits =
        formats.stream().allMatch(format -> format.mask() >>> Integer.SIZE == 0)
            ? Integer.SIZE
            : Long.SIZE;
    StringBuilder ruler = new StringBuilder();
    for (int top = bits - 1; top > 0; top -= Byte.SIZE) {
      String number = Integer.toString(top);
      ruler
          .append(number)
          .append(top < Byte.SIZE ? "      0" : " ".repeat(Byte.SIZE + 1 - number.length()));
    }
    TextTable table =
        new TextTable()
            .row(Text.of(Style.STRONG, word.cName()), Text.of(Style.FAINT, ruler.toString()));
    for (SysfsFormat format : formats) {
      table.row(
          "  " + format.name(),
          row(format.mask(), bits),
          format.layout().substring(word.cName().length() + 1));
    }
    out.line();
    table.print(out);
  }

  private static Text row(long mask, int bits) {
    Text row = Text.EMPTY;
    for (int bit = bits - 1; bit >= 0; bit--) {
      row = (mask >>> bit & 1) != 0 ? row.add(Style.NOTE, "#") : row.add(Style.FAINT, ".");
      row = bit > 0 && bit % Byte.SIZE == 0 ? row.add(" ") : row;
    }
    return row;
  }

  /** Prints the fixed fields and the formats that depend on the machine, where there are any. */
  static void printPeculiarities(Printer out, List<PmuKind> kinds) {
    if (kinds.stream().anyMatch(kind -> !kind.description().fixed().isEmpty())) {
      heading(out, "Fixed fields");
      TextTable table = new TextTable();
      for (PmuKind kind : kinds) {
        kind.description()
            .fixed()
            .forEach(
                (field, fact) ->
                    table.row(kind.name(), field.cName() + " = " + value(fact), evidence(fact)));
      }
      table.print(out, "  ");
    }
    if (kinds.stream().anyMatch(kind -> !kind.description().formatNotes().isEmpty())) {
      heading(out, "Dynamic formats");
      TextTable table = new TextTable();
      for (PmuKind kind : kinds) {
        kind.description()
            .formatNotes()
            .forEach(
                (term, note) -> {
                  SysfsFormat format = kind.first().formats().get(term);
                  table.row(
                      kind.name() + "/" + term + "/", format == null ? "" : format.layout(), note);
                });
      }
      table.print(out, "  ");
    }
  }

  private static void printList(Printer out, String title, List<String> items) {
    if (!items.isEmpty()) {
      heading(out, title);
      String rest =
          items.size() > MOST_EVENTS ? ", and " + (items.size() - MOST_EVENTS) + " more" : "";
      out.paragraph(
          Text.of("  "),
          items.stream().limit(MOST_EVENTS).collect(Collectors.joining(", ")) + rest);
    }
  }

  static void heading(Printer out, String title) {
    out.line();
    out.line(Text.of(Style.STRONG, title));
  }

  static String title(PmuKind kind) {
    return kind.name() + (kind.pmus().size() > 1 ? " (" + kind.pmus().size() + ")" : "");
  }

  static String types(PmuKind kind) {
    LongSummaryStatistics types =
        kind.pmus().stream().mapToLong(SysfsPmu::type).summaryStatistics();
    if (types.getMin() == SysfsPmu.NO_TYPE) {
      return "?";
    }
    return types.getMin() + (types.getMax() > types.getMin() ? ".." + types.getMax() : "");
  }

  /** Returns the CPUs that a kind's files name, or their count if the list is long. */
  static String cpus(PmuKind kind) {
    CpuSet cpus = allCpus(kind);
    return cpus.toString().length() > WIDEST_CPU_LIST ? cpus.size() + " CPUs" : cpus.toString();
  }

  private static CpuSet allCpus(PmuKind kind) {
    return kind.pmus().stream()
        .map(SysfsPmu::ownCpus)
        .filter(Objects::nonNull)
        .reduce(CpuSet.parse(""), CpuSet::union);
  }

  /** Returns a fact's value, or the few values that it can have. */
  static String value(FactValue fact) {
    if (fact.values().isEmpty() || fact.values().size() > MOST_CANDIDATES) {
      return "unknown";
    }
    return fact.values().stream().map(String::valueOf).collect(Collectors.joining(" or "));
  }

  /** Returns a fact's name without its driver's prefix, as words. */
  static String label(String fact) {
    return fact.substring(fact.lastIndexOf('.') + 1).replace('_', ' ');
  }

  private static Text evidence(FactValue fact) {
    String origin = fact.isKnown() ? "" : "not known: ";
    return Text.of(Style.FAINT, origin + fact.evidence().replace(SysfsPmu.DEVICES + "/", ""));
  }
}
