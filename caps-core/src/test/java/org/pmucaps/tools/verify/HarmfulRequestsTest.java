package org.pmucaps.tools.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.pmucaps.assembly.Checkers;
import org.pmucaps.engine.Checker;
import org.pmucaps.machine.MachineSnapshot;
import org.pmucaps.model.Attr;
import org.pmucaps.model.Caller;
import org.pmucaps.model.Field;
import org.pmucaps.model.InputException;
import org.pmucaps.model.Request;
import org.pmucaps.model.Session;
import org.pmucaps.testing.Checks;
import org.pmucaps.testing.Fixtures;

class HarmfulRequestsTest {
  private static final MachineSnapshot HOST =
      Fixtures.host("derived/power-pseries").with(Caller.ROOT);
  private static final Checker CHECKER = Checkers.of(HOST);
  private static final Attr CLOCK = Attr.builder().set(Field.TYPE, Attr.SOFTWARE).build();
  private static final Attr LOG =
      CLOCK
          .with(Field.TYPE, HOST.pmu("vpa_dtl").orElseThrow().type())
          .with(Field.CONFIG, 7)
          .with(Field.SAMPLE_PERIOD, 1_000_000_000);

  @Test
  void noneIsSentWhateverRefusesItFirst() {
    Attr unknownType = CLOCK.with(Field.TYPE, 200);
    for (Request request :
        List.of(
            Request.of(LOG),
            Request.of(LOG.with(Field.CONFIG, 3)),
            Request.of(LOG).withFlags(16),
            Request.of(LOG).on(-1, -1),
            Request.of(LOG).onEach(0, List.of(0, -1)),
            Request.of(CLOCK, LOG),
            Request.of(unknownType, LOG))) {
      assertNotSent(CHECKER, "power.dtl-needs-cpu", Request.of(CLOCK), request);
    }
  }

  @Test
  void theSameEventOnACpuIsSent() {
    assertSent(CHECKER, Request.of(LOG).on(-1, 0));
  }

  @Test
  void verifyDrawsNone() {
    FakeKernel kernel = new FakeKernel(0);
    Verification.run(CHECKER, kernel, 1, 300, trial -> {});

    assertThat(kernel.calls)
        .filteredOn(call -> call.attr().get(Field.TYPE) == LOG.get(Field.TYPE))
        .isNotEmpty()
        .noneMatch(call -> call.cpu() == -1);
  }

  @Test
  void aRuleThatOnlyMayFireIsEnough() {
    Checker checker = withHarm("open.alloc", "attr.pinned && !power.may_collect");
    Request pinned = Request.of(CLOCK.with(Field.PINNED, 1));

    assertNotSent(checker, "test.harm", pinned);
    assertSent(checker, Request.of(CLOCK));
    assertSent(checker.on(HOST.assuming("power.may_collect", "true")), pinned);
  }

  @Test
  void theEarlierRequestsOfASessionCount() {
    Checker checker = withHarm("open.install", "earlier(attr.pinned) > 0");
    Request pinned = Request.of(CLOCK.with(Field.PINNED, 1));

    assertNotSent(checker, "test.harm", pinned, Request.of(CLOCK));
    assertSent(checker, Request.of(CLOCK), pinned);
  }

  @Test
  void aTermThatTheDriverDidNotWorkOutMayHold() {
    Checker checker =
        withHarm("power.validate", "power.members > 6")
            .on(Fixtures.host("ppc64le-6.12-power10").with(Caller.ROOT));

    assertNotSent(checker, "test.harm", Request.of(CLOCK.with(Field.TYPE, 200)));
    assertSent(checker, Request.of(CLOCK.with(Field.TYPE, Attr.HARDWARE)));
  }

  @Test
  void adviceCannotHaveTheKey() {
    assertThatThrownBy(() -> withHarm("event.advice", "true"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("harms_kernel is for the stages of the open");
  }

  private static Checker withHarm(String stage, String when) {
    String toml =
        """
        format = 1
        [[rule]]
        id = "test.harm"
        stage = "%s"
        when = "%s"
        severity = "warning"
        harms_kernel = true
        message = "it hangs"
        """
            .formatted(stage, when);
    return Checkers.of(HOST, Checks.rules("harm.toml", toml));
  }

  private static void assertNotSent(Checker checker, String rule, Request... requests) {
    FakeKernel kernel = new FakeKernel(0);
    assertThatThrownBy(() -> new Prober(checker, kernel).probe(Session.of(requests)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("may harm the kernel (" + rule + ")");
    assertThat(kernel.calls).isEmpty();
  }

  private static void assertSent(Checker checker, Request... requests) {
    FakeKernel kernel = new FakeKernel(0);
    new Prober(checker, kernel).probe(Session.of(requests));
    assertThat(kernel.calls).isNotEmpty();
  }
}
