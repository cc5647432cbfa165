package org.pmucaps.input.perfcmd;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.events.Selector;
import org.pmucaps.model.Event;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;

/** Finds out whether perf would have avoided a refusal by arranging a group in its own way. */
public final class Regrouped {
  private final EventEncoder encoder;
  private final Function<Request, Verdict> check;

  /** The requests of a list share its text, which is read once. */
  private final IdentityHashMap<String, AsPerf> byText = new IdentityHashMap<>();

  public Regrouped(EventEncoder encoder, Function<Request, Verdict> check) {
    this.encoder = encoder;
    this.check = check;
  }

  /** Returns a sentence with perf's groups, if they differ from the request's and all open. */
  public Optional<String> note(Request request) {
    Event.Source source = request.events().get(0).source();
    if (source == null) {
      return Optional.empty();
    }
    Map<Integer, List<Event>> own =
        request.events().stream()
            .filter(event -> event.source() != null)
            .collect(Collectors.groupingBy(Regrouped::start));
    List<List<Event>> groups = new ArrayList<>();
    for (List<Selector> group :
        byText.computeIfAbsent(source.text(), this::asPerf).groupsWith(request.events())) {
      if (group.stream().anyMatch(selector -> counterpart(selector, own).isPresent())) {
        groups.add(
            group.stream()
                .map(selector -> counterpart(selector, own).orElse(selector.encoded()))
                .toList());
      }
    }
    // The same group, checked without the rest of its session, proves nothing.
    if (groups.isEmpty()
        || groups.equals(List.of(request.events()))
        || !groups.stream().allMatch(group -> check.apply(request.withEvents(group)).accepted())) {
      return Optional.empty();
    }
    String written = groups.stream().map(Regrouped::write).collect(Collectors.joining(","));
    return Optional.of("perf would carry on by regrouping, as " + written);
  }

  private AsPerf asPerf(String text) {
    List<List<Selector>> groups =
        encoder.selectAsPerf(text, PerfVersion.on(encoder.machine()).get(0));
    Map<Origin, List<Integer>> byOrigin = new HashMap<>();
    for (int i = 0; i < groups.size(); i++) {
      for (Selector selector : groups.get(i)) {
        Origin origin = Origin.of(selector.event());
        for (Origin key : List.of(origin, new Origin(origin.start(), null))) {
          byOrigin.computeIfAbsent(key, absent -> new ArrayList<>()).add(i);
        }
      }
    }
    return new AsPerf(groups, byOrigin);
  }

  /** An event's column in the text, and its PMU; null stands for any. */
  private record Origin(int start, @Nullable String pmu) {
    static Origin of(Event event) {
      return new Origin(Regrouped.start(event), event.pmu());
    }
  }

  /** perf's groups for a text, and which of them have an event of each origin. */
  private record AsPerf(List<List<Selector>> groups, Map<Origin, List<Integer>> byOrigin) {
    List<List<Selector>> groupsWith(List<Event> events) {
      return events.stream()
          .filter(event -> event.source() != null)
          .map(Origin::of)
          .distinct()
          .flatMap(origin -> byOrigin.getOrDefault(origin, List.of()).stream())
          .distinct()
          .sorted()
          .map(groups::get)
          .toList();
    }
  }

  /** Returns the request's own event for one of perf's, with whatever else the user has set. */
  private static Optional<Event> counterpart(Selector selector, Map<Integer, List<Event>> own) {
    Event wanted = selector.event();
    return own.getOrDefault(start(wanted), List.of()).stream()
        .filter(event -> event.pmu() == null || event.pmu().equals(wanted.pmu()))
        .filter(event -> name(event).equals(name(wanted)))
        .findFirst();
  }

  private static int start(Event event) {
    return Objects.requireNonNull(event.source()).start();
  }

  private static String name(Event event) {
    return Objects.requireNonNull(event.source()).name();
  }

  private static String write(List<Event> group) {
    String names = group.stream().map(Regrouped::name).collect(Collectors.joining(","));
    return group.size() == 1 ? names : "{" + names + "}";
  }
}
