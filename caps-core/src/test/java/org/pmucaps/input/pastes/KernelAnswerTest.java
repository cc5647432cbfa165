package org.pmucaps.input.pastes;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.pmucaps.engine.Checker;
import org.pmucaps.engine.Prediction;
import org.pmucaps.model.Caller;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Recordings;

class KernelAnswerTest {
  @Test
  void onlyAnUndecidedCheckExcusesARefusalOfAnotherMember() {
    Prediction certain =
        missingAFact().filter(verdict -> !verdict.hasUndecidedCheck()).findFirst().orElseThrow();
    // The leader's rate may be above a limit that this capture lacks.
    Checker bare = Checks.on("derived/arm64-pmus-only");
    Prediction undecided = bare.check(Checks.request(bare, "{cs/freq=4000/,cs:D}").by(Caller.ROOT));

    assertThat(refusedElsewhere(certain)).isEqualTo(KernelAnswer.Agreement.DIFFERS);
    assertThat(refusedElsewhere(undecided)).isEqualTo(KernelAnswer.Agreement.AGREES);
  }

  private static KernelAnswer.Agreement refusedElsewhere(Prediction verdict) {
    return new KernelAnswer(false, verdict.errno().orElseThrow(), verdict.event().orElseThrow() + 1)
        .compare(verdict, verdict.hasUndecidedCheck());
  }

  private static Stream<Prediction> missingAFact() {
    return Recordings.in("verdicts").stream()
        .flatMap(
            recording -> {
              Checker checker = recording.checker();
              return recording.cases().stream().map(one -> checker.check(one.request()));
            })
        .filter(verdict -> verdict.errno().isPresent() && !verdict.missing().isEmpty());
  }
}
