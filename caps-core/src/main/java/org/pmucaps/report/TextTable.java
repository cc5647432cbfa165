package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;

/** Rows in left-aligned columns. A cell is a {@link Text}, or anything that has a toString. */
public final class TextTable {
  private static final int GAP = 2;

  /** One odd name must not push every other row off the screen. */
  private static final int WIDEST_COLUMN = 60;

  private final List<List<Text>> rows = new ArrayList<>();
  private final List<Integer> widths = new ArrayList<>();

  /** Starts a table, with a heading if there are titles. */
  public TextTable(String... titles) {
    if (titles.length > 0) {
      row(List.of(titles).stream().map(title -> Text.of(Style.STRONG, title)).toArray());
    }
  }

  public TextTable row(Object... cells) {
    List<Text> row = new ArrayList<>();
    for (Object cell : cells) {
      Text text = cell instanceof Text styled ? styled : Text.of(cell.toString());
      if (row.size() == widths.size()) {
        widths.add(0);
      }
      if (text.width() <= WIDEST_COLUMN) {
        widths.set(row.size(), Math.max(widths.get(row.size()), text.width()));
      }
      row.add(text);
    }
    rows.add(row);
    return this;
  }

  public void print(Printer out) {
    print(out, "");
  }

  public void print(Printer out, String indent) {
    for (List<Text> row : rows) {
      Text line = Text.of(indent);
      for (int column = 0; column < row.size(); column++) {
        Text cell = row.get(column);
        line = line.add(cell).add(" ".repeat(Math.max(0, widths.get(column) - cell.width()) + GAP));
      }
      out.line(line);
    }
  }
}
