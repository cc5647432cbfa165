package org.pmucaps.engine.syscall;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.expr.Choices;
import org.pmucaps.engine.terms.Vocabulary;
import org.pmucaps.model.Request;
import org.pmucaps.rules.RuleBook;
import org.pmucaps.testing.Fixtures;
import org.pmucaps.testing.Recordings;

/** The index is only a shortcut: it may never hide a rule that plain evaluation finds. */
class RuleIndexTest {
  static List<Recordings.Recording> recordings() {
    return Recordings.in("verdicts");
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void everyRuleThatMayHoldIsACandidate(Recordings.Recording recording) {
    Vocabulary vocabulary = Checkers.vocabulary(RuleBook.bundled());
    Binding whole = new Binding(Fixtures.host(recording.machine()), vocabulary);
    OpenSequence sequence = new OpenSequence(whole, new Pmus(whole));
    Map<Stage, RuleIndex> indexes = new HashMap<>();
    Set<String> hidden = new TreeSet<>();
    int passedOver = 0;
    for (Recordings.Case one : recording.cases()) {
      Request request = one.request();
      Run run =
          new Run(
              request,
              request.cpu(),
              request.caller(),
              SessionView.NONE,
              new Choices(),
              RunListener.NONE);
      sequence.open(run);
      for (Stage stage : stages(sequence, run.event().lastTried())) {
        RuleIndex first =
            indexes.computeIfAbsent(stage, key -> new RuleIndex(key.possible(), vocabulary));
        for (RuleIndex index = first; index != null; index = index.rest) {
          long candidates = index.candidates(run.event());
          for (int i = 0; i < index.rules.length; i++) {
            if ((candidates >>> i & 1) == 0) {
              passedOver++;
              int mark = run.doubts().mark();
              boolean holds = run.doubts().holdsWithoutGuessing(index.rules[i].condition, run);
              if (run.doubts().dropSince(mark) || holds) {
                hidden.add(index.rules[i].rule.id());
              }
            }
          }
        }
      }
    }
    assertThat(hidden).isEmpty();
    assertThat(passedOver).isGreaterThan(recording.cases().size());
  }

  private static List<Stage> stages(OpenSequence sequence, BoundPmu pmu) {
    List<Stage> stages = new ArrayList<>(List.of(sequence.beforePmu));
    if (pmu != null) {
      stages.addAll(List.of(pmu.capabilityChecks, pmu.attaching, pmu.groupAdvice));
      stages.addAll(pmu.advice());
      pmu.binding().spec().stages().forEach(name -> stages.add(pmu.binding().stage(name)));
    }
    return stages;
  }
}
