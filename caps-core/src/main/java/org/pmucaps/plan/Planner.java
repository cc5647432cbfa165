package org.pmucaps.plan;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.SessionState;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.BpfCounters;
import org.pmucaps.engine.syscall.CoreStage;
import org.pmucaps.engine.syscall.Descriptors;
import org.pmucaps.engine.syscall.Driver;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.Scheduling;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Plan;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.text.Limits;

/** Makes the {@link Plan} for a session, whose requests are the units that stay together. */
public final class Planner {
  public static final String COUNTERS_UNKNOWN = "plan.counters-unknown";

  private final Checker checker;
  private final EventEncoder encoder;
  private final Session session;
  private final List<Verdict> leftOut = new ArrayList<>();
  private final List<List<Placed>> passes = new ArrayList<>();
  private final Map<Prediction, Double> shares = new HashMap<>();
  private final List<SessionState> openInPass = new ArrayList<>();

  /** The place of each of the session's events among them all. */
  private final Map<List<Object>, Integer> places = new HashMap<>();

  private final List<Fit> fits = new ArrayList<>();
  private boolean fewest = true;

  private Planner(Checker checker, Session session) {
    this.checker = checker;
    this.encoder = new EventEncoder(checker.machine());
    this.session = session;
    List<Event> asked =
        session.requests().stream().flatMap(request -> request.events().stream()).toList();
    IntStream.range(0, asked.size()).forEach(i -> places.putIfAbsent(key(asked.get(i)), i));
  }

  public static Plan plan(Checker checker, Session session) {
    return new Planner(checker, session).plan();
  }

  /**
   * Plans metrics. Each request is one metric's events, which are counted in one pass, and a pass
   * opens an event once however many of its metrics have it. A metric that no pass can hold is
   * broken into its events.
   */
  public static Plan planSharing(Checker checker, Session session) {
    return new Planner(checker, session).planSharing();
  }

  private Plan planSharing() {
    Metrics metrics = new Metrics(checker, encoder, session);
    Packing packing = metrics.pack(fits::add);
    leftOut.addAll(metrics.leftOut());
    fewest = packing.fewest();
    Map<BoundPmu, List<Prediction>> rivals = new HashMap<>();
    for (BitSet chosen : packing.groups()) {
      List<Placed> pass = new ArrayList<>();
      for (List<Request> members : metrics.groupsOf(chosen)) {
        Prediction group = Fit.withLeader(checker, encoder, Groups.merged(members));
        BoundPmu pmu = countingPmu(group);
        if (pmu != null) {
          rivals.computeIfAbsent(pmu, key -> new ArrayList<>()).add(group);
        }
        pass.add(placed(group, members, pmu));
      }
      passes.add(pass);
    }
    rivals.forEach(this::rotate);
    return assemble();
  }

  private Plan plan() {
    Map<Pool, List<Request>> pools = new LinkedHashMap<>();
    List<Prediction> unpooled = new ArrayList<>();
    for (Request unit : session.requests()) {
      Prediction answer = Fit.alone(checker, encoder, unit, session.options());
      if (!answer.works()) {
        leftOut.add(answer);
        continue;
      }
      BoundPmu pmu = countingPmu(answer);
      if (pmu == null) {
        unpooled.add(answer);
      } else {
        List<Request> rivals =
            pools.computeIfAbsent(
                new Pool(pmu, Groups.opening(answer.asked())), pool -> new ArrayList<>());
        rivals.add(unit);
        if (rivals.size() > Limits.PLAN_RIVALS) {
          throw new InputException(
              "more groups and events compete for the counters of "
                  + pmu.pmu().name()
                  + " than the limit of "
                  + Limits.PLAN_RIVALS);
        }
      }
    }
    Map<BoundPmu, Integer> firstFreePass = new HashMap<>();
    pools.forEach(
        (pool, units) ->
            firstFreePass.put(
                pool.pmu, pack(pool.pmu, units, firstFreePass.getOrDefault(pool.pmu, 0))));
    unpooled.forEach(answer -> seat(new Placed(answer, List.of(answer.asked()), null), 0));
    return assemble();
  }

