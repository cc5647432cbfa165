package org.pmucaps.input.perfcmd;

import static org.pmucaps.model.Fix.Grade.LESS;
import static org.pmucaps.model.Fix.Grade.OTHER;
import static org.pmucaps.model.Fix.Grade.SAME;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.input.events.GenericEvents;
import org.pmucaps.input.events.TracePmus;
import org.pmucaps.input.events.WrittenGroup;
import org.pmucaps.input.events.WrittenGroup.Member;
import org.pmucaps.input.perfcmd.Arguments.Given;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Event;
import org.pmucaps.model.Fix;
import org.pmucaps.text.NearNames;

/** The changes to the text of {@code -e} that may mend the events that a failure concerns. */
final class EventEdits {
  private static final int MOST_NAMES = 4;

  /** The letters that may be taken away, and what that does. */
  private static final List<Map.Entry<String, String>> LETTERS =
      List.of(
          Map.entry(
              "p", "sample with no precision, so that addresses may be off by some instructions"),
          Map.entry("I", "count idle time too"),
          Map.entry("ukh", "measure user space and the kernel together"),
          Map.entry("GH", "measure guests and the host together"),
          Map.entry("De", "share the counters with other events"),
          Map.entry("S", "sample each event on its own"),
          Map.entry("b", "count without BPF"));

  /** The events that some PMUs want at the head of a group. */
  private static final List<String> LEADERS = List.of("slots", "mem-loads-aux");

  private final PerfCommand command;
  private final MachineSnapshot machine;
  private final List<Event> failing;

  /** The places of the failing events in each list. */
  private final Map<String, Set<Integer>> places = new LinkedHashMap<>();

  private final List<Member> culprits = new ArrayList<>();
  private final List<Edit> edits = new ArrayList<>();

  EventEdits(PerfCommand command, List<Event> failing, MachineSnapshot machine) {
    this.command = command;
    this.machine = machine;
    this.failing = failing;
    Set<String> lists = Set.copyOf(command.arguments().values("event"));
    failing.stream()
        .map(Event::source)
        .filter(source -> source != null && lists.contains(source.text()))
        .forEach(
            source ->
                places
                    .computeIfAbsent(source.text(), text -> new LinkedHashSet<>())
                    .add(source.start()));
    places.forEach(
        (text, starts) ->
            WrittenGroup.parse(text).stream()
                .flatMap(group -> group.members().stream())
                .filter(member -> starts.contains(member.start()))
                .forEach(culprits::add));
  }

  List<Edit> all(boolean denied) {
    if (areMisnamed()) {
      terms();
      kindsOfCore();
      otherEvents();
    } else if (!culprits.isEmpty()) {
      // Asking for more does not help a caller who is denied.
      if (!denied) {
        precision();
      }
      modifiers();
      terms();
      if (!denied) {
        leaders();
      }
      apart();
      kindsOfCore();
      otherEvents();
    }
    return edits;
  }

  /** Returns whether the user named events that do not exist, which no modifier or option mends. */
  boolean areMisnamed() {
    // An event may also be missing from the CPUs of -C alone.
    return !culprits.isEmpty() && !command.arguments().has("cpu") && areAllAbsent();
  }

  private boolean areAllAbsent() {
    return failing.stream().allMatch(event -> event.problem() != null);
  }

  private void precision() {
    each(
        SAME,
        "ask for precise samples, which this needs",
        event ->
            event.modifiers().matches(".*[pP].*")
                ? event
                : event.withModifiers(event.modifiers() + "pp"));
  }

  private void modifiers() {
    letters(
        LESS,
        "sample as precisely as this machine can",
        letters -> letters.replaceFirst("p+", command.tool().counts() ? "" : "P"));
    for (Map.Entry<String, String> entry : LETTERS) {
      letters(
          LESS, entry.getValue(), letters -> letters.replaceAll("[" + entry.getKey() + "]", ""));
    }
    each(
        LESS,
        "measure user space only",
        event ->
            event.modifiers().matches(".*[ukh].*")
                ? event
                : event.withModifiers(event.modifiers() + "u"));
    each(
        LESS,
        "watch writes as well as reads",
        event -> event.withHead(event.head().replaceFirst("^(mem:.*):r$", "$1:rw")));
  }

  private void terms() {
    each(
        SAME,
        "trace the PID with contextid",
        event ->
            event.terms() == null
                ? event
                : event.withTerms(
                    event.termsOrNone().stream()
                        .map(term -> term.replaceFirst("^pid\\b", "contextid"))
                        .toList()));
    for (String term :
        culprits.stream()
            .flatMap(event -> event.termsOrNone().stream())
            .distinct()
            .limit(2 * MOST_NAMES)
            .toList()) {
      // An event's name or code cannot go. A tracer has none.
      each(
          LESS,
          "do without the term " + term,
          event -> {
            List<String> others =
                event.termsOrNone().stream().filter(own -> !own.equals(term)).toList();
            SysfsPmu pmu = machine.pmus().get(event.head());
            boolean optional =
                pmu == null
                    ? GenericEvents.find(event.head()) != null
                    : TracePmus.includes(pmu)
                        || (!term.matches("(event|umask|config)=.*|r\\p{XDigit}+")
                            && (term.contains("=") || pmu.formats().containsKey(term)));
            return optional && event.terms() != null ? event.withTerms(others) : event;
          });
    }
  }

