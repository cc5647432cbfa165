package org.pmucaps.report;

import org.pmucaps.machine.Alias;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.tools.listing.EventListing;
import org.pmucaps.tools.listing.NamedEvent;

/** A row of {@code list --json}. */
public final class ListingJson {
  private ListingJson() {}

  public static JsonWriter of(EventListing.Row row) {
    NamedEvent event = row.event();
    JsonWriter json =
        new JsonWriter()
            .beginObject()
            .put("name", row.name())
            .word("kind", event.kind())
            .word("opens", row.opening().access());
    if (!row.opening().detail().isEmpty()) {
      json.put("detail", row.opening().detail());
    }
    if (!event.otherNames().isEmpty()) {
      json.strings("other_names", event.otherNames());
    }
    Alias alias = event.alias();
    if (alias != null) {
      json.strings("pmus", event.pmus().stream().map(SysfsPmu::name).toList())
          .put("terms", alias.terms());
      if (alias.unit() != null) {
        json.put("unit", alias.unit());
      }
      if (alias.scale() != null) {
        json.put("scale", alias.scale());
      }
      if (!event.parameters().isEmpty()) {
        json.strings("parameters", event.parameters());
      }
    }
    return json.endObject();
  }
}
