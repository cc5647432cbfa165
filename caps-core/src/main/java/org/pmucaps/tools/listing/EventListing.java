package org.pmucaps.tools.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.facts.Tracepoints;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.machine.Alias;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Access;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.text.Glob;
import org.pmucaps.text.SafeText;

/**
 * A machine's events, each with how it opens for one caller. Nothing is opened to find that out.
 *
 * @param paranoid the level that was assumed, or null if it is unknown
 * @param notes what is left out, and why
 */
public record EventListing(
    Caller caller, @Nullable Integer paranoid, List<Row> rows, List<String> notes) {
  /** More than this would bury the other events. */
  private static final int MOST_TRACEPOINTS_UNASKED = 50;

  /**
   * Lists the events that match.
   *
   * @param pattern a kind, a part of a name, or a whole one with wildcards; empty for all
   */
  public static EventListing of(
      Checker checker,
      EventEncoder encoder,
      String pattern,
      @Nullable Caller caller,
      @Nullable Integer paranoid) {
    MachineSnapshot machine = encoder.machine();
    List<NamedEvent> tracepoints = Catalogue.tracepoints(machine).toList();
    boolean leftOut = pattern.isEmpty() && tracepoints.size() > MOST_TRACEPOINTS_UNASKED;
    Trials trials =
        new Trials(checker, encoder, caller == null ? machine.caller() : caller, paranoid);
    List<Row> rows =
        Stream.of(
                Catalogue.generic(),
                Catalogue.ofPmus(machine),
                leftOut ? Stream.<NamedEvent>empty() : tracepoints.stream())
            .flatMap(events -> events)
            .filter(event -> matches(pattern.toLowerCase(Locale.ROOT), event))
            .flatMap(event -> rows(event, trials).stream())
            .toList();
    Integer level =
        checker.spelledOut(Request.of(Attr.builder().build()).atParanoid(paranoid)).paranoid();
    List<String> notes = new ArrayList<>();
    if (rows.isEmpty()) {
      notes.add("no event matches " + SafeText.quoted(pattern));
    }
    if (leftOut) {
      notes.add(
          tracepoints.size() + " tracepoints are left out; the pattern 'tracepoint' lists them");
    } else if (Tracepoints.isUnreadable(machine) && (pattern.isEmpty() || rows.isEmpty())) {
      notes.add("the tracepoints could not be read; most machines show them to root alone");
    }
    return new EventListing(trials.caller(), level, rows, List.copyOf(notes));
  }

  private static boolean matches(String pattern, NamedEvent event) {
    if (event.kind().name().equalsIgnoreCase(pattern)) {
      return true;
    }
    List<String> names = new ArrayList<>(event.otherNames());
    names.add(event.name());
    Alias alias = event.alias();
    if (alias != null) {
      names.add(alias.name());
      event.pmus().forEach(pmu -> names.add(pmu.name() + "/" + alias.name() + "/"));
    }
    return names.stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .anyMatch(
            name -> Glob.isPattern(pattern) ? Glob.matches(pattern, name) : name.contains(pattern));
  }

  /** A generic event gets a row for each kind of core, but only if their answers differ. */
  private static List<Row> rows(NamedEvent event, Trials trials) {
    List<Row> rows = rows(event, trials, 0);
    if (!event.parameters().isEmpty() && rows.get(0).opening.access() == Access.NOT_SUPPORTED) {
      rows = rows(event, trials, 1);
      Opening opening = rows.get(0).opening;
      if (opening.access() == Access.NOT_SUPPORTED) {
        return List.of(
            new Row(
                event,
                "",
                new Opening(
                    Access.UNKNOWN,
                    "depends on its parameters; with 1 for each, " + opening.detail())));
      }
    }
    boolean alike = rows.stream().map(row -> row.opening.access()).distinct().count() == 1;
    return alike ? List.of(new Row(event, "", rows.get(0).opening)) : rows;
  }

  private static List<Row> rows(NamedEvent event, Trials trials, int parameter) {
    List<List<Event>> groups;
    try {
      groups = trials.encoder().encode(event.sample(parameter));
    } catch (InputException e) {
      // sysfs allows names that perf's syntax does not.
      return List.of(
          new Row(event, "", new Opening(Access.UNKNOWN, "no event string can name it")));
    }
    return groups.stream()
        .flatMap(List::stream)
        .map(each -> new Row(event, Objects.requireNonNullElse(each.pmu(), ""), trials.of(each)))
        .toList();
  }

  /**
   * One event and its answer.
   *
   * @param core the core PMU that the answer is for; empty if it holds for all
   */
  public record Row(NamedEvent event, String core, Opening opening) {
    /** Returns the event string. */
    public String name() {
      return core.isEmpty() ? event.name() : core + "/" + event.name() + "/";
    }
  }
}
