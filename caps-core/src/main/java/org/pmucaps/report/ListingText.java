package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.pmucaps.machine.Alias;
import org.pmucaps.tools.listing.Access;
import org.pmucaps.tools.listing.EventListing;
import org.pmucaps.tools.listing.NamedEvent;

/** A machine's events, in a table for each kind. */
public final class ListingText {
  private ListingText() {}

  public static void print(EventListing listing, Printer out) {
    out.line("For " + TargetText.caller(listing.caller(), listing.paranoid()) + ":");
    Map<NamedEvent.Kind, List<EventListing.Row>> kinds =
        listing.rows().stream()
            .collect(
                Collectors.groupingBy(
                    row -> row.event().kind(), TreeMap::new, Collectors.toList()));
    kinds.forEach(
        (kind, rows) -> {
          PmuText.heading(out, title(kind));
          table(rows).print(out, "  ");
        });
  }

  private static TextTable table(List<EventListing.Row> rows) {
    TextTable table = new TextTable();
    String previous = "";
    for (EventListing.Row row : rows) {
      Access access = row.access();
      // A reason that names its event is the same reason for the next.
      String reason = access.detail().replace(row.event().name(), "");
      List<String> remarks = about(row.event());
      if (!reason.isEmpty()) {
        remarks.add(reason.equals(previous) ? "likewise" : access.detail());
      }
      previous = reason;
      table.row(
          name(row),
          Text.of(style(access.way()), access.way().words()),
          String.join("; ", remarks));
    }
    return table;
  }

  private static String name(EventListing.Row row) {
    String name = row.name();
    List<String> parameters = row.event().parameters();
    return parameters.isEmpty()
        ? name
        : name.substring(0, name.length() - 1) + "," + String.join("=?,", parameters) + "=?/";
  }

  private static List<String> about(NamedEvent event) {
    List<String> parts = new ArrayList<>();
    event.otherNames().forEach(other -> parts.add("or " + other));
    if (event.pmus().size() > 1) {
      parts.add(event.pmus().size() + " PMUs");
    }
    Alias alias = event.alias();
    if (alias != null && alias.unit() != null) {
      parts.add("unit " + alias.unit());
    }
    if (alias != null && alias.scale() != null) {
      parts.add("scale " + alias.scale());
    }
    return parts;
  }

  private static Style style(Access.Way way) {
    return way.opens() ? Style.GOOD : way == Access.Way.NOT_SUPPORTED ? Style.FAINT : Style.WARNING;
  }

  private static String title(NamedEvent.Kind kind) {
    return switch (kind) {
      case HARDWARE -> "Hardware events";
      case CACHE -> "Cache events";
      case SOFTWARE -> "Software events";
      case SYSFS -> "Events that the PMUs name";
      case VENDOR -> "Events that the vendor names";
      case TRACEPOINT -> "Tracepoints";
    };
  }
}
