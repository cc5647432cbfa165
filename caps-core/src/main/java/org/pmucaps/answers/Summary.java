package org.pmucaps.answers;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Prediction;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Verdict;

/**
 * One answer for a whole session.
 *
 * @param likely for an unknown outcome, the likelier one
 * @param errno that of the first refusal, if it has one
 * @param causes each finding once, the gravest first
 * @param opened the names of the events that open
 */
public record Summary(
    Verdict.Outcome outcome,
    Optional<Verdict.Outcome> likely,
    @Nullable Errno errno,
    List<Cause> causes,
    List<Verdict.Missing> missing,
    List<String> opened) {
  private static final String ANY_EVENT = "{}";

  /**
   * What one rule finds in a session.
   *
   * @param group the events of the first request that has the finding, which its index is into
   * @param events all that it concerns
   * @param names their names, each once
   */
  public record Cause(Finding finding, List<Event> group, List<Event> events, List<String> names) {}

  /** A session fails if an open does, or what has to follow one. */
  public static Verdict.Outcome outcomeOf(List<? extends Verdict> verdicts) {
    if (verdicts.stream().anyMatch(Summary::fails)) {
      return Verdict.Outcome.REFUSED;
    }
    return verdicts.stream().allMatch(Verdict::accepted)
        ? Verdict.Outcome.ACCEPTED
        : Verdict.Outcome.UNKNOWN;
  }

  public static boolean fails(Verdict verdict) {
    return verdict.outcome() == Verdict.Outcome.REFUSED
        || verdict.findings().stream()
            .anyMatch(finding -> finding.severity() == Finding.Severity.ERROR);
  }

  /** Sums up the verdicts of a session, with all their findings. */
  public static Summary of(List<? extends Verdict> verdicts) {
    return of(
        verdicts,
        verdicts.stream()
            .flatMap(
                verdict ->
                    verdict.findings().stream()
                        .map(finding -> new Sighting(finding, verdict.request().events())))
            .toList());
  }

  static Summary of(List<? extends Verdict> verdicts, List<Sighting> sightings) {
    Map<List<String>, List<Sighting>> byCause =
        sightings.stream()
            .collect(
                Collectors.groupingBy(
                    one -> key(one.finding), LinkedHashMap::new, Collectors.toList()));
    Names names =
        new Names(
            Stream.concat(
                    verdicts.stream().flatMap(verdict -> verdict.request().events().stream()),
                    sightings.stream().map(Sighting::event))
                .toList());
    List<Cause> causes =
        byCause.values().stream()
            .filter(
                all ->
                    all.get(0).finding.severity() == Finding.Severity.ERROR
                        || verdicts.size() == 1
                        || !all.stream().map(Sighting::event).allMatch(EventNames::isDummy))
            .map(all -> cause(all, names))
            .sorted(Comparator.comparing(cause -> cause.finding().severity()))
            .toList();
    Errno errno =
        Stream.concat(
                verdicts.stream()
                    .filter(verdict -> verdict.outcome() == Verdict.Outcome.REFUSED)
                    .limit(1)
                    .flatMap(verdict -> verdict.errno().stream()),
                causes.stream()
                    .filter(cause -> cause.finding().severity() == Finding.Severity.ERROR)
                    .limit(1)
                    .map(cause -> cause.finding().errno())
                    .filter(Objects::nonNull))
            .findFirst()
            .orElse(null);
    List<Event> open =
        verdicts.stream()
            .filter(verdict -> verdict.accepted() && !fails(verdict))
            .flatMap(verdict -> verdict.request().events().stream())
            .filter(event -> !EventNames.isDummy(event))
            .toList();
    Verdict.Outcome outcome = outcomeOf(verdicts);
    return new Summary(
        outcome,
        outcome == Verdict.Outcome.UNKNOWN ? Prediction.likelyOf(verdicts) : Optional.empty(),
        errno,
        causes,
        verdicts.stream()
            .sorted(Comparator.comparing(Verdict::accepted))
            .flatMap(verdict -> verdict.missing().stream())
            .distinct()
            .toList(),
        names.of(open));
  }

  Summary expecting(Optional<Verdict.Outcome> other) {
    return new Summary(outcome, other, errno, causes, missing, opened);
  }

  public List<Cause> errors() {
    return causes.stream()
        .filter(cause -> cause.finding().severity() == Finding.Severity.ERROR)
        .toList();
  }

  /** Returns what two findings share if they are one cause. */
  public static List<String> key(Finding finding) {
    // A finding with no evidence, such as that of a missing event, is all in its message.
    boolean ownWords =
        finding.blamed().isEmpty() && finding.evidence().isEmpty() && finding.errno() == null;
    return List.of(finding.rule(), finding.severity().name(), ownWords ? finding.message() : "");
  }

  private static Cause cause(List<Sighting> sightings, Names names) {
    List<Sighting> own =
        sightings.stream().filter(one -> !EventNames.isDummy(one.event())).toList();
    List<Sighting> all = own.isEmpty() ? sightings : own;
    Finding first = all.get(0).finding;
    List<Event> events = all.stream().map(Sighting::event).toList();
    String message = first.message();
    if (!all.stream().allMatch(one -> one.finding.message().equals(first.message()))) {
      List<String> each = names.of(events);
      String general = all.get(0).about(ANY_EVENT);
      boolean alike = all.stream().allMatch(one -> one.about(ANY_EVENT).equals(general));
      String those =
          message.startsWith(EventNames.of(events.get(0)))
              ? "each of these events"
              : each.size() > 2 ? "these events" : String.join(" or ", each);
      message =
          alike
              ? all.get(0).about(those)
              : message + (each.size() > 1 ? "; and likewise for the others" : "");
    }
    return new Cause(
        new Finding(
            first.rule(),
            first.severity(),
            first.errno(),
            first.event(),
            message,
            first.blamed(),
            first.evidence()),
        all.get(0).group,
        events,
        names.of(events));
  }

  /** A finding, and the events that its index is into. */
  record Sighting(Finding finding, List<Event> group) {
    Event event() {
      return group.get(Math.max(0, Math.min(finding.event(), group.size() - 1)));
    }

    String about(String others) {
      return finding.message().replace(EventNames.of(event()), others);
    }
  }

  /** One name may stand for an event on each kind of core. The PMU is named where that matters. */
  private record Names(Map<String, Set<String>> pmusByName) {
    Names(List<Event> events) {
      this(pmus(events));
    }

    List<String> of(List<Event> events) {
      List<String> names = new ArrayList<>();
      pmus(events)
          .forEach(
              (name, pmus) ->
                  names.add(
                      pmus.equals(pmusByName.get(name))
                          ? name
                          : name + " on " + String.join(" and ", pmus)));
      return names;
    }

    private static Map<String, Set<String>> pmus(List<Event> events) {
      Map<String, Set<String>> pmus = new LinkedHashMap<>();
      for (Event event : events) {
        Set<String> own = pmus.computeIfAbsent(EventNames.of(event), name -> new TreeSet<>());
        Optional.ofNullable(event.pmu()).ifPresent(own::add);
      }
      return pmus;
    }
  }
}
