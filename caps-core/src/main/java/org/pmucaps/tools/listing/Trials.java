package org.pmucaps.tools.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.engine.syscall.Repair;
import org.pmucaps.input.events.EventEncoder;
import org.pmucaps.input.events.EventNames;
import org.pmucaps.input.events.Targets;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Access;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Event;
import org.pmucaps.model.Field;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.model.Verdict;
import org.pmucaps.rules.RuleSpec;

/** Finds how an event opens, by asking the checker about the usual ways in turn. */
record Trials(Checker checker, EventEncoder encoder, Caller caller, @Nullable Integer paranoid) {
  /** A multiple of 16, as IBS wants, and above every PMU's shortest period. */
  private static final long PERIOD = 1 << 20;

  Opening of(Event event) {
    List<Trial> own = run(event, caller);
    Trial last = own.get(own.size() - 1);
    if (last.verdict.accepted()) {
      return new Opening(last.access, detailOfOpen(last));
    }
    Optional<Opening> doubt = doubt(own);
    if (doubt.isPresent()) {
      return doubt.get();
    }
    List<Trial> roots = caller.equals(Caller.ROOT) ? own : run(event, Caller.ROOT);
    return roots.stream().allMatch(trial -> trial.verdict.outcome() == Verdict.Outcome.REFUSED)
        ? new Opening(Access.NOT_SUPPORTED, reason(roots.get(0).verdict))
        : new Opening(Access.NEEDS_PRIVILEGE, reason(own.get(0).verdict));
  }

  /** Returns the trials up to the first that is accepted. */
  private List<Trial> run(Event event, Caller who) {
    List<Trial> made = new ArrayList<>();
    for (Shape shape : shapes(event)) {
      Request request = shape.request.by(who).atParanoid(paranoid);
      Prediction verdict = checker.check(request);
      made.add(new Trial(shape.access, verdict));
      if (verdict.accepted()) {
        break;
      }
      Optional<Verdict> led = withLeader(request, verdict);
      led.ifPresent(group -> made.add(new Trial(Access.IN_GROUP_ONLY, group)));
      if (led.filter(Verdict::accepted).isPresent()) {
        break;
      }
    }
    return made;
  }

  private List<Shape> shapes(Event event) {
    SysfsPmu pmu = Targets.pmuOf(encoder.platform(), List.of(event));
    boolean shared = pmu != null && pmu.isShared();
    int cpu = Math.max(0, encoder.platform().cpusOf(pmu).first());
    Attr plain = event.partialAttr();
    Attr sampled = plain.with(Field.SAMPLE_PERIOD, PERIOD);
    List<Shape> shapes = new ArrayList<>();
    // Some PMUs insist on exclude_guest, which perf sets unasked.
    for (Attr attr :
        List.of(
            plain,
            plain.with(Field.EXCLUDE_GUEST, 1),
            sampled,
            sampled.with(Field.PRECISE_IP, 1))) {
      boolean counts = attr.get(Field.SAMPLE_PERIOD) == plain.get(Field.SAMPLE_PERIOD);
      Request whole = Request.of(List.of(event.with(attr)));
      if (!shared) {
        Attr user = attr.with(Field.EXCLUDE_KERNEL, 1).with(Field.EXCLUDE_HV, 1);
        shapes.add(new Shape(counts ? Access.PER_TASK : Access.SAMPLING_ONLY, whole));
        shapes.add(
            new Shape(
                counts ? Access.USER_SPACE_ONLY : Access.SAMPLING_ONLY,
                Request.of(List.of(event.with(user)))));
      }
      shapes.add(
          new Shape(counts ? Access.CPU_WIDE_ONLY : Access.SAMPLING_ONLY, whole.on(-1, cpu)));
    }
    return shapes;
  }

  /** Checks a refused event behind the leader that its rule asks for, if it asks for one. */
  private Optional<Verdict> withLeader(Request request, Prediction answer) {
    Event member = request.events().get(0);
    for (Repair repair : answer.repairsOfRefusal()) {
      if (!repair.addLeader().isEmpty()) {
        Event leader = encoder.encode(repair.addLeader()).get(0).get(0);
        Attr.Builder attr = leader.attr().toBuilder();
        for (Field level : List.of(Field.EXCLUDE_KERNEL, Field.EXCLUDE_HV, Field.EXCLUDE_GUEST)) {
          attr.set(level, member.attr().get(level));
        }
        return Optional.of(
            checker.check(request.withEvents(List.of(leader.with(attr.build()), member))));
      }
    }
    return Optional.empty();
  }

  private static Optional<Opening> doubt(List<Trial> trials) {
    return trials.stream()
        .map(Trial::verdict)
        .filter(verdict -> verdict.outcome() == Verdict.Outcome.UNKNOWN)
        .findFirst()
        .map(
            verdict ->
                new Opening(
                    Access.UNKNOWN,
                    verdict.missing().stream()
                        .findFirst()
                        .map(missing -> "depends on " + missing.fact())
                        .orElse("")));
  }

  /**
   * The warning about one kind of core is left out: a hybrid machine would have it on every row.
   */
  private String detailOfOpen(Trial trial) {
    if (trial.access == Access.IN_GROUP_ONLY) {
      Request group = trial.verdict.request();
      Event leader = group.events().get(0);
      return "led by "
          + EventNames.of(leader)
          + (leader.attr().has(Field.EXCLUDE_KERNEL) ? ", in user space only" : "");
    }
    return trial.verdict.findings().stream()
        .filter(
            finding ->
                finding.severity() != Finding.Severity.NOTE
                    && !checker.book().is(RuleSpec.Kind.ONE_KIND_OF_CORE, finding))
        .map(Finding::message)
        .findFirst()
        .orElse("");
  }

  private static String reason(Verdict refusal) {
    return refusal.findings().stream().map(Finding::message).findFirst().orElse("");
  }

  private record Shape(Access access, Request request) {}

  private record Trial(Access access, Verdict verdict) {}
}
