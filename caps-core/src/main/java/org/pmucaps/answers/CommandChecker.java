package org.pmucaps.answers;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.Descriptors;
import org.pmucaps.facts.MachineFact;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.PerfVersion;
import org.pmucaps.input.perfcmd.PerfHost;
import org.pmucaps.input.perfcmd.PerfMessage;
import org.pmucaps.input.perfcmd.PerfRun;
import org.pmucaps.input.perfcmd.Terminal;
import org.pmucaps.machine.FactValue;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Errno;
import org.pmucaps.model.Event;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.model.Verdict;

/**
 * Follows a perf command on one machine. What perf tries next depends on each errno, so where that
 * rests on an unknown fact, the command is followed under each of its values. For one thread.
 */
public final class CommandChecker {
  private static final int MOST_WAYS = 512;
  private static final int UPSTREAM_PARANOID = 2;
  private static final int USUAL_DESCRIPTORS = 1024;
  private static final int SPARE_DESCRIPTORS = 64;
  private static final Caller RAISES_LIMITS = Caller.of("sys_resource");
  private static final Verdict.Missing VERSION =
      new Verdict.Missing(
          "the upstream version that this perf is built from", "give --perf VERSION");

  private final Checker checker;
  private final EventEncoder encoder;
  private final Map<Map<String, String>, Checker> assuming = new HashMap<>();

  public CommandChecker(Checker checker, EventEncoder encoder) {
    this.checker = checker;
    // perf stops at a term that does not fit the PMU, which is a failure and not bad input.
    this.encoder = encoder.forComparing();
  }

  public Checker checker() {
    return checker;
  }

  /** Returns a checker of commands for this machine once some of its facts have changed. */
  public CommandChecker assuming(Map<String, String> facts) {
    return new CommandChecker(checker.assuming(facts), encoder);
  }

  /** Returns the verdicts on perf's first try. */
  public CheckedCommand checkFirstTry(Invocation asked) {
    return judge(
        asked,
        asked.command().asked(host(asked, asked.versions().get(0), checker, verdict -> {})),
        checker);
  }

  /** Checks a command for all its causes, and holds the answer against what a terminal shows. */
  public CheckedCommand check(Invocation asked, Terminal shown) {
    CheckedCommand checked = check(asked);
    PerfMessage failure =
        shown.onlyRows() && !asked.command().namesEvents() ? null : shown.failure();
    if (failure != null
        && failure.errno() == Errno.EACCES
        && checked.outcome() == Verdict.Outcome.ACCEPTED) {
      checked = check(asked.onOthersProcess());
    }
    if (checked.verdicts().stream()
        .anyMatch(verdict -> verdict.errno().equals(Optional.of(Errno.EACCES)))) {
      checked = checked.before(check(asked.by(Caller.ROOT, asked.paranoid())));
    }
    if (shown.command().isEmpty() && shown.failure() != null) {
      checked =
          checked.noting("the input has no command, so this one stands in: " + asked.command());
    }
    return failure == null ? checked : checked.failingWith(failure);
  }

  public CheckedCommand check(Invocation asked) {
    List<CheckedCommand> ways = new ArrayList<>();
    List<Verdict.Missing> deciding = new ArrayList<>();
    Set<Set<Verdict.Outcome>> byVersion = new HashSet<>();
    for (PerfVersion perf : asked.versions()) {
      byVersion.add(follow(asked, perf, Map.of(), ways, deciding));
    }
    Set<Verdict.Outcome> outcomes =
        byVersion.stream().flatMap(Set::stream).collect(Collectors.toSet());
    Verdict.Outcome outcome =
        outcomes.size() == 1 ? outcomes.iterator().next() : Verdict.Outcome.UNKNOWN;
    if (ways.size() == 1 && ways.get(0).outcome() == outcome) {
      return ways.get(0);
    }
    // Show opens that have this outcome with nothing assumed, if any do.
    for (CheckedCommand way : ways) {
      CheckedCommand plain = judge(asked, way.run(), checker);
      if (plain.outcome() == outcome) {
        return plain.expecting(ways.get(0));
      }
    }
    if (outcome != Verdict.Outcome.UNKNOWN) {
      return ways.get(0);
    }
    String cause =
        ways.stream()
            .flatMap(way -> way.summary().errors().stream())
            .findFirst()
            .map(error -> ": " + error.finding().message())
            .orElse("");
    Finding doubt =
        new Finding(
            "perf.undecided",
            Finding.Severity.NOTE,
            null,
            0,
            "the command may fail" + cause,
            List.of(),
            List.of());
    return judge(
            asked,
            PerfRun.stopped(
                asked.command().name(), doubt, deciding.isEmpty() ? VERSION : deciding.get(0)),
            checker)
        .expecting(ways.get(0));
  }

