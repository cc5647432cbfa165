package org.pmucaps.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.pmucaps.machine.Alias;
import org.pmucaps.model.Access;
import org.pmucaps.model.EventKind;
import org.pmucaps.tools.listing.EventListing;
import org.pmucaps.tools.listing.NamedEvent;
import org.pmucaps.tools.listing.Opening;

/** A machine's events, in a table for each kind. */
public final class ListingText {
  private ListingText() {}

  public static void print(EventListing listing, Printer out) {
    out.line("For " + TargetText.caller(listing.caller(), listing.paranoid()) + ":");
    Map<EventKind, List<EventListing.Row>> kinds =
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
      Opening opening = row.opening();
      // Compare reasons without the event's name, so that a repeated one is printed once.
      String reason = opening.detail().replace(row.event().name(), "");
      List<String> remarks = about(row.event());
      if (!reason.isEmpty()) {
        remarks.add(reason.equals(previous) ? "likewise" : opening.detail());
      }
      previous = reason;
      table.row(
          name(row),
          Text.of(style(opening.access()), words(opening.access())),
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

  private static Style style(Access access) {
    return access.compareTo(Access.NEEDS_PRIVILEGE) < 0
        ? Style.GOOD
        : access == Access.NOT_SUPPORTED ? Style.FAINT : Style.WARNING;
  }

  private static String title(EventKind kind) {
    return switch (kind) {
      case HARDWARE -> "Hardware events";
      case CACHE -> "Cache events";
      case SOFTWARE -> "Software events";
      case SYSFS -> "Events that the PMUs name";
      case VENDOR -> "Events that the vendor names";
      case TRACEPOINT -> "Tracepoints";
    };
  }

  private static String words(Access access) {
    return switch (access) {
      case CPU_WIDE_ONLY -> "CPU-wide only";
      case SAMPLING_ONLY -> "only for sampling";
      case IN_GROUP_ONLY -> "only in a group";
      default -> Labels.word(access).replace('_', ' ');
    };
  }
}
