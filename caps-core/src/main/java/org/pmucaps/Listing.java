package org.pmucaps;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Access;
import org.pmucaps.model.EventKind;
import org.pmucaps.tools.listing.EventListing;

/**
 * A machine's events, each with how it opens for one caller: what {@code pmucaps list} prints. It
 * is immutable.
 */
public final class Listing {
  final EventListing listing;

  Listing(EventListing listing) {
    this.listing = listing;
  }

  /** Returns the generic events, then those that PMUs name, then tracepoints. */
  public List<Entry> entries() {
    return listing.rows().stream().map(Entry::new).toList();
  }

  /** Returns what is left out, and why. */
  public List<String> notes() {
    return listing.notes();
  }

  @Override
  public String toString() {
    return entries().toString();
  }

  /** One event. A generic one has an entry for each kind of core, if their answers differ. */
  public static final class Entry {
    private final EventListing.Row row;

    private Entry(EventListing.Row row) {
      this.row = row;
    }

    /** Returns the event in perf's syntax. */
    public String name() {
      return row.name();
    }

    /** Returns the other names of a generic event. */
    public List<String> otherNames() {
      return row.event().otherNames();
    }

    /** Returns where its name comes from. */
    public EventKind kind() {
      return row.event().kind();
    }

    /** Returns how it opens. */
    public Access access() {
      return row.opening().access();
    }

    /** Returns what stands in the way, or misleads once it is open; empty if nothing does. */
    public String detail() {
      return row.opening().detail();
    }

    /** Returns the PMUs that name it; none if the kernel chooses. */
    public List<String> pmus() {
      return row.event().pmus().stream().map(SysfsPmu::name).toList();
    }

    /** Returns its terms, unit and scale, if a PMU names it. */
    public Optional<Pmu.NamedEvent> definition() {
      return Optional.ofNullable(row.event().alias()).map(Pmu.NamedEvent::new);
    }

    /** Returns the terms that the user has to fill in. */
    public List<String> parameters() {
      return row.event().parameters();
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Entry that && row.equals(that.row);
    }

    @Override
    public int hashCode() {
      return name().hashCode();
    }

    @Override
    public String toString() {
      return name() + ": " + access();
    }
  }
}