  private void leaders() {
    for (String leader : LEADERS) {
      for (SysfsPmu pmu : machine.corePmus()) {
        if (pmu.events().containsKey(leader)) {
          Member first = new Member(pmu.name(), List.of(leader), "", -1);
          rewrite(
              SAME,
              "lead the group with " + leader + ", as the hardware demands",
              (group, hit) -> {
                List<Member> members =
                    new ArrayList<>(
                        List.of(
                            first.withModifiers(
                                group.members().get(0).modifiers().replaceAll("[^ukh]", ""))));
                group.members().stream()
                    .filter(
                        member ->
                            !member.head().equals(leader) && !member.termsOrNone().contains(leader))
                    .forEach(members::add);
                return List.of(new WrittenGroup(members, true, group.modifiers()));
              });
        }
      }
    }
  }

  private void apart() {
    rewrite(
        LESS,
        "measure the group's events apart, and so perhaps at different times",
        (group, hit) ->
            group.members().stream()
                .map(
                    member ->
                        WrittenGroup.of(
                            member.withModifiers(
                                merged(
                                    member.modifiers(), group.modifiers().replaceAll("[WS]", "")))))
                .toList());
  }

  /**
   * Where there are several kinds of core, no PMU is called cpu, and an event may be on one alone.
   */
  private void kindsOfCore() {
    List<String> cores = machine.corePmus().stream().map(SysfsPmu::name).toList();
    if (!cores.isEmpty() && !cores.contains("cpu")) {
      rewrite(
          SAME,
          "name the PMU as this machine does",
          (group, hit) ->
              cores.stream()
                  .map(
                      core ->
                          changed(
                              group,
                              event -> event.head().equals("cpu"),
                              event -> event.withHead(core)))
                  .distinct()
                  .toList());
    }
    for (String core : cores.size() > 1 ? cores : List.<String>of()) {
      each(
          LESS,
          "measure " + names() + " on " + core + " alone",
          event ->
              event.terms() == null && !event.head().contains(":")
                  ? new Member(core, List.of(event.head()), event.modifiers(), event.start())
                  : event.head().equals("cpu") ? event.withHead(core) : event);
    }
  }

  private void otherEvents() {
    if (areAllAbsent() && culprits.size() == 1) {
      List<String> known =
          Stream.concat(
                  GenericEvents.all().stream().map(GenericEvents.Generic::name),
                  machine.pmus().values().stream().flatMap(pmu -> pmu.events().keySet().stream()))
              .toList();
      NearNames.nearest(culprits.get(0).head(), known)
          .ifPresent(name -> each(OTHER, "write " + name, event -> event.withHead(name)));
    }
    rewrite(
        OTHER,
        "do without " + names(),
        (group, hit) -> {
          List<Member> others = group.members().stream().filter(hit.negate()).toList();
          return others.isEmpty()
              ? List.of()
              : List.of(new WrittenGroup(others, group.braced(), group.modifiers()));
        });
    if (!command.tool().counts()
        && !command.arguments().has("count")
        && culprits.size() == 1
        && GenericEvents.find(culprits.get(0).head()) != null) {
      each(
          OTHER,
          "sample time with cpu-clock in place of " + names(),
          event ->
              new Member(
                  "cpu-clock", null, event.modifiers().replaceAll("[^ukh]", ""), event.start()));
    }
  }

  private String names() {
    String first =
        culprits.stream().limit(MOST_NAMES).map(Member::toString).collect(Collectors.joining(", "));
    return first
        + (culprits.size() > MOST_NAMES ? " and " + (culprits.size() - MOST_NAMES) + " more" : "");
  }

  private static String merged(String own, String shared) {
    return own
        + shared
            .chars()
            .filter(letter -> own.indexOf(letter) < 0)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
  }

  /** Changes the modifiers of the failing events and of their groups. */
  private void letters(Fix.Grade grade, String summary, UnaryOperator<String> change) {
    rewrite(
        grade,
        summary,
        (group, hit) ->
            List.of(
                new WrittenGroup(
                    changed(
                            group,
                            hit,
                            event -> event.withModifiers(change.apply(event.modifiers())))
                        .members(),
                    group.braced(),
                    change.apply(group.modifiers()))));
  }

  private void each(Fix.Grade grade, String summary, UnaryOperator<Member> change) {
    rewrite(grade, summary, (group, hit) -> List.of(changed(group, hit, change)));
  }

  private static WrittenGroup changed(
      WrittenGroup group, Predicate<Member> hit, UnaryOperator<Member> change) {
    List<Member> members =
        group.members().stream()
            .map(member -> hit.test(member) ? change.apply(member) : member)
            .toList();
    return new WrittenGroup(members, group.braced(), group.modifiers());
  }

  /** Replaces each group that has a failing event, and offers the result if it differs. */
  private void rewrite(
      Fix.Grade grade,
      String summary,
      BiFunction<WrittenGroup, Predicate<Member>, List<WrittenGroup>> change) {
    List<Given> options = new ArrayList<>();
    for (Given given : command.arguments().all()) {
      Set<Integer> starts = given.is("event") ? places.get(given.value()) : null;
      if (starts == null) {
        options.add(given);
        continue;
      }
      Predicate<Member> hit = member -> starts.contains(member.start());
      String list =
          WrittenGroup.parse(given.value()).stream()
              .flatMap(
                  group ->
                      group.members().stream().anyMatch(hit)
                          ? change.apply(group, hit).stream()
                          : Stream.of(group))
              .map(WrittenGroup::toString)
              .collect(Collectors.joining(","));
      if (!list.isEmpty()) {
        options.add(given.withValue(list));
      }
    }
    Arguments changed = new Arguments(options, command.arguments().rest());
    // With no event left, perf would measure its defaults.
    if (!changed.equals(command.arguments()) && changed.has("event")) {
      edits.add(new Edit(command.with(changed), grade, summary));
    }
  }
}
