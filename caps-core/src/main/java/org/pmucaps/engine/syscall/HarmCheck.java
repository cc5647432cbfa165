package org.pmucaps.engine.syscall;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.pmucaps.engine.expr.BoundExpression;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.rules.RuleSpec;

/**
 * Screens the requests of one session for what can harm a kernel. It trusts no refusal to stop a
 * request first, since a kernel may lack that check: each rule with {@code harms_kernel} is tried
 * on every event, and one that cannot be ruled out counts.
 */
public final class HarmCheck {
  private final OpenSequence sequence;
  private final Caller usualCaller;
  private final Pmus pmus;
  private final Session.Options options;
  private final List<OpenEvent> earlier = new ArrayList<>();

  public HarmCheck(OpenSequence sequence, Pmus pmus, Caller usualCaller, Session.Options options) {
    this.sequence = sequence;
    this.usualCaller = usualCaller;
    this.pmus = pmus;
    this.options = options;
  }

  /** Takes the session's next request, and returns a harmful rule that fires or may fire for it. */
  public Optional<RuleSpec> of(Request request) {
    List<OpenEvent> before = List.copyOf(earlier);
    SessionView session =
        new SessionView(options, 0, before, before, List.of(), List.of(), Map.of());
    List<RuleSpec> harmful = new ArrayList<>();
    List<OpenEvent> held = List.of();
    for (int cpu : request.cpus().isEmpty() ? List.of(request.cpu()) : request.cpus()) {
      Caller caller = Objects.requireNonNullElse(request.caller(), usualCaller);
      Run run = new Run(request, cpu, caller, session, new Choices(), RunListener.NONE);
      held = screen(run, harmful);
    }
    earlier.addAll(held);
    return harmful.stream().findFirst();
  }

  /** Returns the events that a PMU takes. */
  private List<OpenEvent> screen(Run run, List<RuleSpec> harmful) {
    List<OpenEvent> taken = new ArrayList<>();
    for (int i = 0; i < run.request().events().size(); i++) {
      OpenEvent event = OpenSequence.begin(run, i, Situation.of(run));
      collect(run, sequence.beforePmu, harmful);
      Set<BoundPmu> offered = offeredTo(event.get(Field.TYPE), event.get(Field.CONFIG));
      boolean found = sequence.search.find(run);
      BoundPmu last = event.lastTried();
      if (last != null) {
        // A driver may forward an event. Screen that PMU last, so that the event ends up on it.
        offered.remove(last);
        offered.add(last);
      }
      for (BoundPmu pmu : offered) {
        event.setPmu(pmu);
        stagesOf(pmu).forEach(stage -> collect(run, stage, harmful));
      }
      if (found) {
        run.group().add(event);
        taken.add(event);
      } else {
        collect(run, sequence.search.noPmu, harmful);
      }
    }
    return taken;
  }

  /** Returns every PMU that some kernel would ask first about an event. */
  private Set<BoundPmu> offeredTo(long type, long config) {
    boolean generic = type == Attr.HARDWARE || type == Attr.HW_CACHE;
    Set<BoundPmu> offered = new LinkedHashSet<>();
    for (long named : generic ? List.of((long) Attr.RAW, config >>> 32) : List.of(type)) {
      BoundPmu pmu = pmus.ofType(named);
      if (pmu != null) {
        offered.add(pmu);
      }
    }
    if (offered.isEmpty()) {
      offered.addAll(pmus.tryingAnyType());
    }
    return offered;
  }

  private static List<Stage> stagesOf(BoundPmu pmu) {
    List<Stage> stages = new ArrayList<>(List.of(pmu.capabilityChecks, pmu.attaching));
    pmu.binding().spec().stages().forEach(name -> stages.add(pmu.binding().stage(name)));
    return stages;
  }

  private static void collect(Run run, Stage stage, List<RuleSpec> harmful) {
    for (BoundRule rule : stage.harmful()) {
      if (mayHold(run, rule.condition)) {
        harmful.add(rule.rule);
      }
    }
  }

  private static boolean mayHold(Run run, BoundExpression condition) {
    int mark = run.doubts().mark();
    boolean holds = run.doubts().holdsWithoutGuessing(condition, run);
    return run.doubts().dropSince(mark) || holds;
  }
}