  /** Adds the ways in which the command can end under some facts, and returns their outcomes. */
  private Set<Verdict.Outcome> follow(
      Invocation asked,
      PerfVersion perf,
      Map<String, String> facts,
      List<CheckedCommand> ways,
      List<Verdict.Missing> deciding) {
    Checker kernel = under(facts);
    List<Verdict.Missing> open = new ArrayList<>();
    PerfRun run =
        asked
            .command()
            .run(
                host(
                    asked,
                    perf,
                    kernel,
                    verdict -> {
                      if (open.isEmpty()) {
                        verdict.deciding().stream()
                            .flatMap(missing -> assumable(missing, verdict.asked(), kernel))
                            .findFirst()
                            .ifPresent(open::add);
                      }
                    }));
    if (open.isEmpty()) {
      ways.add(judge(asked, run, kernel));
      return Set.of(ways.get(ways.size() - 1).outcome());
    }
    Verdict.Missing missing = open.get(0);
    Set<Set<Verdict.Outcome>> byValue = new HashSet<>();
    for (Object value : kernel.valuesOf(missing.fact())) {
      Map<String, String> more = new HashMap<>(facts);
      more.put(missing.fact(), value.toString());
      byValue.add(
          ways.size() < MOST_WAYS
              ? follow(asked, perf, more, ways, deciding)
              : Set.of(Verdict.Outcome.UNKNOWN));
    }
    if (byValue.size() > 1) {
      deciding.add(missing);
    }
    return byValue.stream().flatMap(Set::stream).collect(Collectors.toSet());
  }

  /** Returns a missing fact under the names by which it can be assumed: a PMU's own is NAME@PMU. */
  private static Stream<Verdict.Missing> assumable(
      Verdict.Missing missing, Request request, Checker kernel) {
    Stream<String> pmus =
        Stream.concat(
            request.events().stream().map(Event::pmu).filter(Objects::nonNull),
            kernel.machine().corePmus().stream().map(SysfsPmu::name));
    return Stream.concat(Stream.of(""), pmus.map(pmu -> "@" + pmu))
        .map(suffix -> new Verdict.Missing(missing.fact() + suffix, missing.how()))
        .filter(named -> !kernel.valuesOf(named.fact()).isEmpty());
  }

  private Checker under(Map<String, String> facts) {
    return facts.isEmpty() ? checker : assuming.computeIfAbsent(facts, checker::assuming);
  }

  private PerfHost host(
      Invocation asked, PerfVersion perf, Checker kernel, Consumer<Prediction> observer) {
    Caller given = asked.callerOn(checker.machine());
    Request model =
        kernel.spelledOut(
            Request.of(Attr.builder().build()).by(given).atParanoid(asked.paranoid()));
    return new PerfHost(
        encoder,
        kernel.machine(),
        perf,
        Objects.requireNonNull(model.caller()),
        Objects.requireNonNullElse(model.paranoid(), UPSTREAM_PARANOID),
        asked.othersProcess(),
        request -> {
          Prediction verdict = kernel.check(request.by(given).atParanoid(asked.paranoid()));
          observer.accept(verdict);
          return verdict;
        });
  }

  private CheckedCommand judge(Invocation asked, PerfRun ended, Checker kernel) {
    PerfRun run = ended.by(asked.callerOn(checker.machine()), asked.paranoid());
    List<Prediction> verdicts = withLimitsRaised(kernel, run.session()).check(run.session());
    Finding stop = run.stop();
    return new CheckedCommand(
        asked,
        run,
        stop == null ? verdicts : List.of(verdicts.get(0).explainedBy(stop)),
        List.of(),
        null);
  }

  /** On EMFILE, perf raises its limit on open files as far as its caller may. */
  private static Checker withLimitsRaised(Checker kernel, Session session) {
    FactValue soft = kernel.fact(MachineFact.PROCESS_NOFILE.id());
    FactValue hard = kernel.fact(MachineFact.PROCESS_NOFILE_HARD.id());
    long needed = Descriptors.held(session.requests(), session.options()) + SPARE_DESCRIPTORS;
    boolean unbounded =
        session.requests().stream()
            .limit(1)
            .map(kernel::spelledOut)
            .map(Request::caller)
            .anyMatch(caller -> caller != null && caller.includes(RAISES_LIMITS));
    if (needed <= (soft.isKnown() ? soft.number() : USUAL_DESCRIPTORS)
        || !(unbounded || hard.isKnown())) {
      return kernel;
    }
    String limit = Long.toString(unbounded ? needed : hard.number());
    return kernel.assuming(
        Map.of(
            MachineFact.PROCESS_NOFILE.id(), limit, MachineFact.PROCESS_NOFILE_HARD.id(), limit));
  }
}