  /**
   * Packs the units of one pool into the passes from one on, and returns the first pass that it
   * leaves free.
   */
  private int pack(BoundPmu pmu, List<Request> units, int firstPass) {
    Fit fit = new Fit(checker, encoder, units);
    fits.add(fit);
    Map<List<Attr>, Set<Integer>> byAttrs = new HashMap<>();
    List<Set<Integer>> counters = new ArrayList<>();
    for (int i = 0; i < units.size(); i++) {
      int unit = i;
      counters.add(
          byAttrs.computeIfAbsent(
              units.get(i).attrs(), attrs -> attrs.size() == 1 ? fit.counters(unit) : Set.of()));
    }
    Packing packing = Packing.of(counters, chosen -> fit.of(chosen).isPresent());
    List<Prediction> groups =
        packing.groups().stream().map(chosen -> fit.of(chosen).orElseThrow()).toList();
    rotate(pmu, groups);
    fewest &= packing.fewest() && firstPass == 0;
    int pass = firstPass;
    for (int i = 0; i < groups.size(); i++) {
      List<Request> members = packing.groups().get(i).stream().mapToObj(units::get).toList();
      Placed group = placed(groups.get(i), members, pmu);
      int from = pmu.driver().countsApart() ? firstPass : pass;
      while (from < pass && group.answer.place(pmu, rivals(group, pmu, from)) == null) {
        from++;
      }
      pass = Math.max(pass, seat(group, from) + 1);
    }
    return pass;
  }

  /** Returns the events that want a PMU's counters in a pass, up to those of one group. */
  private List<OpenEvent> rivals(Placed last, BoundPmu pmu, int pass) {
    return Stream.concat(
            passes.get(pass).stream().takeWhile(group -> !group.equals(last)), Stream.of(last))
        .filter(group -> pmu.equals(group.pmu))
        .flatMap(group -> Scheduling.enabledOn(pmu, group.answer.opened()).stream())
        .toList();
  }

  /** BPF counters cannot be grouped, but events that fit as a group also fit side by side. */
  private Placed placed(Prediction group, List<Request> members, @Nullable BoundPmu pmu) {
    boolean apart = members.stream().anyMatch(unit -> BpfCounters.areUsed(unit, session.options()));
    return new Placed(group, apart ? members : List.of(group.asked()), pmu);
  }

  private void rotate(BoundPmu pmu, List<Prediction> groups) {
    double[] each = Rotation.shares(pmu, groups);
    IntStream.range(0, each.length).forEach(i -> shares.put(groups.get(i), each[i]));
  }

  /**
   * Adds a group to the first pass from one on that can hold it: tracers and breakpoints refuse
   * each other.
   */
  private int seat(Placed group, int firstPass) {
    for (int pass = firstPass; ; pass++) {
      if (pass == passes.size()) {
        passes.add(new ArrayList<>());
        openInPass.add(new SessionState(checker, session.options()));
      }
      SessionState open = openInPass.get(pass);
      if (passes.get(pass).isEmpty()
          || group.requests.stream().map(open::check).allMatch(Verdict::accepted)) {
        passes.get(pass).add(group);
        group.requests.forEach(open::add);
        return pass;
      }
    }
  }

  private List<Prediction> verdicts(List<Placed> pass) {
    return checker.check(
        new Session(
            pass.stream().flatMap(group -> group.requests.stream()).toList(), session.options()));
  }

