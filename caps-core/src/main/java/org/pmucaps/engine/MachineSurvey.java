package org.pmucaps.engine;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RuleSpec;

/** What the rules say of a machine before any request is made. */
record MachineSurvey(Checker checker, Binding whole) {
  List<Finding> hazards() {
    Request none = Request.of(Attr.builder().build());
    FindingCollector explanation = new FindingCollector(false, false);
    Run run = new Run(none, -1, checker.machine().caller(), SessionView.NONE, null, explanation);
    OpenEvent event = new OpenEvent(run, 0, null, Situation.of(run));
    run.begin(event);
    run.passes(whole.stage(CoreStage.MACHINE.id()));
    for (SysfsPmu pmu : checker.machine().pmus().values()) {
      BoundPmu bound = checker.bound(pmu);
      event.setPmu(bound);
      bound.binding().spec().hazards().forEach(stage -> run.passes(bound.binding().stage(stage)));
    }
    return explanation.fired().stream()
        .map(FindingCollector.Fired::finding)
        .distinct()
        .sorted(Comparator.comparing(Finding::severity))
        .toList();
  }

  List<RuleSpec> applicable() {
    Set<String> ids = new HashSet<>();
    for (CoreStage stage : CoreStage.values()) {
      if (stage.compareTo(CoreStage.NO_PMU) <= 0 || stage == CoreStage.MACHINE) {
        addRules(whole.stage(stage.id()), ids);
      }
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
