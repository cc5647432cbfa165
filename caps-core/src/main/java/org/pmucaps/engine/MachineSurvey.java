package org.pmucaps.engine;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.syscall.Binding;
import org.pmucaps.engine.syscall.BoundPmu;
import org.pmucaps.engine.syscall.BoundRule;
import org.pmucaps.engine.syscall.CoreStage;
import org.pmucaps.engine.syscall.OpenEvent;
import org.pmucaps.engine.syscall.OpenSequence;
import org.pmucaps.engine.syscall.Run;
import org.pmucaps.engine.syscall.SessionView;
import org.pmucaps.engine.syscall.Situation;
import org.pmucaps.engine.syscall.Stage;
import org.pmucaps.facts.Absences;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RuleSpec;
import org.pmucaps.rules.Table;

/** What the rules say of a machine before any request is made. */
record MachineSurvey(Checker checker, Binding whole) {
  private static final String USUAL_PMUS = "usual_pmus";
  private static final Request NO_REQUEST = Request.of(Attr.builder().build());

  List<Finding> hazards() {
    FindingCollector collector = new FindingCollector(false, Optional.of(false));
    Run run = begin(collector);
    OpenEvent event = run.event();
    run.passes(whole.stage(CoreStage.MACHINE.id()));
    for (SysfsPmu pmu : checker.machine().pmus().values()) {
      BoundPmu bound = checker.bound(pmu);
      event.setPmu(bound);
      bound.binding().spec().hazards().forEach(stage -> run.passes(bound.binding().stage(stage)));
    }
    Table usual = checker.book().table(USUAL_PMUS);
    Set<String> said = new HashSet<>();
    Stream<Finding> absences =
        usual.values().keySet().stream()
            .sorted(
                Comparator.comparing((String pmu) -> !pmu.equals("cpu")).thenComparing(pmu -> pmu))
            .filter(pmu -> whole.condition(usual, pmu).isAlways())
            .flatMap(pmu -> checker.whyMissing(pmu).stream())
            .filter(cause -> said.add(cause.message()));
    return Stream.concat(collector.all().stream().map(FindingCollector.Fired::finding), absences)
        .distinct()
        .sorted(Comparator.comparing(Finding::severity))
        .toList();
  }

  /** Returns why the machine lacks what {@link Absences#WANTED} names. */
  Optional<Finding> causeOfAbsence() {
    FindingCollector collector = new FindingCollector(false, Optional.of(false));
    begin(collector).passes(whole.stage(CoreStage.MISSING.id()));
    return collector.all().stream().map(FindingCollector.Fired::finding).findFirst();
  }

  private Run begin(FindingCollector collector) {
    Run run =
        new Attempt(checker, NO_REQUEST, -1, SessionView.NONE).start(new Choices(), collector);
    OpenSequence.begin(run, 0, Situation.of(run));
    return run;
  }

  List<RuleSpec> applicable() {
    Set<String> ids = new HashSet<>();
    for (CoreStage stage : CoreStage.values()) {
      if (!stage.hasPmu()) {
        addRules(whole.stage(stage.id()), ids);
      }
    }
    for (String pmu : checker.book().table(USUAL_PMUS).values().keySet()) {
      checker.whyMissing(pmu).ifPresent(cause -> ids.add(cause.rule()));
    }
    Set<String> kinds = new HashSet<>();
    for (SysfsPmu pmu : checker.machine().pmus().values()) {
      // Numbered boxes of one kind have the same rules.
      if (kinds.add(pmu.name().replaceFirst("_\\d+$", ""))) {
        BoundPmu bound = checker.bound(pmu);
        bound
            .binding()
            .spec()
            .allStages()
            .forEach(stage -> addRules(bound.binding().stage(stage), ids));
        EnumSet.range(CoreStage.CAPABILITIES, CoreStage.GROUP_ADVICE)
            .forEach(stage -> addRules(bound.binding().stages(stage), ids));
      }
    }
    return checker.book().rules().stream().filter(rule -> ids.contains(rule.id())).toList();
  }

  private static void addRules(Stage stage, Set<String> ids) {
    for (BoundRule rule : stage.possible()) {
      ids.add(rule.rule.id());
    }
  }
}