  private Plan assemble() {
    List<List<Request>> requests = new ArrayList<>();
    List<Plan.Seat> seats = new ArrayList<>();
    Map<String, Finding> findings = new LinkedHashMap<>();
    long descriptors = 0;
    fits.stream()
        .flatMap(fit -> fit.doubt().stream())
        .findFirst()
        .filter(missing -> passes.size() > 1)
        .ifPresent(
            missing -> {
              fewest = false;
              String message =
                  "fewer passes may do: "
                      + missing.fact()
                      + " is not known, so these hold only what is sure to fit";
              findings.put(
                  COUNTERS_UNKNOWN,
                  new Finding(
                      COUNTERS_UNKNOWN,
                      Finding.Severity.NOTE,
                      null,
                      0,
                      message,
                      List.of(),
                      List.of("it would come from " + missing.how())));
            });
    collectFindings(checker.check(session), RuleSpec.Kind.MULTIPLEXING, findings);
    for (List<Placed> pass : passes) {
      int index = requests.size();
      List<Prediction> verdicts = verdicts(pass);
      requests.add(
          IntStream.range(0, verdicts.size())
              .mapToObj(i -> verdicts.get(i).request().named((index + 1) + "." + (i + 1)))
              .toList());
      pass.forEach(group -> seats.addAll(seats(group, index)));
      // An event's twin for another kind of core may sit in another pass.
      collectFindings(verdicts, RuleSpec.Kind.ONE_KIND_OF_CORE, findings);
      descriptors = Math.max(descriptors, Descriptors.held(requests.get(index), session.options()));
    }
    boolean allBpf =
        session.requests().stream()
            .allMatch(request -> BpfCounters.areUsed(request, session.options()));
    return new Plan(
        requests, seats, fewest, leftOut, List.copyOf(findings.values()), descriptors, allBpf);
  }

  private List<Plan.Seat> seats(Placed group, int pass) {
    List<OpenEvent> opened = group.answer.opened();
    List<OpenEvent> counting =
        group.pmu == null
            ? List.of()
            : group.pmu.driver().countsApart()
                ? rivals(group, group.pmu, pass)
                : Scheduling.enabledOn(group.pmu, opened);
    int[] counters =
        group.pmu == null || counting.isEmpty() ? null : group.answer.place(group.pmu, counting);
    List<Plan.Seat> seats = new ArrayList<>();
    for (OpenEvent event : opened) {
      int counter =
          counters == null || !counting.contains(event)
              ? Driver.NO_COUNTER
              : counters[counting.indexOf(event)];
      boolean bpf =
          session.options().bpfCounters() || event.asked().hints().contains(Event.Hint.BPF);
      seats.add(
          new Plan.Seat(
              event.asked(),
              pass,
              event.pmu().pmu().name(),
              counter == Driver.NO_COUNTER ? "" : event.pmu().driver().counterName(counter),
              shares.getOrDefault(group.answer, 1.0),
              indexOf(event.asked()) < 0,
              bpf));
    }
    return seats;
  }

  /**
   * Keeps what is said of accepted requests, once each. Refusals are in the left-out verdicts, or
   * are mended by a leader.
   */
  private void collectFindings(
      List<Prediction> verdicts, RuleSpec.Kind except, Map<String, Finding> findings) {
    for (Prediction verdict : verdicts) {
      for (Finding finding : verdict.works() ? verdict.findings() : List.<Finding>of()) {
        if (checker.book().is(except, finding)) {
          continue;
        }
        int index = Math.max(0, indexOf(verdict.request().events().get(finding.event())));
        // What is said of a whole group is about its pass, and the passes would repeat it.
        boolean ofGroup =
            checker.book().stage(CoreStage.GROUP_ADVICE.id()).stream()
                .anyMatch(rule -> rule.id().equals(finding.rule()));
        findings.putIfAbsent(
            finding.rule() + (ofGroup ? "" : " " + finding.message()),
            new Finding(
                finding.rule(),
                finding.severity(),
                finding.errno(),
                index,
                finding.message(),
                finding.blamed(),
                finding.evidence()));
      }
    }
  }

  private int indexOf(Event event) {
    return places.getOrDefault(key(event), -1);
  }

  private static List<Object> key(Event event) {
    return List.of(Optional.ofNullable(event.source()), Groups.identity(event.partialAttr()));
  }

  static @Nullable BoundPmu countingPmu(Prediction answer) {
    return answer.opened().stream()
        .map(OpenEvent::pmu)
        .filter(pmu -> pmu.driver().hasCounters())
        .findFirst()
        .orElse(null);
  }

  /** Units that may share a group: those of one PMU that are opened in the same way. */
  private record Pool(BoundPmu pmu, Object opening) {}

  /** A group, and the requests by which it is opened. */
  private record Placed(Prediction answer, List<Request> requests, @Nullable BoundPmu pmu) {}
}
