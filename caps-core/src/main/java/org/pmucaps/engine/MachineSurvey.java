package org.pmucaps.engine;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
import org.pmucaps.machine.SysfsPmu;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Finding;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RuleSpec;

/** What the rules say of a machine before any request is made. */
record MachineSurvey(Checker checker, Binding whole) {
  List<Finding> hazards() {
    Request none = Request.of(Attr.builder().build());
    FindingCollector collector = new FindingCollector(false, Optional.of(false));
    Run run = new Attempt(checker, none, -1, SessionView.NONE).start(new Choices(), collector);
    OpenEvent event = OpenSequence.begin(run, 0, Situation.of(run));
    run.passes(whole.stage(CoreStage.MACHINE.id()));
    for (SysfsPmu pmu : checker.machine().pmus().values()) {
      BoundPmu bound = checker.bound(pmu);
      event.setPmu(bound);
      bound.binding().spec().hazards().forEach(stage -> run.passes(bound.binding().stage(stage)));
    }
    return collector.all().stream()
        .map(FindingCollector.Fired::finding)
        .distinct()
        .sorted(Comparator.comparing(Finding::severity))
        .toList();
  }

  List<RuleSpec> applicable() {
    Set<String> ids = new HashSet<>();
    for (CoreStage stage : CoreStage.values()) {
      if (!stage.hasPmu()) {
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
